"""Explain what a run left unedited in one input, and name the option that changes it."""

from collections.abc import Iterator
from typing import NamedTuple

from literalize.edits import Dropped, Skipped
from literalize.filtering.counts import RunCounts
from literalize.formats.errors import MALFORMED
from literalize.formats.format import Format
from literalize.formats.plain import PlainText
from literalize.formats.registry import FormatName, get_format_name
from literalize.formats.signatures import guess_table_format
from literalize.segments import MAX_LINE_BYTES

_SEGMENT_NOUNS = {FormatName.TEXT: "line", FormatName.CONLLU: "sentence"} | {
    name: noun
    for noun, names in {
        "row": (FormatName.TSV, FormatName.CSV, FormatName.JSONL),
        "cue": (FormatName.SRT, FormatName.VTT),
        "unit": (FormatName.XLIFF,),
        "message": (FormatName.PO,),
        "string": (FormatName.JSON,),
    }.items()
    for name in names
}


class _SkipReason(NamedTuple):
    cause: str
    hint: str
    is_fault: bool = False
    """Whether one such segment is reported. The others are reported if most are skipped."""


_UTF16_HINT = "the input is probably UTF-16: give --encoding utf-16"
_SKIP_REASONS: dict[str, _SkipReason] = {
    Skipped.TOO_LONG: _SkipReason(
        f"over 1 MiB ({MAX_LINE_BYTES:,} bytes)",
        "divide the text with line feeds (LF), as the limit applies to each line of it",
        is_fault=True,
    ),
    Skipped.HOLDS_NUL: _SkipReason("containing NUL", _UTF16_HINT, is_fault=True),
    MALFORMED: _SkipReason("with invalid syntax", "fix the file, or check --format", True),
    "missing_column": _SkipReason("without the column", "check --column and the row", True),
    "surplus_cells": _SkipReason(
        "with more cells than expected",
        "put quotes around a cell that contains the delimiter, or check --column and --delimiter",
        is_fault=True,
    ),
    "multiline_cell": _SkipReason(
        "with part of a multi-line quoted cell",
        "TSV has no quoting, so give --format csv --delimiter tab",
        is_fault=True,
    ),
    "possible_header": _SkipReason(
        "with the column's name in another position",
        "if that is the header, give --column a number",
        is_fault=True,
    ),
    "missing_field": _SkipReason("without a string in the field", "check --field", is_fault=True),
    Skipped.NOT_ENGLISH: _SkipReason(
        "as not English", "check that this is the English file, --column or --field"
    ),
    "translated": _SkipReason("as already translated", "give --include-translated to edit them"),
    "locked": _SkipReason("as locked", "unlock them in the tool that exported the file"),
    "untranslatable": _SkipReason("as untranslatable", 'remove translate="no" to edit them'),
    "segments_differ": _SkipReason(
        "as their seg-source differs from their source", "export the file again"
    ),
    "annotated": _SkipReason("as annotated by an earlier run", "run 'literalize restore' first"),
    "source_is_key": _SkipReason("as their English text is their key", "export XLIFF from Xcode"),
    "identifier": _SkipReason("as URLs or paths", "check that this file holds the English text"),
}
_DROP_REASONS: dict[str, str] = {
    Dropped.LENGTH_LIMIT: "exceed a length limit; give a larger --max-length, or 0 for none "
    "(a limit that the file states always applies)",
    Dropped.CROSSES_MARKUP: "cover a tag, an escape or a line break",
    Dropped.CROSSES_SEGMENTS: "span more than one cue or segment",
    Dropped.PROTECTED_SPAN: "change text that the file marks as protected or annotated",
    Dropped.NEEDS_ESCAPING: "insert a character that the format reserves; check --seeds",
}


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def list_warnings(counts: RunCounts, format: Format, head: str) -> list[str]:
    """`counts` are those of one whole input, which starts with `head`."""
    noun = _SEGMENT_NOUNS.get(get_format_name(format), "paragraph")
    return [
        *_iter_format_warnings(counts, format, head),
        *_iter_skip_warnings(counts, noun),
        *_iter_drop_warnings(counts),
    ]


def _iter_format_warnings(counts: RunCounts, format: Format, head: str) -> Iterator[str]:
    if isinstance(format, PlainText):
        if format.refuses_xliff and (name := guess_table_format(head)):
            yield (
                f"the input looks like {name.upper()}, and every column was read as plain text; "
                f"give --format {name} with --column, or --format text if that is intended"
            )
    elif "\0" in head and counts.skipped[MALFORMED]:
        yield f"the input contains NUL; {_UTF16_HINT}"
    elif counts.lines == counts.empty_lines and head.removeprefix("\ufeff").strip():
        options = "".join(f" and --{name}" for name in ("column", "field") if hasattr(format, name))
        yield f"found no text to edit as {get_format_name(format)}; check --format{options}"


def _iter_skip_warnings(counts: RunCounts, noun: str) -> Iterator[str]:
    nonempty_count = counts.lines - counts.empty_lines
    is_mostly_skipped = counts.skipped.total() * 2 > nonempty_count
    for name, count in counts.skipped.most_common():
        reason = _SKIP_REASONS.get(name) or _SkipReason(f"as '{name}'", "see --alignment")
        if reason.is_fault:
            location = counts.first_skipped.get(name, "")
            location = location and f" ({'the first ' * (count > 1)}at {location})"
            yield (
                f"{format_count(count, noun)} {reason.cause} passed through unchanged{location}; "
                f"{reason.hint}"
            )
        elif is_mostly_skipped:
            yield (
                f"{count:,} of {format_count(nonempty_count, noun)} passed through unchanged "
                f"{reason.cause}; {reason.hint}"
            )


def _iter_drop_warnings(counts: RunCounts) -> Iterator[str]:
    if counts.dropped.total() > counts.metaphors:
        rewrites = format_count(counts.dropped.total() + counts.metaphors, "rewrite")
        for name, count in counts.dropped.most_common():
            cause = _DROP_REASONS.get(name, f"be '{name}'")
            yield f"dropped {count:,} of {rewrites} that would {cause}"
