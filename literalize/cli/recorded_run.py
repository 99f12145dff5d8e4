"""The option group for a text and the alignment records of its run."""

from pathlib import Path

from literalize.alignment.record_readers import RecordedRun, RecordFile
from literalize.cli.options import file_option, input_option, make_option_group, with_source_factory
from literalize.formats.source import SourceFactory


def _build_recorded_run(
    alignment: Path, path: Path | None, make_source: SourceFactory
) -> RecordedRun:
    records = RecordFile(alignment)
    return RecordedRun(make_source(path, records.infer_format_name), records)


with_recorded_run = make_option_group(
    "run",
    _build_recorded_run,
    file_option(
        "--alignment", required=True, help="The records that the filter wrote; - for stdin."
    ),
    input_option,
    with_source_factory,
)
