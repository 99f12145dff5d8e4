"""`literalize train`."""

from collections.abc import Sequence
from pathlib import Path

from click import argument, command, option

from literalize.cli.messages import log_message
from literalize.cli.options import file_option, with_workers
from literalize.cli.progress import show_progress
from literalize.parallel.ordered_map import WorkerSpec
from literalize.training.options import TrainingOptions

corpus_argument = argument(
    "corpus",
    type=Path,
    nargs=-1,
    required=True,
    help="English text or .conllu, plain or compressed.",
)
encoding_option = option(
    "--encoding", default="utf-8", metavar="NAME", help="The corpus's encoding."
)


@command()
@corpus_argument
@file_option("--output", "-o", required=True, metavar="MODEL", help="The directory to write.")
@option(
    "--base", metavar="default|MODEL", help="Add the corpus to the shipped model, or to this one."
)
@option("--nouns", default=TrainingOptions.nouns, metavar="N", help="Cluster this many nouns.")
@option(
    "--noun-clusters", default=TrainingOptions.noun_clusters, metavar="N", help="Noun clusters."
)
@option("--verbs", default=TrainingOptions.verbs, metavar="N", help="Cluster this many verbs.")
@option(
    "--verb-clusters", default=TrainingOptions.verb_clusters, metavar="N", help="Verb clusters."
)
@option(
    "--sps-threshold",
    type=float,
    metavar="NATS",
    help="By default, the base's or the shipped model's.",
)
@option("--seed", default=TrainingOptions.seed, metavar="N", help="The random seed.")
@encoding_option
@with_workers
def train_model(
    corpus: Sequence[Path],
    output: Path,
    base: str | None,
    nouns: int,
    noun_clusters: int,
    verbs: int,
    verb_clusters: int,
    sps_threshold: float | None,
    seed: int,
    encoding: str,
    workers: WorkerSpec,
) -> None:
    """Build a model from a corpus. To resume an interrupted run, repeat the command."""
    from literalize.training.build import TrainingRun, resolve_base_directory

    options = TrainingOptions(nouns, noun_clusters, verbs, verb_clusters, sps_threshold, seed)
    base_directory = resolve_base_directory(base)
    training = TrainingRun(corpus, output, options, encoding, workers, base_directory)
    with show_progress() as report_progress:
        training.run(report_progress)
    log_message(f"wrote {output}; use it with --model")
