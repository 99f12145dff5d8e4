"""`literalize review`."""

from pathlib import Path

from click import command

from literalize.alignment.record_readers import RecordedRun
from literalize.cli.messages import log_message
from literalize.cli.options import output_option, with_literalizer
from literalize.cli.recorded_run import with_recorded_run
from literalize.literalizer import Literalizer


@command()
@with_recorded_run
@with_literalizer
@output_option
def review_edits(run: RecordedRun, literalizer: Literalizer, output: Path | None) -> None:
    """Write an HTML page on which to reject or reword a run's edits, or its --detect-only findings.

    Give the run's input or its output, with the same options. The page saves a file for the
    filter's --reject.
    """
    from literalize.evaluation.review_page import write_review_page

    write_review_page(literalizer, run, output, log_message)
