"""The interface of a format: read passages, write edits into them, and revert those edits."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from literalize.analyze.units import TextUnit
from literalize.edits import Rewrite
from literalize.formats.errors import MismatchError
from literalize.formats.lines import LineReader, NumberedLine
from literalize.formats.passages import Passage
from literalize.segments import Replacement, Span, apply_replacements, locate_replacement

_LINE_BREAK_IN_PARAGRAPH = re.compile(r"\S[ \t]*+(?:\r\n?|[\n\u2028])[ \t]*+\S")


@dataclass(frozen=True, slots=True)
class TextEdit:
    """The fields of an `Edit` that are needed to revert it."""

    start: int
    end: int
    out_start: int
    out_end: int
    original: str
    replacement: str

    @property
    def forward(self) -> Replacement:
        return Replacement(self.start, self.end, self.replacement)

    @property
    def inverse(self) -> Replacement:
        return Replacement(self.out_start, self.out_end, self.original)


class SegmentChanges(NamedTuple):
    """What a run wrote into one segment."""

    edits: Sequence[TextEdit] = ()
    verb_spans: Sequence[Span] = ()
    """The metaphors that were detected and not replaced."""


@dataclass(frozen=True, kw_only=True)
class Format(ABC):
    """A format's fields are its command-line options.

    Checkpoints and in-place records store its `repr`, so class and field names must not change.
    """

    max_length: int | None = None
    has_unit_ids: ClassVar[bool] = False
    """Whether records are matched to segments by id, not by their order."""
    marks_metaphors: ClassVar[bool] = False
    """Whether the output itself shows the metaphors that were found and not replaced."""
    keeps_source_text: ClassVar[bool] = False
    """Whether edits are written as annotations, so that the output's segments are unchanged."""

    @abstractmethod
    def iter_batches(self, chunks: Iterable[str]) -> Iterator[Iterable[Passage]]:
        """Yield the file's passages, without waiting for input while one is complete."""

    def get_analyzer_text(self, passage: Passage) -> str:
        """Return the segments' texts joined by one character, with offsets preserved."""
        segments = passage.segments
        return segments[0].text if segments and not segments[0].skipped else ""

    def is_complete(self, passage: Passage, text: str) -> bool:
        """Return whether no line of `text`, the analyzer's text, can be hard-wrapped."""
        # Only a line of plain text has no runs.
        if not text or passage.segments[0].runs is None:
            return False
        return text.isprintable() or not _LINE_BREAK_IN_PARAGRAPH.search(text)

    def build_unit(self, passage: Passage) -> TextUnit:
        text = self.get_analyzer_text(passage)
        is_complete = self.is_complete(passage, text)
        return TextUnit(text, passage.segments, self.max_length, None, is_complete)

    def apply_rewrites(self, passage: Passage, rewrites: Sequence[Rewrite]) -> str:
        if len(rewrites) == 1 and not rewrites[0].edits:
            return passage.raw
        replacements = [
            replacement
            for segment, rewrite in zip(passage.segments, rewrites, strict=True)
            for edit in rewrite.edits
            for replacement in locate_replacement(
                segment, Replacement(edit.start, edit.end, edit.replacement)
            )
            or ()
        ]
        return apply_replacements(passage.raw, replacements) if replacements else passage.raw

    def revert_changes(self, passage: Passage, segment_changes: Sequence[SegmentChanges]) -> str:
        """Return the passage as it was before `apply_rewrites`, or raise `MismatchError`."""
        replacements = []
        for segment, (edits, _) in zip(passage.segments, segment_changes, strict=True):
            for edit in edits:
                located = locate_replacement(segment, edit.inverse)
                if not located or segment.text[edit.out_start : edit.out_end] != edit.replacement:
                    raise MismatchError(segment)
                replacements += located
        return apply_replacements(passage.raw, replacements) if replacements else passage.raw


class LineFormat(Format):
    """A format whose passages are made of complete lines."""

    @abstractmethod
    def iter_passages(self, lines: Iterator[NumberedLine]) -> Iterator[Passage]:
        """Parse `lines`, which include their line endings."""

    def iter_batches(self, chunks: Iterable[str]) -> Iterator[list[Passage]]:
        reader = LineReader(chunks)
        return reader.batch_passages(self.iter_passages(iter(reader)))
