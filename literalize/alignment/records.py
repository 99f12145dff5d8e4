"""Alignment records: one JSON object for each segment."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, NotRequired, TypedDict

from literalize.alignment.serialization import (
    Fields,
    convert_value,
    serialize_record_edit,
    serialize_record_metaphor,
)
from literalize.edits import Rewrite
from literalize.errors import InputError
from literalize.formats.checksums import compute_checksum, get_segment_checksum
from literalize.formats.format import TextEdit
from literalize.segments import Segment, Span
from literalize.version import check_format_version

RECORD_VERSION = 1
INVALID_RECORD_HINT = "give the file that --alignment wrote"

_LOCATION_KEYS = frozenset({"row", "cue", "unit", "sentence", "paragraph", "path", "field"})


@dataclass(frozen=True)
class InPlaceMarker:
    """Marks the records of a run whose output replaced its input."""

    path: str
    """That file, relative to the directory of the records."""
    options: str
    """A digest of the run's encoding and format options."""


class Record(NamedTuple):
    """The fields of a record that restoring and replaying use."""

    line: int
    checksum: int
    source_checksum: int
    edits: Sequence[TextEdit]
    verb_spans: Sequence[Span]
    file: str
    unit: str | None
    serialized_edits: Sequence[Fields]
    """For `deserialize_record_edit`. Restoring does not require their other fields."""
    in_place: InPlaceMarker | None
    serialized_metaphors: Sequence[Fields] = ()
    """Those of a `--detect-only` run."""
    source: str | None = None
    translation_checksum: int | None = None
    """Written, like `source`, only by `translate`."""
    is_plain_line: bool = False
    """Whether the run read plain text, the only format whose records have no location key."""

    def get_translated_source(self, text: str) -> str | None:
        """Return the source if `text` is the translation that the run wrote."""
        if self.source is None or compute_checksum(text) != self.translation_checksum:
            return None
        return self.source


class _SpanSchema(TypedDict):
    start: int
    end: int


class _RecordSchema(TypedDict):
    line: int
    edits: list[TextEdit]
    checksum: str
    source_checksum: NotRequired[str]
    metaphors: NotRequired[list[_SpanSchema]]
    file: NotRequired[str]
    unit: NotRequired[str]
    in_place: NotRequired[InPlaceMarker | None]
    source: NotRequired[str]
    translation_checksum: NotRequired[str]


class _VersionSchema(TypedDict):
    version: NotRequired[int]


def serialize_record(
    segment: Segment, rewrite: Rewrite, skipped: str | None, lists_metaphors: bool
) -> str:
    """Return the record as one line of ASCII, so that it contains no Unicode line separator."""
    # Formatted directly: most records are empty, and the encoder would take five times as long.
    fields = f'"line": {segment.line}'
    for name, value in segment.location:
        fields += f', "{name}": {json.dumps(value)}'
    edits = json.dumps([*map(serialize_record_edit, rewrite.edits)]) if rewrite.edits else "[]"
    fields += f', "edits": {edits}'
    if lists_metaphors:
        metaphors = [*map(serialize_record_metaphor, rewrite.metaphors)]
        fields += f', "metaphors": {json.dumps(metaphors)}'
    if skipped:
        fields += f', "skipped": "{skipped}"'
    if rewrite.edits:
        fields += f', "source_checksum": "{compute_checksum(rewrite.source):08x}"'
    checksum = get_segment_checksum(segment, rewrite.text)
    return f'{{{fields}, "checksum": "{checksum:08x}", "version": {RECORD_VERSION}}}\n'


def add_run_fields(records: str, fingerprint: str, in_place: InPlaceMarker | None) -> str:
    """Add the fields that describe the whole run to the first of `records`."""
    in_place_fields = {"in_place": asdict(in_place)} if in_place else {}
    return add_fields(records, {"fingerprint": fingerprint, **in_place_fields})


def add_fields(records: str, fields: Fields) -> str:
    """Add `fields` to the first of `records`."""
    return records.replace("}\n", f", {json.dumps(fields)[1:]}\n", 1)


def parse_record(line: bytes, location: str) -> Record:
    """Parse and validate one record, or raise an `InputError` that names `location`."""
    try:
        # msgspec's decoder rejects the lone surrogates that represent undecodable bytes.
        decoded: Any = json.loads(line)
        version = convert_value(decoded, _VersionSchema).get("version", RECORD_VERSION)
        check_format_version(version, RECORD_VERSION, location, InputError)
        fields = convert_value(decoded, _RecordSchema)
        _validate_edits(fields["edits"])
        source_checksum = int(fields.get("source_checksum", fields["checksum"]), 16)
        if "source" in fields and compute_checksum(fields["source"]) != source_checksum:
            raise ValueError("'source' does not match its checksum")
        return Record(
            fields["line"],
            int(fields["checksum"], 16),
            source_checksum,
            fields["edits"],
            [(span["start"], span["end"]) for span in fields.get("metaphors", ())],
            fields.get("file", ""),
            fields.get("unit"),
            decoded["edits"],
            fields.get("in_place"),
            decoded.get("metaphors", ()),
            fields.get("source"),
            int(fields["translation_checksum"], 16) if "translation_checksum" in fields else None,
            _LOCATION_KEYS.isdisjoint(decoded),
        )
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{location}: invalid alignment record ({error}); {INVALID_RECORD_HINT}"
        ) from None


def _validate_edits(edits: Sequence[TextEdit]) -> None:
    previous_end = growth = 0
    for index, edit in enumerate(edits):
        # Raises on surrogates, other than those that represent undecodable bytes.
        compute_checksum(edit.original + edit.replacement)
        if (
            edit.start < previous_end
            or edit.end != edit.start + len(edit.original)
            or edit.out_start != edit.start + growth
            or edit.out_end != edit.out_start + len(edit.replacement)
        ):
            raise ValueError(f"the offsets of edits[{index}] are inconsistent with its strings")
        previous_end, growth = edit.end, edit.out_end - edit.end
