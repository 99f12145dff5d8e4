"""`literalize files`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from click import Context, argument, command, pass_context

from literalize.cli.messages import log_message
from literalize.cli.options import (
    file_option,
    flag_option,
    force_option,
    summary_option,
    tokenize_option,
    with_literalizer,
    with_source_factory,
    with_workers,
)
from literalize.cli.progress import show_filter_progress
from literalize.filtering.multiple_inputs import filter_inputs
from literalize.formats.source import SourceFactory
from literalize.literalizer import Literalizer
from literalize.parallel.ordered_map import WorkerSpec


@command()
@argument("inputs", type=Path, nargs=-1, metavar="[FILE]...")
@file_option(
    "--output", "-o", "output_directory", required=True, metavar="DIRECTORY", help="Where to write."
)
@file_option("--list", "list_file", help="More inputs, one path per line.")
@file_option("--root", metavar="DIRECTORY", help="Keep the inputs' paths below this directory.")
@flag_option("--alignment", help="Record each file's edits in NAME.edits.jsonl.")
@flag_option("--pharaoh", help="Write word links in NAME.links.")
@summary_option
@force_option
@tokenize_option
@with_source_factory
@with_literalizer
@with_workers
@pass_context
def filter_files(
    context: Context,
    inputs: Sequence[Path],
    output_directory: Path,
    list_file: Path | None,
    root: Path | None,
    alignment: bool,
    pharaoh: bool,
    summary: Path | None,
    force: bool,
    tokenize: bool,
    make_source: SourceFactory,
    literalizer: Literalizer,
    workers: WorkerSpec,
) -> None:
    """Filter many files into a directory. A rerun skips those that are finished."""
    totals = filter_inputs(
        literalizer,
        inputs,
        output_directory,
        list_file=list_file,
        root=root,
        make_source=make_source,
        alignment=alignment,
        pharaoh=pharaoh,
        summary=summary,
        tokenize=tokenize,
        force=force,
        workers=workers,
        track_progress=partial(show_filter_progress, writes_stdout=False),
        on_message=log_message,
    )
    if count := totals.skipped_file_count:
        log_message(f"{count:,} of {totals.file_count:,} files were already finished")
    if count := totals.failed_file_count:
        log_message(f"{count:,} of {totals.file_count:,} files failed; a rerun will do only those")
        context.exit(1)
