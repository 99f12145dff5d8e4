"""Record the full pipeline's score for each verb of the gate's training and validation text."""

import json
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from literalize import Literalizer
from literalize.batching import iter_batches
from literalize.io.inputs import open_input
from literalize.lexicon.compiled import compute_lexicon_digest
from literalize.lexicon.loading import get_shipped_seeds_path
from literalize.model import manifest
from literalize.model.manifest import compute_file_checksum
from literalize.parallel.gc_threshold import raise_gc_threshold
from literalize.pipeline import Pipeline
from scripts.context import magpie
from scripts.gate.synthesis import SentenceSynthesizer
from scripts.locations import CORPUS, PROJECT, SHARED, SHIPPED_MODEL, WORKSPACE
from scripts.scorer.judgments import read_lines

MAX_LINES_PER_FILE = 140_000
HOST_PATTERNS = "magazine-*", "news-*", "encyclopedia-*-01.*", "spoken-*-01.*", "fiction-*1950s*"
MAX_HOST_LINES_PER_FILE = 4000
SYNTHETIC_SHARD_COUNT = 6
SENTENCES_PER_RULE = 10
"""In each shard."""
NO_DETECTION = -1.0
CALIBRATION_NEWS = "data/wmt_dev/news2016.en", "data/ntrex/dev.en"
CALIBRATION_NAMES = "calibration-news", "calibration-corpus", "calibration-written"


class LabeledLine(NamedTuple):
    text: str
    scores: list[tuple[int, float]]
    """The token index of each verb, with its best paraphrase's score or `NO_DETECTION`."""


def read_sample(path: Path, max_count: int) -> list[str]:
    with open_input(path) as file:
        lines = list(dict.fromkeys(file.read().decode().splitlines()))
    return random.Random(0).sample(lines, min(max_count, len(lines)))


def read_files(*files: str) -> list[str]:
    return [line for file in files for line in read_lines(file).values()]


def read_samples(paths: Iterable[Path], max_count: int) -> list[str]:
    return [line for path in sorted(paths) for line in read_sample(path, max_count)]


def synthesize_sentences(pipeline: Pipeline, seed: int) -> list[str]:
    paths = (path for pattern in HOST_PATTERNS for path in CORPUS.glob(pattern))
    texts = read_samples(paths, MAX_HOST_LINES_PER_FILE * SYNTHETIC_SHARD_COUNT)
    synthesizer = SentenceSynthesizer(pipeline, texts[seed::SYNTHETIC_SHARD_COUNT], seed)
    return list(synthesizer.iter_sentences(SENTENCES_PER_RULE))


def iter_texts(pipeline: Pipeline) -> Iterator[tuple[str, Callable[[], Sequence[str]]]]:
    """Yield the name of each group of lines, with a function that returns them."""
    yield CALIBRATION_NAMES[0], partial(read_files, *CALIBRATION_NEWS)
    yield CALIBRATION_NAMES[1], partial(read_samples, SHARED.glob("corpus_dev/*.xz"), 6000)
    written = sorted(PROJECT.glob("labeled_data/sentences/*-dev*.txt"))
    yield CALIBRATION_NAMES[2], partial(read_files, *(str(p.relative_to(PROJECT)) for p in written))
    yield (
        "examples",
        lambda: [text for entry in pipeline.lexicon.entries for text in entry.examples],
    )
    yield "headlines", partial(read_files, "data/newsmet/headlines.jsonl")
    yield "magpie", lambda: [use.text for use in magpie.read_uses("train")]
    for path in sorted(CORPUS.glob("*.xz")):
        yield path.name.removesuffix(".txt.xz"), partial(read_sample, path, MAX_LINES_PER_FILE)
    for seed in range(SYNTHETIC_SHARD_COUNT):
        yield f"synthetic-{seed}", partial(synthesize_sentences, pipeline, seed)


def label_lines(pipeline: Pipeline, texts: Sequence[str]) -> Iterator[LabeledLine]:
    for batch in iter_batches(texts):
        for line in pipeline.analyzer.analyze_lines(batch, all_verbs=False):
            scores = [
                (
                    clause.sentence.start_index + clause.position,
                    round(candidates[0].score, 3) if candidates else NO_DETECTION,
                )
                for clause in line.clauses
                for candidates in [pipeline.propose_edits(clause).candidates]
            ]
            yield LabeledLine(line.text, scores)


@cache
def get_directory() -> Path:
    """Labels are valid only for the lexicon and the model that produced them."""
    model_checksum = compute_file_checksum(SHIPPED_MODEL / manifest.FILE_NAME)[:16]
    return WORKSPACE / "gate" / (compute_lexicon_digest(get_shipped_seeds_path()) + model_checksum)


def list_training_names() -> list[str]:
    names = (path.stem for path in get_directory().glob("*.json"))
    return sorted(name for name in names if name not in CALIBRATION_NAMES)


def read_labeled_lines(name: str) -> list[LabeledLine]:
    return [LabeledLine(*row) for row in json.loads((get_directory() / f"{name}.json").read_text())]


def main() -> None:
    raise_gc_threshold()
    get_directory().mkdir(parents=True, exist_ok=True)
    pipeline = Literalizer().pipeline
    pipeline.analyzer.gate = None
    for name, read_texts in iter_texts(pipeline):
        path = get_directory() / f"{name}.json"
        if not path.exists():
            texts, partial_path = read_texts(), path.with_suffix(".partial")
            partial_path.write_text(json.dumps(list(label_lines(pipeline, texts))))
            partial_path.rename(path)
            print(f"{name}: {len(texts):,} lines", flush=True)


if __name__ == "__main__":
    main()
