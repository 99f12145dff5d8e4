"""Compare a base with its domain models on unseen text, by one blind sheet for all of them.

Edits are grouped by which systems make them, and each group is sampled. So an edit that two systems
share is judged once, and their difference carries no noise from it. While sampled edits lack a
label, this writes a sheet; fill in its last column and run it again.
"""

import csv
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import batched
from math import sqrt
from pathlib import Path

from literalize.analyze.screening import Selection
from literalize.batching import BATCH_LINES
from literalize.composition import build_pipeline
from literalize.evaluation.judging import CLASSES
from literalize.model.loader import Model
from literalize.pipeline import Pipeline
from literalize.settings import Settings
from literalize.training.domain import ENABLED_TABLES
from scripts.domains.build import BIOMEDICAL_TRAINING_LINES, DOMAINS
from scripts.locations import DOMAIN_MODELS, PROJECT, SHARED
from scripts.scorer.judgments import (
    JUDGMENTS,
    Judgment,
    read_judgments,
    read_lines,
    write_judgments,
)

RESULTS = PROJECT / "labeled_data" / "domains"
LABELS = RESULTS / "judgements.tsv"
SHEET = DOMAIN_MODELS / "sheet.tsv"
EDITS_PER_GROUP = 50
CONTROL_THRESHOLDS = {"business": 0.888, "biomedical": 0.917}
"""The control: at these, the base makes about as many edits as the domain model."""

type EditGroups = dict[frozenset[str], list[Judgment]]
"""Edits in random order, by the names of the systems that make them."""


def build_systems(domain: str) -> dict[str, Pipeline]:
    def load_pipeline(
        name: str, tables: Iterable[str], *seeds: Path, threshold: float | None = None
    ) -> Pipeline:
        model = Model(DOMAIN_MODELS / name)
        model.enabled_tables = frozenset(tables)
        return build_pipeline(Settings(threshold=threshold, seeds=tuple(map(str, seeds))), model)

    return {
        "base": load_pipeline("base", ()),
        "base, low threshold": load_pipeline("base", (), threshold=CONTROL_THRESHOLDS[domain]),
        "base + methods": load_pipeline("base", ENABLED_TABLES),
        "domain counts": load_pipeline(domain, ()),
        **{f"counts + {method}": load_pipeline(domain, (method,)) for method in ENABLED_TABLES},
        "domain model": load_pipeline(domain, ENABLED_TABLES),
        "unreviewed harvest": load_pipeline(
            domain, ENABLED_TABLES, DOMAIN_MODELS / f"{domain}-harvest.txt"
        ),
        "reviewed harvest": load_pipeline(
            domain, ENABLED_TABLES, RESULTS / f"{domain}-reviewed.txt"
        ),
    }


def list_unseen_lines(domain: str) -> list[Judgment]:
    """The held-out end of the domain's files, without the lines that the scorer was fitted on."""
    used = {(each.file, each.line) for each in read_judgments(JUDGMENTS.glob("*.tsv"))}
    files = sorted(
        f"corpus_dev/{path.name}" for path in (SHARED / "corpus_dev").glob(DOMAINS[domain])
    )
    locations = [(file, number) for file in files for number in read_lines(file)]
    if domain == "biomedical":
        file = files[0].replace("corpus_dev", "corpus")
        # This sample was used to choose the method.
        used |= {
            (file, number + 1)
            for number in random.Random(1).sample(range(len(read_lines(file)) + 1), 8000)
        }
        locations += [
            (file, number) for number in read_lines(file) if number > BIOMEDICAL_TRAINING_LINES
        ]
    return [Judgment(*location, ()) for location in locations if location not in used]


def group_edits(pipelines: dict[str, Pipeline], lines: list[Judgment]) -> EditGroups:
    systems_by_edit = defaultdict(set)
    for batch in batched(lines, BATCH_LINES, strict=False):
        analyzed = pipelines["base"].analyzer.analyze_lines([each.text for each in batch])
        for location, line in zip(batch, analyzed, strict=True):
            for name, pipeline in pipelines.items():
                # The systems share one analysis, but each has its own prefilter.
                for sentence in line.sentences:
                    prefilter, positions = pipeline.analyzer.prefilter, range(len(sentence.forms))
                    sentence.editable_positions = (
                        prefilter(sentence.forms, Selection(positions, positions))
                        if prefilter
                        else positions
                    )
                for decision in pipeline.decide_verbs(line):
                    if decision.chosen:
                        edit = location._replace(spans=tuple(decision.replacements))
                        systems_by_edit[edit].add(name)
    groups: EditGroups = defaultdict(list)
    for edit in sorted(systems_by_edit, key=compute_shuffle_key):
        groups[frozenset(systems_by_edit[edit])].append(edit)
    return groups


