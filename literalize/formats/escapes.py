"""Map a string with escapes back to the file, in memory proportional to its length."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

from literalize.segments import Run


@dataclass(frozen=True)
class RunsBetweenEscapes(Sequence[Run]):
    """The runs of `raw[start:end]`, where each match of `escape` represents one character.

    They are computed on first use, which only an edit causes, and stored in arrays: a list of `Run`
    takes 170 bytes for each escape.
    """

    raw: str
    start: int
    end: int
    escape: re.Pattern[str]

    @cached_property
    def _offsets(self) -> tuple[array[int], array[int]]:
        """Each run's start in the text, then a sentinel; and each run's start in `raw`."""
        starts, raw_starts = array("I", [0]), array("I", [self.start])
        for match in self.escape.finditer(self.raw, self.start, self.end):
            starts.append(starts[-1] + match.start() - raw_starts[-1] + 1)
            raw_starts.append(match.end())
        starts.append(starts[-1] + self.end - raw_starts[-1] + 1)
        return starts, raw_starts

    def __len__(self) -> int:
        return len(self._offsets[1])

    @overload
    def __getitem__(self, index: int) -> Run: ...
    @overload
    def __getitem__(self, index: slice) -> list[Run]: ...
    def __getitem__(self, index: int | slice) -> Run | list[Run]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        index = range(len(self))[index]
        starts, raw_starts = self._offsets
        return Run(starts[index], starts[index + 1] - 1, raw_starts[index])
