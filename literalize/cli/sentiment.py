"""`literalize eval sentiment`."""

from collections.abc import Sequence
from pathlib import Path

from click import argument, command, option

from literalize.cli import engines, results
from literalize.cli.options import flag_option, force_option, with_literalizer
from literalize.errors import SettingsError
from literalize.evaluation.engines import EngineOptions
from literalize.filtering.side_files import REPORT
from literalize.literalizer import Literalizer


@command()
@argument("file", type=Path, help="Texts with labels: JSONL, CSV or TSV.")
@option("--classifier-model", metavar="NAME", help="A transformers model, by name or directory.")
@flag_option("--vader", help="Classify with NLTK's VADER.")
@option(
    "--classifier-command", metavar="CMD", help="A shell command: a label out for each line in."
)
@option("--text-field", metavar="NAME", help="By default, 'text' or 'sentence'.")
@option("--label-field", metavar="NAME", help="By default, 'label' or 'sentiment'.")
@option("--label", multiple=True, metavar="OLD=NEW", help="Rename a label. Repeatable.")
@results.json_option
@results.report_option
@force_option
@engines.with_engine_options
@with_literalizer
def evaluate_sentiment(
    file: Path,
    classifier_model: str | None,
    vader: bool,
    classifier_command: str | None,
    text_field: str | None,
    label_field: str | None,
    label: Sequence[str],
    as_json: bool,
    report: Path | None,
    force: bool,
    engine_options: EngineOptions,
    literalizer: Literalizer,
) -> None:
    """Does the filter help your sentiment classifier, on your text?"""
    from literalize.evaluation.experiments import SentimentExperiment
    from literalize.evaluation.sentiment import list_label_flips

    if bool(classifier_model) + vader + bool(classifier_command) != 1:
        raise SettingsError("give one of --classifier-model, --vader and --classifier-command")
    experiment = SentimentExperiment(
        literalizer,
        file,
        engine_options,
        model=classifier_model,
        command=classifier_command,
        text_field=text_field,
        label_field=label_field,
        renamings=dict(map(_parse_renaming, label)),
    )
    name, fingerprint = experiment.engine_name, literalizer.fingerprint
    inputs = [("the input", file), ("--cache", engine_options.cache_path)]
    with (
        results.open_result_files({REPORT: report}, inputs, literalizer, force) as outputs,
        experiment.run() as comparison,
    ):
        metadata = {"Classifier": name, "Text": file.name, "Fingerprint": fingerprint}
        results.write_report(outputs, comparison, metadata)
    flips = list_label_flips(comparison)
    notes = [
        "line {line}, {gold}: {baseline} -> {literalized}: {text}".format_map(flip)
        for flip in flips
    ]
    extra_fields = {"classifier": name, "fingerprint": fingerprint, "flips": flips}
    results.print_comparison(comparison, extra_fields, as_json, notes)


def _parse_renaming(renaming: str) -> tuple[str, str]:
    old, _, new = renaming.partition("=")
    if not new:
        raise SettingsError(f"--label is '{renaming}'; give OLD=NEW, such as 4=positive")
    return old, new
