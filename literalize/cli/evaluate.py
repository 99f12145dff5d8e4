"""`literalize eval` and its commands."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import argument, command, echo, group, option

from literalize.cli.lazy_group import LazyGroup
from literalize.cli.messages import log_message
from literalize.cli.options import count_option, file_option, with_literalizer, with_source_factory
from literalize.cli.results import json_option
from literalize.errors import InputError, SettingsError
from literalize.formats.lines import BOM
from literalize.formats.source import SourceFactory
from literalize.literalizer import Literalizer

if TYPE_CHECKING:
    from literalize.evaluation.labeled import LabeledVerb

_labeled_files_argument = argument(
    "files", type=Path, nargs=-1, required=True, help="JSON Lines with 'sentence' and 'start'."
)
_where_option = option(
    "--where", multiple=True, metavar="FIELD=VALUE", help="Use only these rows. Repeatable."
)


@group(
    cls=LazyGroup,
    subcommands={
        "mt": "translation:evaluate_translation",
        "ab": "translation:score_ab_sheets",
        "sentiment": "sentiment:evaluate_sentiment",
        "detection": "evaluate:evaluate_detection",
        "paraphrase": "evaluate:evaluate_paraphrases",
        "sample": "evaluate:sample_edits",
        "judged": "evaluate:score_judged_sheet",
    },
)
def select_evaluation() -> None:
    """Measure the filter, and what it does for your engine."""


def _read_verbs(files: Sequence[Path], gold_field: str, where: Sequence[str]) -> list[LabeledVerb]:
    from literalize.evaluation.labeled import read_labeled_verbs

    conditions = dict(condition.partition("=")[::2] for condition in where)
    verbs = [verb for path in files for verb in read_labeled_verbs(path, gold_field, conditions)]
    if not verbs:
        raise InputError(
            f"no row of {', '.join(map(str, files))} can be scored; check the files and --where"
        )
    return verbs


def _print_metrics(metrics: dict[str, Any], as_json: bool) -> None:
    from literalize.evaluation.judging import Proportion

    if as_json:
        proportions = {k: v._asdict() for k, v in metrics.items() if isinstance(v, Proportion)}
        echo(json.dumps(metrics | proportions))
        return
    for name, value in metrics.items():
        if isinstance(value, Proportion):
            value = f"{value.value:.3f}  (95% interval {value.low:.3f} to {value.high:.3f})"
        echo(f"{name:<12} {value:.3f}" if isinstance(value, float) else f"{name:<12} {value}")


@contextmanager
def _convert_os_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot use {error.filename}: {error.strerror}; check the path") from None


@command()
@_labeled_files_argument
@with_literalizer
@_where_option
@json_option
def evaluate_detection(
    files: Sequence[Path], literalizer: Literalizer, where: Sequence[str], as_json: bool
) -> None:
    """Precision, recall and F1 on verbs whose 'label' is 1 for a metaphor and 0 otherwise."""
    from literalize.evaluation.metrics import score_detection

    verbs, pipeline = _read_verbs(files, "label", where), literalizer.pipeline
    metrics = score_detection(pipeline, verbs)
    _print_metrics(metrics | {"fingerprint": literalizer.fingerprint}, as_json)


@command()
@_labeled_files_argument
@with_literalizer
@_where_option
@json_option
def evaluate_paraphrases(
    files: Sequence[Path], literalizer: Literalizer, where: Sequence[str], as_json: bool
) -> None:
    """P@1, MAP and MRR against each row's 'gold' list, given the verb to replace."""
    from literalize.evaluation.metrics import score_paraphrases

    verbs, pipeline = _read_verbs(files, "gold", where), literalizer.pipeline
    metrics = score_paraphrases(pipeline, verbs)
    _print_metrics(metrics | {"fingerprint": literalizer.fingerprint}, as_json)


@command()
@argument("text", type=Path, help="Any file that the filter reads.")
@file_option("--output", "-o", required=True, metavar="SHEET.csv", help="The new sheet.")
@with_literalizer
@with_source_factory
@count_option("--size", "-n", default=200, help="The number of edits to sample.")
@option("--seed", default=0, metavar="N", help="The random seed.")
def sample_edits(
    text: Path,
    output: Path,
    literalizer: Literalizer,
    make_source: SourceFactory,
    size: int,
    seed: int,
) -> None:
    """Sample a blind, shuffled sheet of edits to judge."""
    from literalize.evaluation import judging

    if output.exists():
        raise SettingsError(f"{output} exists, and may contain judgments; give -o a new name")
    source = make_source(text)
    with source.open() as chunks, _convert_os_errors():
        passages = chain.from_iterable(source.format.iter_batches(chunks))
        texts = (source.format.get_analyzer_text(each) for each in passages if each.segments)
        lines = (line.removeprefix(BOM).rstrip("\r") for line in texts)
        row_count = judging.write_sheet(literalizer, lines, output, size, seed)
    log_message(
        f"wrote {row_count} edits to {output}; fill in 'class' with {', '.join(judging.CLASSES)}"
    )


@command()
@argument("sheet", type=Path, help="A filled sheet.")
@json_option
def score_judged_sheet(sheet: Path, as_json: bool) -> None:
    """Strict, lenient, harm and yield, with intervals."""
    from literalize.evaluation import judging

    with _convert_os_errors():
        metrics = judging.score_sheet(sheet)
    _print_metrics(metrics, as_json)
