"""`literalize eval mt`, and `literalize eval ab` for its sheets."""

import json
from collections.abc import Sequence
from pathlib import Path

from click import argument, command, echo, option

from literalize.cli import engines, results
from literalize.cli.messages import log_message
from literalize.cli.options import count_option, file_option, force_option, with_literalizer
from literalize.errors import SettingsError
from literalize.evaluation.engines import EncoderOptions, EngineOptions, TranslatorOptions
from literalize.filtering.side_files import REPORT
from literalize.io.outputs import FORCE_HINT
from literalize.literalizer import Literalizer

_SHEET, _SHEET_KEY = "--sheet", "the key of --sheet"
_NO_GUARD_NOTE = "The guard was not measured: it needs --engine-model, or --engine-scores."


@command()
@file_option("--source", required=True, help="English text, one segment per line.")
@engines.references_option
@engines.with_translator
@file_option("--baseline", help="In place of an engine: its translation of the source...")
@file_option("--literalized", help="...and of the filter's output, under the same options.")
@engines.with_encoder_options
@results.json_option
@results.report_option
@file_option("--sheet", help="Write a blind A/B sheet (.csv or .tsv) for judges.")
@count_option("--sheet-size", default=200, help="Its maximum number of rows.")
@option("--seed", default=0, metavar="N", help="The random seed for the sheet.")
@force_option
@engines.with_engine_options
@with_literalizer
def evaluate_translation(
    source: Path,
    references: Sequence[Path],
    translator: TranslatorOptions,
    baseline: Path | None,
    literalized: Path | None,
    encoder_options: EncoderOptions,
    as_json: bool,
    report: Path | None,
    sheet: Path | None,
    sheet_size: int,
    seed: int,
    force: bool,
    engine_options: EngineOptions,
    literalizer: Literalizer,
) -> None:
    """Compare no filter, the filter and the guard on your engine and text; say which to deploy."""
    from literalize.evaluation import ab_sheets
    from literalize.evaluation.experiments import TranslationExperiment
    from literalize.evaluation.judging import get_key_path
    from literalize.evaluation.systems import measure_text
    from literalize.evaluation.tables import encode_sheet

    if sheet and not force and (sheet.exists() or get_key_path(sheet).exists()):
        raise SettingsError(f"--sheet {sheet} or its key exists, and may be in use; {FORCE_HINT}")
    experiment = TranslationExperiment(
        literalizer, source, references, translator, engine_options, baseline, literalized
    )
    name, fingerprint = experiment.engine_name, literalizer.fingerprint
    paths = {REPORT: report, _SHEET: sheet, _SHEET_KEY: sheet and get_key_path(sheet)}
    input_paths = source, *references, baseline, literalized, engine_options.cache_path
    inputs = [("an input", path) for path in input_paths]
    with (
        results.open_result_files(paths, inputs, literalizer, force) as outputs,
        experiment.run(encoder_options) as comparison,
    ):
        metadata = {"Engine": name, "Text": source.name, "Fingerprint": fingerprint}
        results.write_report(outputs, comparison, metadata)
        if sheet:
            rows, items = ab_sheets.sample_items(comparison.merge_edited_lines(), sheet_size, seed)
            outputs[_SHEET].write(encode_sheet(rows, sheet))
            key = ab_sheets.format_key(items, fingerprint, measure_text(comparison))
            outputs[_SHEET_KEY].write(key.encode())
            log_message(f"{sheet} has {len(items)} rows; judges write A, B or same under 'better'")
    notes = [] if comparison.guard else [_NO_GUARD_NOTE]
    extra_fields = {"engine": name, "fingerprint": fingerprint}
    results.print_comparison(comparison, extra_fields, as_json, notes)


@command()
@argument("sheets", type=Path, nargs=-1, required=True, help="A filled sheet for each judge.")
@file_option(
    "--key", multiple=True, help="A sheet's key, if it is not beside one of them. Repeatable."
)
@results.json_option
def score_ab_sheets(sheets: Sequence[Path], key: Sequence[Path], as_json: bool) -> None:
    """Score the filled A/B sheets of 'eval mt --sheet', and say what to deploy."""
    from literalize.evaluation.ab_scores import score_sheets
    from literalize.evaluation.comparison import METRIC_TITLES
    from literalize.evaluation.decision import Decision

    summary = score_sheets(sheets, key)
    if as_json:
        echo(json.dumps(summary))
        return
    systems = [each for each in (summary, summary["guard"]) if each]
    if summary["guard"]:
        echo(f"{'':<8} filter  guard")
    for name in ("judged", "better", "worse", "same"):
        echo((f"{name:<8} " + "".join(f"{each[name]:<8}" for each in systems)).rstrip())
    echo(f"{'judges':<8} {summary['judges']}")
    if summary["kappa"] is not None:
        echo(f"{'kappa':<8} {summary['kappa']:.2f}")
    for name, rate in summary["agreement"].items():
        echo(
            f"{METRIC_TITLES.get(name, name)} agrees with the judges on {rate['value']:.0%} of "
            f"{rate['pairs']} pairs (95% interval {rate['low']:.0%} to {rate['high']:.0%})"
        )
    echo("\n" + "\n".join(each["conclusion"] for each in systems))
    results.print_decision(Decision(**summary["decision"]))
