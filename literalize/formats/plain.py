"""Plain text: every line is a segment."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from literalize.analyze.units import TextUnit
from literalize.edits import Skipped
from literalize.formats.checksums import compute_checksum
from literalize.formats.format import Format
from literalize.formats.passages import Passage
from literalize.formats.protected_runs import find_reference_labels
from literalize.formats.signatures import reject_structured_input
from literalize.segments import Segment

MAX_BUFFERED_CHARACTERS = 1 << 22
"""A longer line is streamed unedited. This is far above the length of any edited line."""


@dataclass(frozen=True)
class _LineBatch:
    """Lines as one string that is split lazily, which is much cheaper to send to a worker."""

    first_line_number: int
    text: str

    def __iter__(self) -> Iterator[Passage]:
        *lines, unterminated_line = self.text.split("\n")
        for line_number, line in enumerate(lines, self.first_line_number):
            yield _make_line_passage(line_number, line, "\n")
        if unterminated_line:
            yield _make_line_passage(self.first_line_number + len(lines), unterminated_line, "")


@dataclass(frozen=True, kw_only=True)
class PlainText(Format):
    refuses_xliff: bool = False
    """Whether any structured input is refused, because nothing chose this format."""

    def build_unit(self, passage: Passage) -> TextUnit:
        segment = passage.segments[0] if passage.segments else None
        if segment and not (segment.skipped or segment.protected or self.max_length):
            # Without constraints, the edits need no checks.
            return TextUnit(segment.text)
        return super().build_unit(passage)

    def iter_batches(self, chunks: Iterable[str]) -> Iterator[Iterable[Passage]]:
        chunks = reject_structured_input(chunks) if self.refuses_xliff else iter(chunks)
        line_number = 1
        partial_line = ""
        for chunk in chunks:
            if "\n" not in chunk and len(partial_line) + len(chunk) > MAX_BUFFERED_CHARACTERS:
                checksum = 0
                part, partial_line = partial_line + chunk, ""
                while "\n" not in part:
                    checksum = compute_checksum(part, checksum)
                    yield [Passage(part)]
                    if (next_chunk := next(chunks, None)) is None:
                        yield [_make_long_line_end(line_number, "", checksum)]
                        return
                    part = next_chunk
                part, _, chunk = part.partition("\n")
                yield [
                    _make_long_line_end(line_number, part + "\n", compute_checksum(part, checksum))
                ]
                line_number += 1
            if end := chunk.rfind("\n") + 1:
                yield _LineBatch(line_number, partial_line + chunk[:end])
                line_number += chunk.count("\n")
                partial_line = ""
            partial_line += chunk[end:]
        if partial_line:
            yield _LineBatch(line_number, partial_line)


def _make_line_passage(line_number: int, line: str, line_ending: str) -> Passage:
    segment = Segment(line_number, line, protected=find_reference_labels(line))
    return Passage(line + line_ending, (segment,))


def _make_long_line_end(line_number: int, raw: str, checksum: int) -> Passage:
    return Passage(raw, (Segment(line_number, "", skipped=Skipped.TOO_LONG, checksum=checksum),))
