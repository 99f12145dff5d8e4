"""Encode a batch of lines as one array of form IDs, with no Python code run for each token."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from literalize.analyze.tokens import MAX_WORD_LENGTH, is_abbreviation, split_chunks, split_forms

MAX_CACHED_CHUNKS = 43_000
"""A larger dictionary would double its table."""


class SpecialId(IntEnum):
    """The IDs of forms that are not in the vocabulary. They precede its IDs."""

    BOUNDARY = 0
    """The end of a line, or white space that ends a sentence."""
    UNKNOWN = 1
    NUMBER = 2
    ABBREVIATION = 3


class EncodedLines(NamedTuple):
    ids: NDArray[np.int32]
    """The tokens of each line, as `LineTokens` splits it, and then a `BOUNDARY`."""
    line_starts: NDArray[np.int64]

    def find_lines(self, offsets: NDArray[np.int64]) -> NDArray[np.int64]:
        """Return the line index of each offset into `ids`."""
        return self.line_starts.searchsorted(offsets, side="right") - 1

    def group_by_line(self, offsets: NDArray[np.int64]) -> dict[int, list[int]]:
        """Convert offsets into `ids` to token indices, by line index."""
        line_indices = self.find_lines(offsets)
        token_indices = offsets - self.line_starts[line_indices]
        groups: dict[int, list[int]] = {}
        for line, token in zip(line_indices.tolist(), token_indices.tolist(), strict=True):
            groups.setdefault(line, []).append(token)
        return groups


def classify_unknown_form(form: str) -> SpecialId:
    if not form.strip():
        return SpecialId.BOUNDARY
    if form[0].isdigit():
        return SpecialId.NUMBER
    return SpecialId.ABBREVIATION if is_abbreviation(form) else SpecialId.UNKNOWN


class _ChunkCache(dict[str, str]):
    """Maps a chunk to its IDs, as code points. A hit is faster than with `lru_cache`."""

    def __init__(self, ids: dict[str, int]) -> None:
        self._ids = ids

    def _encode_form(self, form: str) -> str:
        return chr(self._ids.get(form) or classify_unknown_form(form))

    def __missing__(self, chunk: str) -> str:
        if len(chunk) <= MAX_WORD_LENGTH and chunk.isalpha():
            encoded = self._encode_form(chunk.lower())
        elif chunk.endswith((",", ".")) and chunk[:-1].isalpha():
            encoded = self[chunk[:-1]] + self[chunk[-1]]
        else:
            encoded = "".join(map(self._encode_form, split_forms(chunk)))
        if len(self) >= MAX_CACHED_CHUNKS:
            self.clear()
        if len(chunk) <= MAX_WORD_LENGTH:
            self[chunk] = encoded
        return encoded


class FormEncoder:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        """`vocabulary` has no duplicates."""
        self.ids = {form: index for index, form in enumerate(vocabulary, len(SpecialId))}
        self.id_count = len(SpecialId) + len(self.ids)
        self._encode_chunk = _ChunkCache(self.ids).__getitem__

    def encode_lines(self, masked_lines: Sequence[str]) -> EncodedLines:
        lines = ["".join(map(self._encode_chunk, split_chunks(line))) for line in masked_lines]
        code_points = chr(SpecialId.BOUNDARY).join([*lines, ""])
        lengths = np.fromiter(map(len, lines), np.int64, len(lines)) + 1
        return EncodedLines(
            np.frombuffer(code_points.encode("utf-32-le", "surrogatepass"), "<i4"),
            lengths.cumsum() - lengths,
        )

    def build_mask(self, forms: Iterable[str]) -> NDArray[np.bool_]:
        """Return a table by ID that is true for `forms`, which must be in the vocabulary."""
        mask = np.zeros(self.id_count, np.bool_)
        mask[[self.ids[form] for form in forms]] = True
        return mask
