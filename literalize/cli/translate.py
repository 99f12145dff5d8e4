"""`literalize translate`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from click import Choice, command, option

from literalize.cli import engines
from literalize.cli.messages import log_message, warn_about_skipped_lines
from literalize.cli.options import file_option, force_option, with_literalizer
from literalize.errors import SettingsError
from literalize.evaluation.engines import EngineOptions, TranslatorOptions
from literalize.filtering.diagnostics import format_count
from literalize.filtering.stream import ALIGNMENT, PHARAOH
from literalize.formats.registry import FormatName, infer_format_name, make_format
from literalize.formats.source import InputSource
from literalize.io.compression import strip_compression_suffix
from literalize.io.outputs import STANDARD_STREAM, is_regular_file
from literalize.literalizer import Literalizer

if TYPE_CHECKING:
    from literalize.translation.stream import TranslationCounts


@command()
@file_option(
    "--input",
    "-i",
    "input_path",
    default=STANDARD_STREAM,
    help="Read this file, not stdin; .gz, .xz, .bz2 and .zst work.",
)
@file_option(
    "--output",
    "-o",
    default=STANDARD_STREAM,
    help="Write this file, not stdout. It appears only on success.",
)
@option(
    "--encoding",
    metavar="NAME",
    help="Of the input and the output. By default, the BOM's or UTF-8.",
)
@option(
    "--format",
    type=Choice(["text"]),
    help="Translate every line, even if the input looks like another format.",
)
@engines.with_translator
@file_option("--alignment", help="Record each line's source, kept edits and candidates' scores.")
@file_option("--literal", help="Write the English text with the kept edits.")
@file_option("--pharaoh", help="Write word links from the input to that text.")
@force_option
@engines.with_engine_options
@with_literalizer
def translate_text(
    input_path: Path,
    output: Path,
    encoding: str | None,
    format: str | None,
    translator: TranslatorOptions,
    alignment: Path | None,
    literal: Path | None,
    pharaoh: Path | None,
    force: bool,
    engine_options: EngineOptions,
    literalizer: Literalizer,
) -> None:
    """Translate English, keeping the edits that your engine scores higher.

    \b
    literalize translate --engine-model google-t5/t5-small --target-language de < news.en

    The output has one line for each input line. A model, or a command with --engine-scores,
    translates each edited sentence with and without its edits. Other commands get every edit.
    """
    from literalize.evaluation.cached_translator import open_cached_translator
    from literalize.translation.stream import (
        LITERAL,
        MIN_WINDOW_LINES,
        TranslationCounts,
        TranslationJob,
    )

    if (spec := translator.build_spec(engine_options)) is None:
        raise SettingsError("give --engine-command or --engine-model")
    source = _build_source(None if input_path == STANDARD_STREAM else input_path, encoding, format)
    output_path = None if output == STANDARD_STREAM else output
    side_files = {ALIGNMENT: alignment, LITERAL: literal, PHARAOH: pharaoh}
    # A stream cannot be resumed, and concurrent streams would share a checkpoint.
    is_resumable = bool(engine_options.cache_path or (source.path and is_regular_file(source.path)))
    counts = TranslationCounts()
    with _show_progress(counts, STANDARD_STREAM in (output, *side_files.values())) as update:
        options = replace(
            engine_options,
            use_cache=engine_options.use_cache and is_resumable,
            track_progress=lambda: nullcontext(lambda done, total: update(done / total)),
        )
        with open_cached_translator(spec, options, source.path, grows_batches=False) as engine:
            window_lines = max(MIN_WINDOW_LINES, options.batch_size or spec.default_batch_size)
            job = TranslationJob(literalizer, engine, window_lines, counts, lambda: update(0))
            cache_files = [("--cache", options.cache_path)] if options.cache_path else []
            job.run(source, output_path, side_files, cache_files, force)
    warn_about_skipped_lines(counts.filtered)


def _build_source(path: Path | None, encoding: str | None, format: str | None) -> InputSource:
    if format:
        return InputSource(path, encoding, make_format(FormatName(format)))
    format_name = infer_format_name(path and strip_compression_suffix(path))
    if format_name not in (None, FormatName.TEXT):
        raise SettingsError(
            f"{path} is in the format '{format_name}', and translate reads plain lines; "
            "extract its text, or give --format text to translate it line by line"
        )
    return InputSource(path, encoding, make_format(None))


@contextmanager
def _show_progress(
    counts: TranslationCounts, writes_stdout: bool
) -> Iterator[Callable[[float], None]]:
    """On a terminal, show a bar and a closing summary.

    The callback takes the finished fraction of the pending lines.
    """
    if not sys.stderr.isatty():
        yield lambda fraction: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # A live bar would corrupt text that goes to the same terminal.
    is_hidden = writes_stdout and sys.stdout.isatty()
    console = Console(file=sys.stderr)
    with Progress(console=console, transient=True, redirect_stdout=False, disable=is_hidden) as bar:
        task_id = bar.add_task("loading", total=None)

        def update(fraction: float) -> None:
            completed = counts.filtered.lines + fraction * counts.pending_lines
            completed = max(completed, bar.tasks[0].completed)
            description = format_count(int(completed), "line")
            bar.update(
                task_id, description=description, completed=completed, total=counts.total_lines
            )

        yield update
    log_message(
        f"{format_count(counts.filtered.lines, 'line')} translated, "
        f"{counts.filtered.edited_lines:,} edited, {counts.kept_lines:,} with a kept edit"
    )
