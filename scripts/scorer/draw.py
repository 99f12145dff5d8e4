"""Sample unjudged edits from development text, or collect the judges' answers.

`draw NAME` writes blind sheets to the workspace. A judge answers `NAME-N.txt` in
`NAME-N.answers`, with a line such as `17 good` for each item; further judges use
`NAME-N-b.answers` and so on. `collect NAME` then writes
`labeled_data/judgements/NAME.tsv`.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from literalize.evaluation.judging import CLASSES
from literalize.pipeline import Pipeline
from scripts.locations import WORKSPACE
from scripts.scorer.candidates import CandidateEdits, iter_candidate_edits
from scripts.scorer.fit import build_pipeline_without_sps
from scripts.scorer.judgments import (
    JUDGMENTS,
    Judgment,
    list_training_rounds,
    read_judgments,
    read_lines,
    write_judgments,
)

SHEETS = WORKSPACE / "sheets"
PART_COUNT = 4
"""Each round reads its own part of every file, so that its text is unseen."""
LINES_PER_ROUND = {
    "data/wmt_dev/news2016.en": 750, "data/ntrex/dev.en": 130,
    "data/newsmet/headlines.jsonl": 1300, "data/ud_ewt/train.conllu.xz": 3100,
    "corpus_dev/magazine-slate-01.txt.xz": 1500, "corpus_dev/news-congresspress-01.txt.xz": 1000,
    "corpus_dev/spoken-australianpm-01.txt.xz": 1500, "corpus_dev/blog-18f-01.txt.xz": 150,
    "corpus_dev/politics-uspresidents-01.txt.xz": 700,
    "corpus_dev/fiction-standardebooks1950s-01.txt.xz": 1800,
    "corpus_dev/fiction-standardebooks1900s-01.txt.xz": 2500,
    "corpus_dev/fiction-scptales-01.txt.xz": 250, "corpus_dev/business-beigebook-01.txt.xz": 300,
    "corpus_dev/encyclopedia-wikipedia-01.txt.xz": 1500, "corpus_dev/academic-oanc-01.txt.xz": 300,
    "corpus_dev/textbook-openstax-01.txt.xz": 600, "corpus_dev/nonfiction-oanc-01.txt.xz": 500,
    "corpus_dev/encyclopedia-wikipedia-02.txt.xz": 2500,
    "corpus_dev/spoken-australianpm-02.txt.xz": 1500,
    "corpus_dev/politics-europarl-01.txt.xz": 1000,
}  # fmt: skip
EXTRA_LINES_BY_SENSE = {
    "corpus/magazine-slate-01.txt.xz": 42_000, "corpus/news-congresspress-01.txt.xz": 20_000,
    "corpus/news-globalvoices-01.txt.xz": 1200, "corpus/encyclopedia-wikipedia-01.txt.xz": 15_000,
    "corpus/spoken-australianpm-01.txt.xz": 10_000, "corpus/fiction-scptales-01.txt.xz": 7000,
    "corpus/fiction-standardebooks1950s-01.txt.xz": 10_000,
    "corpus/business-beigebook-01.txt.xz": 2000,
}  # fmt: skip
RESERVED_FOR_TESTS = "corpus_dev/fiction-standardebooks1900s-01.txt.xz", 3
RUNNER_UP_PROBABILITY = {"seed": 0.12, "corpus": 0.002}
CONTEXT_CHARACTERS = 150


def _sample_verbs(
    pipeline: Pipeline, line_counts: dict[str, int], part: int
) -> Iterator[tuple[str, int, CandidateEdits]]:
    rng = random.Random(part)
    for file, count in line_counts.items():
        if (file, part) == RESERVED_FOR_TESTS:
            continue
        numbers = list(read_lines(file))[part::PART_COUNT]
        numbers = sorted(rng.sample(numbers, min(count, len(numbers))))
        texts = [read_lines(file)[number] for number in numbers]
        for number, verbs in zip(numbers, iter_candidate_edits(pipeline, texts), strict=True):
            yield from ((file, number, edits) for edits in verbs)


def sample_uniformly(
    pipeline: Pipeline, line_counts: dict[str, int], parts: Iterable[int], min_score: float
) -> Iterator[Judgment]:
    """Yield every verb's best edit, as the filter would, for an unbiased calibration sample."""
    for file, number, edits in chain(
        *(_sample_verbs(pipeline, line_counts, part) for part in parts)
    ):
        spans, best = next(iter(edits.items()))
        if best.score >= min_score:
            yield Judgment(file, number, spans)


