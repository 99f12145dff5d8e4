"""Senses of nouns, induced from second-order context vectors (Schütze 1998)."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from literalize.model.vectors import Vectors

WORDS_FILE = "context-vectors.npz"
SENSES_FILE = "noun-senses.npz"
MAX_SENSES = 3
TYPICAL_WORD_VOCABULARY_SIZE = 4000


def format_sense_key(noun: str, sense_index: int) -> str:
    return f"{noun}#{sense_index}"


class NounSenses(NamedTuple):
    words: Vectors
    """The co-occurrence vector of each content word."""
    senses: Vectors
    """The centroids, keyed by `format_sense_key`. Index 0 is a noun's most frequent sense."""

    @classmethod
    def create_empty(cls) -> NounSenses:
        empty_vectors = Vectors([], np.zeros((0, 1), np.int8))
        return cls(empty_vectors, empty_vectors)

    @classmethod
    def load(cls, directory: Path) -> NounSenses:
        return cls(Vectors.load(directory / WORDS_FILE), Vectors.load(directory / SENSES_FILE))

    def save(self, directory: Path) -> None:
        self.words.save(directory / WORDS_FILE)
        self.senses.save(directory / SENSES_FILE)

    def _get_centroids(self, noun: str) -> NDArray[np.float32]:
        keys = (format_sense_key(noun, index) for index in range(MAX_SENSES))
        return self.senses.get_rows(keys).astype(np.float32)

    def compute_sense_cosines(self, noun: str, words: Iterable[str]) -> NDArray[np.float32]:
        """Return each sense's cosine with the sum of `words`; empty if none has a vector."""
        context = self.words.get_rows(w for w in words if w != noun).sum(0, dtype=np.float32)
        centroids = self._get_centroids(noun)
        if not context.any():
            return np.zeros(0, np.float32)
        norms = np.linalg.norm(centroids, axis=1) * np.linalg.norm(context)
        return np.asarray(centroids @ context / np.maximum(norms, 1))

    def choose_sense(self, noun: str, words: Iterable[str]) -> int | None:
        """Return the index of the sense of `noun` in the context of `words`, if it has senses."""
        cosines = self.compute_sense_cosines(noun, words)
        return int(cosines.argmax()) if len(cosines) else None

    def find_typical_words(self, noun: str, count: int) -> list[list[str]]:
        """For each sense, return `count` frequent words nearer to it than to the other senses."""
        centroids = self._get_centroids(noun)
        if len(centroids) < 2:
            return []
        frequent_rows = self.words.matrix[:TYPICAL_WORD_VOCABULARY_SIZE]
        products = frequent_rows @ (centroids - centroids.mean(axis=0) / 2).T
        top_rows = np.argsort(-products, axis=0, kind="stable")[:count].T
        return [[self.words.words[row] for row in rows] for rows in top_rows.tolist()]
