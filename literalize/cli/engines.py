"""The option groups for a downstream engine and for the sentence encoder."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from click import option

from literalize.cli.messages import log_message
from literalize.cli.options import (
    BoundedInteger,
    count_option,
    file_option,
    flag_option,
    make_option_group,
)
from literalize.cli.progress import show_progress
from literalize.evaluation.engines import EncoderOptions, EngineOptions, TranslatorOptions

_LOG_INTERVAL_SECONDS = 10


@contextmanager
def _show_engine_progress() -> Iterator[Callable[[int, int], None]]:
    with show_progress(_LOG_INTERVAL_SECONDS) as show_message:

        def report_progress(done_count: int, total_count: int) -> None:
            message = f"the engine has done {done_count:,} of {total_count:,} distinct lines"
            show_message(message, is_final=done_count == total_count)

        yield report_progress


def _build_engine_options(
    cache: Path | None,
    no_cache: bool,
    batch_size: int | None,
    timeout: int,
    allow_blank_output: bool,
) -> EngineOptions:
    return EngineOptions(
        cache_path=cache,
        use_cache=not no_cache,
        batch_size=batch_size,
        timeout=timeout or None,
        allow_blank_output=allow_blank_output,
        log_message=log_message,
        track_progress=_show_engine_progress,
    )


def _build_translator_options(
    command: str | None,
    blank_lines: bool | None,
    engine_model: str | None,
    tokenizer: str | None,
    prefix: str | None,
    source_language: str | None,
    target_language: str | None,
    has_scores: bool,
) -> TranslatorOptions:
    # The parameter name `model` belongs to `--model`.
    return TranslatorOptions(
        command, blank_lines, engine_model, tokenizer, prefix,
        source_language, target_language, has_scores,
    )  # fmt: skip


with_engine_options = make_option_group(
    "engine_options",
    _build_engine_options,
    file_option("--cache", help="Keep the engine's outputs here, for later runs."),
    flag_option("--no-cache", help="Neither resume an unfinished run nor save this one."),
    count_option("--batch-size", help="The maximum number of lines in a batch."),
    option(
        "--timeout",
        type=BoundedInteger(min=0),
        default=600,
        metavar="SECONDS",
        help="For a command's batch; 0 for no limit.",
    ),
    flag_option("--allow-blank-output", help="Accept a blank output; do not fail."),
)
with_translator = make_option_group(
    "translator",
    _build_translator_options,
    option(
        "--engine-command",
        "command",
        metavar="CMD",
        help="A shell command: a line out for each line in.",
    ),
    option(
        "--blank-lines/--no-blank-lines",
        default=None,
        help="Send a blank line between lines. By default, only to Apertium.",
    ),
    flag_option(
        "--engine-scores",
        "has_scores",
        help="The command writes SCORE<TAB>TEXT, or a Marian n-best list.",
    ),
    option(
        "--engine-model",
        metavar="NAME",
        help="A transformers model, by name or directory.",
    ),
    option(
        "--engine-tokenizer",
        "tokenizer",
        metavar="NAME",
        help="The original of a CTranslate2 --engine-model.",
    ),
    option(
        "--engine-prefix",
        "prefix",
        metavar="TEXT",
        help="Put before each line, such as '>>deu<< '.",
    ),
    option("--source-language", metavar="CODE", help="For NLLB, M2M100 and mBART."),
    option(
        "--target-language", metavar="CODE", help="For those, for T5, and for BLEU's tokenizer."
    ),
)
with_encoder_options = make_option_group(
    "encoder_options",
    EncoderOptions,
    option(
        "--meaning/--no-meaning",
        "is_enabled",
        default=None,
        help="Score meaning too. By default, with --engine-model or with no reference.",
    ),
    option(
        "--encoder", "name", metavar="NAME", help="The multilingual sentence encoder for --meaning."
    ),
)
references_option = file_option(
    "--reference", "references", multiple=True, help="A translation of the source. Repeatable."
)
