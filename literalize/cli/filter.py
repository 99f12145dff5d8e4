"""The filter itself, which runs when no subcommand is given."""

from functools import partial
from pathlib import Path

from click import Context, pass_context, version_option
from click.core import ParameterSource

from literalize.cli.messages import log_message, warn_about_skipped_lines
from literalize.cli.options import (
    file_option,
    force_option,
    output_option,
    summary_option,
    tokenize_option,
    with_literalizer,
    with_source,
    with_workers,
)
from literalize.cli.progress import show_filter_progress
from literalize.errors import SettingsError
from literalize.filtering.single_input import filter_input
from literalize.filtering.stream import ALIGNMENT, PHARAOH, SUMMARY
from literalize.formats.source import InputSource
from literalize.io.outputs import STANDARD_STREAM
from literalize.literalizer import Literalizer
from literalize.parallel.ordered_map import WorkerSpec
from literalize.version import VERSION


@with_source
@output_option
@file_option("--alignment", help="Record the edits as JSON Lines, one record for each line.")
@file_option("--pharaoh", help="Write word links from input to output.")
@summary_option
@force_option
@tokenize_option
@with_literalizer
@with_workers
@version_option(VERSION, message="literalize %(version)s", help="Show the version.")
@pass_context
def filter_text(
    context: Context,
    source: InputSource,
    output: Path | None,
    alignment: Path | None,
    pharaoh: Path | None,
    summary: Path | None,
    force: bool,
    tokenize: bool,
    literalizer: Literalizer,
    workers: WorkerSpec,
) -> None:
    """\b
    cat source.en | literalize --alignment edits.jsonl > literal.en
    literalize restore --alignment edits.jsonl < literal.en | cmp - source.en

    Replace English verb metaphors with literal paraphrases. The output has one line for each input
    line, and every byte outside an edit is kept.
    """
    if context.invoked_subcommand:
        _reject_options_before_subcommand(context)
        return
    side_files = {ALIGNMENT: alignment, PHARAOH: pharaoh, SUMMARY: summary}
    writes_stdout = output is None or STANDARD_STREAM in side_files.values()
    counts = filter_input(
        literalizer,
        source,
        output,
        side_files,
        tokenize=tokenize,
        force=force,
        workers=workers,
        track_progress=partial(show_filter_progress, writes_stdout=writes_stdout),
    )
    warn_about_skipped_lines(counts)
    is_recorded = alignment or summary or source.format.marks_metaphors
    if literalizer.settings.detect_only and not is_recorded:
        log_message("--detect-only changes no text; give --alignment FILE to list what it finds")


def _reject_options_before_subcommand(context: Context) -> None:
    """Such options would be parsed as the filter's, and silently ignored."""
    for parameter in context.command.params:
        if context.get_parameter_source(parameter.name) is ParameterSource.COMMANDLINE:
            raise SettingsError(
                f"{parameter.opts[0]} comes before '{context.invoked_subcommand}'; "
                "put a subcommand's options after its name"
            )
