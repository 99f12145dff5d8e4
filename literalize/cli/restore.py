"""`literalize restore`."""

from pathlib import Path

from click import command

from literalize.alignment import restore
from literalize.alignment.record_readers import RecordedRun, resolve_records_path
from literalize.cli.options import flag_option, output_option
from literalize.cli.recorded_run import with_recorded_run
from literalize.filtering.stream import ALIGNMENT
from literalize.io.outputs import INPUT_OPTION, OUTPUT_OPTION, open_outputs


@command()
@with_recorded_run
@output_option
@flag_option("--force", help="XLIFF: keep units that were added or changed since.")
def restore_text(run: RecordedRun, output: Path | None, force: bool) -> None:
    """Turn the filter's output back into its input.

    Give the same format options as before. An XLIFF file may have been translated and saved since:
    its sources are restored by unit id, and its targets kept.
    """
    source, records = run
    records_path = resolve_records_path(records.path, source.path)
    inputs = [(INPUT_OPTION, source.path), (ALIGNMENT, records_path)]
    with source.open() as text, open_outputs(output, {}, inputs) as outputs:
        for chunk in restore.restore_text(text, records, source.format, force):
            outputs[OUTPUT_OPTION].write(text.encode(chunk))
