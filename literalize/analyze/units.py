"""The input and output values of the analyze stage."""

from collections.abc import Sequence
from typing import NamedTuple

from literalize.analyze.clauses import Clause, Sentence
from literalize.analyze.trees import Columns
from literalize.edits import Skipped
from literalize.segments import Segment, Span


class LocatedTree(NamedTuple):
    """A dependency tree from another parser, with each word's span in the line."""

    columns: Columns
    spans: Sequence[Span]


class DefaultLimit(int):
    """A line length that the user did not choose. It binds only the lines that are within it."""

    def __repr__(self) -> str:
        # A checkpoint must distinguish it from an explicit limit of the same value.
        return f"DefaultLimit({int(self)})"


class TextUnit(NamedTuple):
    """A text to rewrite, with the constraints of its file format. Its lines are independent."""

    text: str
    segments: Sequence[Segment] | None = None
    """The parts of `text`, one character apart. `None` is one unconstrained segment."""
    max_line_length: int | None = None
    trees: Sequence[LocatedTree] | None = None
    """The file's own parse of a one-line `text`."""
    is_complete: bool = False
    """Whether the format guarantees that no sentence continues past the end of a line."""

    @property
    def line_count(self) -> int:
        return self.text.count("\n") + 1


class AnalyzedLine(NamedTuple):
    text: str
    sentences: list[Sentence]
    clauses: list[Clause]
    """In text order."""
    skipped: Skipped | None = None
    is_complete: bool = False
    """See `TextUnit.is_complete`."""

    @property
    def is_tagged(self) -> bool:
        """False if the prefilter rejected every sentence."""
        return any(sentence.tags for sentence in self.sentences)
