"""A segment of a file: its text, the constraints on editing it, and the map to the raw file."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

type Span = tuple[int, int]

MAX_LINE_BYTES = 1 << 20
TAG = "\u2060"
"""Represents an inline tag in a segment's text. The analyzer ignores it."""
LAYOUT = f" \u00a0{TAG}"
"""The characters in which two copies of a text may differ."""


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class Run(NamedTuple):
    """A span of a segment's text that the file contains verbatim. An edit must lie within one."""

    start: int
    end: int
    raw_start: int


class Copy(NamedTuple):
    """A second occurrence of a segment's text in the file, possibly with other spaces or tags."""

    text: str
    runs: Sequence[Run]


class Overlap(NamedTuple):
    """In roll-up captions, `text[start:end]` repeats the previous segment's last lines."""

    start: int
    end: int
    previous_start: int


class GrowthLimit(NamedTuple):
    """How many characters the edits in a span of a segment's text may add or remove in total."""

    start: int
    end: int
    max_growth: float = inf
    max_shrinkage: float = inf


class Segment(NamedTuple):
    """The unescaped text of one line, cell, cue or unit. Each gets an alignment record."""

    line: int
    text: str
    runs: Sequence[Run] | None = None
    """`None` if the text is the start of the raw passage."""
    location: Sequence[tuple[str, int | str]] = ()
    """Fields for the record, such as the row."""
    skipped: str | None = None
    """Why the text must not be edited."""
    protected: Sequence[Span] = ()
    growth_limits: Sequence[GrowthLimit] = ()
    copies: Sequence[Copy] = ()
    checksum: int | None = None
    """Replaces a text that is too long to keep in memory."""
    overlap: Overlap | None = None

    @property
    def description(self) -> str:
        fields = (("line", self.line), *self.location)
        return ", ".join(f"{name} {value}" for name, value in fields)


def apply_replacements(text: str, replacements: Iterable[Replacement]) -> str:
    """`replacements` do not overlap, and may be in any order."""
    pieces = []
    copied_end = 0
    for start, end, new_text in sorted(replacements, key=lambda each: each.start):
        pieces += [text[copied_end:start], new_text]
        copied_end = end
    return "".join(pieces) + text[copied_end:]


def locate_replacement(segment: Segment, replacement: Replacement) -> list[Replacement] | None:
    """Map a replacement in the segment's text to the raw passage; `None` if it crosses markup."""
    if segment.runs is None:
        return [replacement]
    parts = split_replacement(segment.text, replacement)
    located = [_map_to_raw(segment.text, segment.runs, part) for part in parts]
    for copy in segment.copies:
        in_copy = map_to_copy(segment.text, copy.text, replacement)
        located.append(in_copy and _map_to_raw(copy.text, copy.runs, in_copy))
    return [each for each in located if each] if all(located) else None


def split_replacement(text: str, replacement: Replacement) -> list[Replacement]:
    """Return a part for each line, if `replacement` has as many line breaks as it covers."""
    start, end, new_text = replacement
    old_lines, new_lines = text[start:end].split("\n"), new_text.split("\n")
    if len(old_lines) != len(new_lines):
        return [replacement]
    parts = []
    for old_line, new_line in zip(old_lines, new_lines, strict=True):
        parts.append(Replacement(start, start + len(old_line), new_line))
        start += len(old_line) + 1
    return parts


def _map_to_raw(text: str, runs: Sequence[Run], replacement: Replacement) -> Replacement | None:
    start, end, new_text = replacement
    index = bisect_left(runs, end, key=lambda run: run.end)
    if index == len(runs) or start < runs[index].start:
        return None
    if not new_text:
        # At zero-width markup, `restore` could reinsert deleted words on the wrong side.
        is_ambiguous = index > 0 and runs[index - 1].end == start
        # Adjacent spaces may be collapsed, and an empty line would end a cue.
        joins_spaces = not (text[start - 1 : start] + text[end : end + 1]).strip()
        if is_ambiguous or joins_spaces:
            return None
    shift = runs[index].raw_start - runs[index].start
    return Replacement(start + shift, end + shift, new_text)


def map_to_copy(text: str, copy: str, replacement: Replacement) -> Replacement | None:
    """Map a replacement in `text` to `copy`; `None` if they differ in more than `LAYOUT`."""
    if text == copy:
        return replacement
    start, end, new_text = replacement
    offsets, copy_offsets = (
        [offset for offset, character in enumerate(each) if character not in LAYOUT]
        for each in (text, copy)
    )
    if not offsets or [text[i] for i in offsets] != [copy[i] for i in copy_offsets]:
        return None
    # The anchor is the first replaced character or, for an insertion or deletion, the previous one.
    is_substitution = bool(new_text and text[start:end].strip(LAYOUT))
    anchor = max(0, bisect_left(offsets, start) - (not is_substitution))
    shift = copy_offsets[anchor] - offsets[anchor]
    first = min(start, offsets[anchor])
    is_equal = copy[first + shift : end + shift] == text[first:end]
    return Replacement(start + shift, end + shift, new_text) if is_equal else None
