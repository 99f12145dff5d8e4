"""Choose the lines to tokenize, and define the interfaces of the gate and the prefilter."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from literalize.analyze.language import has_foreign_script
from literalize.analyze.masking import mask_markup
from literalize.analyze.units import AnalyzedLine
from literalize.edits import Skipped
from literalize.segments import MAX_LINE_BYTES


class Selection(NamedTuple):
    """The sorted indices of the tokens that may lead to an edit."""

    verbs: Sequence[int] = ()
    idiom_words: Sequence[int] = ()
    """At least one word of each match of an idiom."""

    def narrow(self, start: int, end: int) -> Selection:
        """Return the indices from `start` to `end`, relative to `start`."""
        parts = (each[bisect_left(each, start) : bisect_left(each, end)] for each in self)
        return Selection(*([index - start for index in part] for part in parts))


class Gate(Protocol):
    def __call__(self, masked_lines: Sequence[str]) -> Mapping[int, Selection]:
        """Return selections by line index. An omitted line has English words and no edit."""

    def copy_with_threshold(self, threshold: float) -> Gate:
        """Return the gate for a scorer with this threshold."""


type Prefilter = Callable[[Sequence[str], Selection], Collection[int]]
"""Maps a sentence's forms and selection to the positions of the words that may be edited."""


class ScreenedLine(NamedTuple):
    line_index: int
    masked: str
    selection: Selection | None
    """`None` selects every token."""


def get_skip_reason(text: str) -> Skipped | None:
    """Return why a line cannot be tokenized, if it cannot."""
    if len(text) > MAX_LINE_BYTES // 4 and len(text.encode(errors="replace")) > MAX_LINE_BYTES:
        return Skipped.TOO_LONG
    return Skipped.HOLDS_NUL if "\0" in text else None


def screen_lines(
    texts: Sequence[str], protected: Sequence[re.Pattern[str]], gate: Gate | None, keeps_all: bool
) -> tuple[list[AnalyzedLine], list[ScreenedLine]]:
    """Return every line without sentences, and the lines that need them.

    With `keeps_all`, those include the lines that the gate omits, with an empty selection.
    """
    lines = [AnalyzedLine(text, [], [], _get_text_skip_reason(text)) for text in texts]
    masked_lines = ["" if line.skipped else mask_markup(line.text, protected) for line in lines]
    selections, default = (gate(masked_lines), Selection()) if gate else ({}, None)
    return lines, [
        ScreenedLine(index, masked_lines[index], selections.get(index, default))
        for index in (selections if gate and not keeps_all else range(len(lines)))
        if masked_lines[index]
    ]


def _get_text_skip_reason(text: str) -> Skipped | None:
    return get_skip_reason(text) or (Skipped.NOT_ENGLISH if has_foreign_script(text) else None)
