"""Dense word vectors, for the similarity of two nouns or two verbs."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

NOUNS_FILE = "noun-vectors.npz"
VERBS_FILE = "verb-vectors.npz"
_QUANTIZATION_SCALE = 127


class Vectors:
    """Rows are unit vectors quantized to int8, so every dot product is exact on any machine."""

    def __init__(self, words: Sequence[str], matrix: NDArray[np.int8]) -> None:
        self.words = words
        self.matrix = np.ascontiguousarray(matrix)
        self._indices = {word: index for index, word in enumerate(words)}
        self.compute_cosine = lru_cache(maxsize=1 << 12)(self._compute_cosine)

    @classmethod
    def from_floats(cls, words: Sequence[str], matrix: NDArray[np.floating]) -> Self:
        norms = np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)
        return cls(words, np.round(_QUANTIZATION_SCALE * matrix / norms).astype(np.int8))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(arrays["words"].tolist(), arrays["rows"])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, words=np.array(self.words), rows=self.matrix)

    def __contains__(self, word: str) -> bool:
        return word in self._indices

    def get_rows(self, words: Iterable[str]) -> NDArray[np.int8]:
        """Return the vectors of `words`, omitting words that have none."""
        indices = [self._indices[word] for word in words if word in self._indices]
        return self.matrix.take(indices, axis=0)

    def compute_cosines(self, word: str, rows: NDArray[np.int8]) -> list[float]:
        """Return the cosine of `word` with each row, or an empty list if it has no vector."""
        if word not in self._indices:
            return []
        products = rows.astype(np.float32).dot(self.matrix[self._indices[word]])
        return list((products / _QUANTIZATION_SCALE**2).tolist())

    def _compute_cosine(self, word: str, other_word: str) -> float:
        return max(self.compute_cosines(word, self.get_rows([other_word])), default=0.0)

    def find_nearest(self, word: str, count: int) -> list[str]:
        """Return the `count` nearest neighbors of `word`, and any ties, in vocabulary order."""
        if word not in self._indices:
            return []
        products = self._float_matrix @ self._float_matrix[self._indices[word]]
        min_product = np.partition(products, -min(count + 1, len(products)))[-count - 1 :].min()
        nearest = (self.words[row] for row in np.flatnonzero(products >= min_product).tolist())
        return [neighbor for neighbor in nearest if neighbor != word]

    @cached_property
    def _float_matrix(self) -> NDArray[np.float32]:
        return self.matrix.astype(np.float32)
