"""Raw corpus counts of verbs, their frames and their arguments."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from literalize.model.decoding import Word, decode_json, write_json

WORDS_FILE = "counts.json"
PAIRS_FILE = "counts.npz"
FILES = WORDS_FILE, PAIRS_FILE
RARE_FILES = "rare-counts.json", "rare-counts.npz"
"""The pairs that were pruned from `FILES`, in the same format."""

type Triple = tuple[str, str, str]
"""A verb, a slot, and the head of the argument in it."""


class _WordsFile(msgspec.Struct, forbid_unknown_fields=True):
    frames: dict[Word, dict[str, Annotated[int, msgspec.Meta(gt=0)]]]
    slots: list[Word]
    nouns: list[Word]


class Counts:
    """Pairs are grouped by context (a slot with its noun), for fast lookup of substitutes."""

    def __init__(
        self,
        frames: dict[str, dict[str, int]],
        slots: list[str],
        nouns: list[str],
        arrays: Mapping[str, NDArray[np.integer]],
    ) -> None:
        self.frames = frames
        """The count of each frame of each verb. The key order defines the verb indices."""
        self.verbs, self.slots, self.nouns = list(frames), slots, nouns
        self.verb_indices = {verb: index for index, verb in enumerate(self.verbs)}
        self.slot_indices = {slot: index for index, slot in enumerate(slots)}
        self.noun_indices = {noun: index for index, noun in enumerate(nouns)}
        self.frequencies = {verb: sum(counts.values()) for verb, counts in frames.items()}
        self.total = sum(self.frequencies.values())
        self.arrays = arrays
        self.pair_verbs, self.pair_counts = arrays["verbs"], arrays["counts"]
        self._starts = np.concatenate([[0], np.cumsum(arrays["sizes"], dtype=np.int64)])
        self._contexts = arrays["contexts"].astype(np.int64)
        self._get_range = lru_cache(maxsize=1 << 12)(self._find_range)

    @classmethod
    def from_triples(cls, frames: dict[str, dict[str, int]], triples: Mapping[Triple, int]) -> Self:
        slots = sorted({slot for _, slot, _ in triples})
        nouns = sorted({noun for _, _, noun in triples})
        columns = []
        for column, words in enumerate((frames, slots, nouns)):
            indices = {word: index for index, word in enumerate(words)}
            columns.append(np.fromiter((indices[triple[column]] for triple in triples), np.int64))
        verbs, contexts = columns[0], columns[2] * len(slots) + columns[1]
        order = np.lexsort((verbs, contexts))
        unique_contexts, sizes = np.unique(contexts, return_counts=True)
        counts = np.fromiter(triples.values(), np.int64)[order]
        arrays = {
            "contexts": unique_contexts,
            "sizes": sizes,
            "verbs": verbs[order],
            "counts": counts,
        }
        narrowed = {k: a.astype(np.min_scalar_type(a.max(initial=0))) for k, a in arrays.items()}
        return cls(frames, slots, nouns, narrowed)

    @classmethod
    def load(cls, directory: Path, file_names: tuple[str, str] = FILES) -> Self:
        words_file, pairs_file = file_names
        words = decode_json(directory / words_file, _WordsFile)
        with np.load(directory / pairs_file) as arrays:
            return cls(words.frames, words.slots, words.nouns, dict(arrays))

    def save(self, directory: Path, file_names: tuple[str, str] = FILES) -> None:
        words_file, pairs_file = file_names
        words = _WordsFile(self.frames, self.slots, self.nouns)
        write_json(directory / words_file, words, sort_keys=False)
        np.savez_compressed(directory / pairs_file, allow_pickle=False, **self.arrays)

    @cached_property
    def pair_slots(self) -> NDArray[np.int64]:
        return np.repeat(self._contexts % len(self.slots), self.arrays["sizes"])

    @cached_property
    def pair_nouns(self) -> NDArray[np.int64]:
        return np.repeat(self._contexts // len(self.slots), self.arrays["sizes"])

    def iter_triples(self) -> Iterator[tuple[Triple, int]]:
        columns = self.pair_verbs, self.pair_slots, self.pair_nouns, self.pair_counts
        for verb, slot, noun, count in zip(*(column.tolist() for column in columns), strict=True):
            yield (self.verbs[verb], self.slots[slot], self.nouns[noun]), count

    def _find_range(self, slot: str, noun: str) -> slice:
        if slot not in self.slot_indices or noun not in self.noun_indices:
            return slice(0, 0)
        context = self.noun_indices[noun] * len(self.slots) + self.slot_indices[slot]
        # For one value, `bisect` on a memory view is faster than NumPy's `searchsorted`.
        contexts, starts = self._contexts.data, self._starts.data
        index = bisect_left(contexts, context)
        is_stored = index < len(contexts) and contexts[index] == context
        return slice(starts[index], starts[index + is_stored])

    def get_verb_counts(
        self, slot: str, noun: str
    ) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
        """Return the sorted indices of the verbs with `noun` in `slot`, and their counts."""
        rows = self._get_range(slot, noun)
        return self.pair_verbs[rows], self.pair_counts[rows]

    def get_pair_count(self, verb: str, slot: str, noun: str) -> int:
        if (index := self.verb_indices.get(verb)) is None:
            return 0
        rows, verbs = self._get_range(slot, noun), self.pair_verbs.data
        row = bisect_left(verbs, index, rows.start, rows.stop)
        return self.pair_counts.data[row] if row < rows.stop and verbs[row] == index else 0

    def get_pair_counts(self, verbs: Sequence[str], slot: str, noun: str) -> NDArray[np.float64]:
        """Vectorized `get_pair_count`. Every verb must be in `verb_indices`."""
        verb_indices, counts = self.get_verb_counts(slot, noun)
        counts_by_verb = np.zeros(len(self.verbs))
        counts_by_verb[verb_indices] = counts
        return counts_by_verb[[self.verb_indices[verb] for verb in verbs]]
