"""`literalize harvest`."""

from collections.abc import Sequence
from pathlib import Path

from click import command

from literalize.cli.messages import log_message
from literalize.cli.options import count_option, file_option, model_option, with_workers
from literalize.cli.progress import show_progress
from literalize.cli.train import corpus_argument, encoding_option
from literalize.errors import SettingsError
from literalize.io.outputs import OUTPUT_OPTION, is_regular_file, open_outputs
from literalize.literalizer import Literalizer
from literalize.parallel.ordered_map import WorkerSpec


@command()
@corpus_argument
@file_option("--output", "-o", help="Write this new file, not stdout.")
@model_option
@file_option("--seeds", multiple=True, help="Senses that you have already. Repeatable.")
@file_option("--glossary", multiple=True, help="Phrases that you have already. Repeatable.")
@count_option("--limit", default=200, help="List the N most frequent.")
@count_option("--min-count", default=2, help="Omit those with fewer uses.")
@encoding_option
@with_workers
def harvest_metaphors(
    corpus: Sequence[Path],
    output: Path | None,
    model: Path | None,
    seeds: Sequence[Path],
    glossary: Sequence[Path],
    limit: int,
    min_count: int,
    encoding: str,
    workers: WorkerSpec,
) -> None:
    """List the metaphors in a corpus that no seed names, as a seed file to review."""
    from literalize.training.seed_writing import harvest_seeds

    if output is not None and is_regular_file(output):
        raise SettingsError(f"{output} exists, and may contain your review; give -o a new name")
    literalizer = Literalizer(model, seeds=seeds, glossary=glossary)
    with open_outputs(output, {}, [("CORPUS", path) for path in corpus]) as outputs:
        with show_progress() as report_progress:
            result = harvest_seeds(
                corpus,
                literalizer,
                limit=limit,
                min_count=min_count,
                encoding=encoding,
                workers=workers,
                report_progress=report_progress,
            )
        outputs[OUTPUT_OPTION].write(result.seed_text.encode())
    hint = (
        "review them before use" if result.listed_count else "give more text or a lower --min-count"
    )
    log_message(f"listed {result.listed_count:,} of {result.found_count:,} expressions; {hint}")