def compute_shuffle_key(edit: Judgment) -> float:
    """The seed's exact text determines which edits are sampled, and so must match `LABELS`."""
    spans = ", ".join(
        f"Replacement(start={a}, end={b}, text={text!r})" for a, b, text in edit.spans
    )
    spans += "," * (len(edit.spans) == 1)
    seed = f"Judgement(file={edit.file!r}, line={edit.line}, spans=({spans}), verdicts=())"
    return random.Random(seed).random()


def format_edit(edit: Judgment) -> str:
    text = edit.text
    for start, end, replacement in sorted(edit.spans, reverse=True):
        text = f"{text[:start]}[{text[start:end]} -> {replacement}]{text[end:]}"
    return text


def estimate_total(
    groups: EditGroups, labels: dict[Judgment, str], label: str, weights: dict[str, int]
) -> tuple[float, float]:
    """Estimate a weighted sum of the systems' edits with this label, and its 95% margin."""
    total = variance = 0.0
    for names, edits in groups.items():
        weight = len(edits) * sum(weights.get(name, 0) for name in names)
        sample = [labels[edit] == label for edit in edits[:EDITS_PER_GROUP]]
        total += weight * sum(sample) / len(sample)
        # Laplace smoothing: a sample with no harmful edit must not have zero variance.
        rate = (sum(sample) + 1) / (len(sample) + 2)
        variance += weight**2 * rate * (1 - rate) / len(sample)
    return total, 1.96 * sqrt(variance)


def format_report(
    names: list[str], groups: EditGroups, labels: dict[Judgment, str]
) -> Iterator[str]:
    edits = Counter(
        name for system_names, group in groups.items() for name in system_names for _ in group
    )
    base_good, _ = estimate_total(groups, labels, "good", {"base": 1})
    for name in names:
        good, _ = estimate_total(groups, labels, "good", {name: 1})
        harm, harm_margin = estimate_total(groups, labels, "harmful", {name: 1})
        _, margin = estimate_total(
            groups, labels, "good", {"base": -1, name: 1} if name != "base" else {}
        )
        yield (
            f"{name:20} {edits[name]:5} edits, {good:4.0f} good "
            f"({good / base_good - 1:+.0%} ±{margin / base_good:.0%}), {harm:3.0f} harmful "
            f"({harm / edits[name]:.1%} ±{harm_margin / edits[name]:.1%})"
        )


def main() -> None:
    judgments = read_judgments(filter(Path.exists, [LABELS]))
    labels = {each._replace(labels=()): each.label for each in judgments}
    pipelines = {domain: build_systems(domain) for domain in DOMAINS}
    lines = {domain: list_unseen_lines(domain) for domain in DOMAINS}
    groups = {domain: group_edits(pipelines[domain], lines[domain]) for domain in DOMAINS}
    sampled = [
        edit
        for domain_groups in groups.values()
        for group in domain_groups.values()
        for edit in group[:EDITS_PER_GROUP]
    ]
    if SHEET.exists():
        with SHEET.open(encoding="utf-8", newline="") as file:
            filled = {row[1]: row[-1] for row in csv.reader(file, delimiter="\t")}
        labels |= {
            edit: filled[format_edit(edit)]
            for edit in sampled
            if filled.get(format_edit(edit)) in CLASSES
        }
        write_judgments(LABELS, (edit._replace(labels=(labels[edit],)) for edit in sorted(labels)))
    if unjudged := sorted({format_edit(edit) for edit in sampled if edit not in labels}):
        random.Random(0).shuffle(unjudged)
        with SHEET.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows((*row, "") for row in enumerate(unjudged, 1))
        raise SystemExit(f"judge the {len(unjudged)} edits in {SHEET}")
    print(f"{len(sampled)} edits judged")
    for domain, domain_groups in groups.items():
        print(f"{domain}: {len(lines[domain]):,} sentences")
        print(*format_report(list(pipelines[domain]), domain_groups, labels), sep="\n")


if __name__ == "__main__":
    main()
