"""The `tune` command."""

from collections.abc import Sequence
from pathlib import Path

from click import command

from literalize.cli import engines, results
from literalize.cli.options import file_option, force_option, with_literalizer
from literalize.evaluation.engines import EncoderOptions, EngineOptions, TranslatorOptions
from literalize.filtering.side_files import PROFILE, REPORT
from literalize.literalizer import Literalizer


@command()
@file_option("--output", "-o", required=True, help="The profile to write.")
@file_option("--source", help="Your English text. By default, the senses' own examples.")
@engines.references_option
@engines.with_translator
@engines.with_encoder_options
@results.json_option
@results.report_option
@force_option
@engines.with_engine_options
@with_literalizer
def tune_profile(
    output: Path,
    source: Path | None,
    references: Sequence[Path],
    translator: TranslatorOptions,
    encoder_options: EncoderOptions,
    as_json: bool,
    report: Path | None,
    force: bool,
    engine_options: EngineOptions,
    literalizer: Literalizer,
) -> None:
    """Learn which senses your translation engine gains from, and write a --profile of them.

    The scores are cross-validated, and cover the lines that the filter edits.
    """
    from literalize.evaluation.experiments import TuningExperiment

    experiment = TuningExperiment(literalizer, source, references, translator, engine_options)
    name, fingerprint = experiment.engine_name, literalizer.fingerprint
    inputs = [("an input", path) for path in (source, *references, engine_options.cache_path)]
    paths = {PROFILE: output, REPORT: report}
    with (
        results.open_result_files(paths, inputs, literalizer, force) as outputs,
        experiment.run(encoder_options) as result,
    ):
        outputs[PROFILE].write(result.profile.encode())
        text_name = source.name if source else "the examples"
        metadata = {"Engine": name, "Text": f"{text_name}, held out", "Fingerprint": fingerprint}
        results.write_report(outputs, result.comparison, metadata)
    note = (
        f"{output} allows {len(result.selected_senses):,} of {result.candidate_count:,} senses. "
        "Above, each line that the filter edits is under a profile that was tuned on other lines."
    )
    extra_fields = {"engine": name, "fingerprint": fingerprint, "senses": result.selected_senses}
    results.print_comparison(result.comparison, extra_fields, as_json, [note])