def sample_by_sense(
    pipeline: Pipeline, part: int, min_score: float, quota: int
) -> Iterator[Judgment]:
    """Oversample rare senses, and add some runners-up so that the scorer learns to rank."""
    rng = random.Random(part)
    sense_counts: Counter[str] = Counter()
    # The last part of the development text is kept for calibration.
    line_counts = EXTRA_LINES_BY_SENSE | (LINES_PER_ROUND if part < PART_COUNT - 1 else {})
    for file, number, edits in _sample_verbs(pipeline, line_counts, part):
        (spans, best), *others = edits.items()
        if best.score < min_score and rng.random() > 0.03:
            continue
        sense = next((name for name in best.features if name.startswith("sense=")), "")
        sense_counts[sense] += 1
        if rng.random() < quota / sense_counts[sense]:
            yield Judgment(file, number, spans)
            for other_spans, other in others:
                if rng.random() < RUNNER_UP_PROBABILITY[other.source]:
                    yield Judgment(file, number, other_spans)


def format_edit(item: Judgment) -> str:
    text = item.text
    start = max(item.spans[0].start - CONTEXT_CHARACTERS, 0)
    pieces = ["..." if start else ""]
    for span in item.spans:
        pieces.append(f"{text[start : span.start]}[{text[span.start : span.end]} => {span.text}]")
        start = span.end
    rest = text[start:]
    return "".join(pieces) + rest[:CONTEXT_CHARACTERS] + "..." * (len(rest) > CONTEXT_CHARACTERS)


def write_sheets(name: str, items: list[Judgment], sheet_count: int) -> None:
    SHEETS.mkdir(parents=True, exist_ok=True)
    random.Random(0).shuffle(items)
    write_judgments(SHEETS / f"{name}.tsv", items)
    for sheet in range(sheet_count):
        lines = [
            f"{index} {format_edit(item)}\n"
            for index, item in enumerate(items)
            if index % sheet_count == sheet
        ]
        (SHEETS / f"{name}-{sheet + 1}.txt").write_text("".join(lines), encoding="utf-8")


def _read_answers(paths: Iterable[Path]) -> dict[int, tuple[str, ...]]:
    answers: dict[int, tuple[str, ...]] = {}
    for path in sorted(paths):
        words = path.read_text().split()
        for number, label in zip(map(int, words[::2]), words[1::2], strict=True):
            if label not in CLASSES:
                raise SystemExit(f"{path}: item {number} has class {label!r}; use one of {CLASSES}")
            answers[number] = (*answers.get(number, ()), label)
    return answers


def collect_answers(name: str) -> None:
    answers = _read_answers(SHEETS.glob(f"{name}-*.answers"))
    items = enumerate(read_judgments([SHEETS / f"{name}.tsv"]))
    write_judgments(
        JUDGMENTS / f"{name}.tsv",
        sorted(item._replace(labels=answers[index]) for index, item in items),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["draw", "collect"])
    parser.add_argument("name")
    parser.add_argument("--parts", type=int, nargs="+", default=[0], choices=range(PART_COUNT))
    parser.add_argument("--sheets", type=int, default=6)
    parser.add_argument("--min-score", type=float, default=0.3)
    parser.add_argument(
        "--per-sense", type=int, help="edits of each sense before subsampling starts"
    )
    parser.add_argument("--files", nargs="+", help="files to sample instead of LINES_PER_ROUND")
    parser.add_argument("--lines", type=int, default=3000, help="lines per part of each file")
    options = parser.parse_args()
    if options.action == "collect":
        collect_answers(options.name)
        return
    pipeline, min_score = build_pipeline_without_sps(), options.min_score
    if options.per_sense:
        items = sample_by_sense(pipeline, options.parts[0], min_score, options.per_sense)
    else:
        line_counts = (
            dict.fromkeys(options.files, options.lines) if options.files else LINES_PER_ROUND
        )
        items = sample_uniformly(pipeline, line_counts, options.parts, min_score)
    judged = {judgment.key for judgment in read_judgments(list_training_rounds())}
    # Some labeled sets repeat a sentence for each of its verbs.
    unjudged = {(item.text, item.spans): item for item in items if item.key not in judged}
    write_sheets(options.name, list(unjudged.values()), options.sheets)


if __name__ == "__main__":
    main()
