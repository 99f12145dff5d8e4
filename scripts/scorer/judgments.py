"""Read and write judged edits. They refer to external text by file, line and span only."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from literalize.evaluation.judging import CLASSES
from literalize.io.inputs import open_input
from literalize.segments import Replacement
from scripts.locations import PROJECT, SHARED
from scripts.sources import is_permitted
from scripts.technical_corpus import compute_checksum

JUDGMENTS = PROJECT / "labeled_data" / "judgements"
PROJECT_PREFIX = "labeled_data/"
TECHNICAL_PREFIX = "workspace/technical/"
COLUMNS = ("file", "line", "spans", "class")

type EditKey = tuple[str, int, tuple[Replacement, ...]]


class Judgment(NamedTuple):
    file: str
    line: int
    spans: tuple[Replacement, ...]
    labels: tuple[str, ...] = ()
    """One class from each judge."""

    @property
    def key(self) -> EditKey:
        return self.file, self.line, self.spans

    @property
    def label(self) -> str:
        """The median of `labels`, which is the majority label if there is one."""
        return sorted(self.labels, key=CLASSES.index)[len(self.labels) // 2]

    @property
    def text(self) -> str:
        return read_lines(self.file)[self.line]


def read_raw_lines(file: str) -> dict[int, str]:
    """Return the lines of a file in the project or the shared data, by line number."""
    root = PROJECT if file.startswith((PROJECT_PREFIX, TECHNICAL_PREFIX)) else SHARED
    with open_input(root / file) as stream:
        return dict(enumerate((line.decode().removesuffix("\n") for line in stream), start=1))


@cache
def read_lines(file: str) -> dict[int, str]:
    """Return the sentences of `file` by line number, without JSON, CoNLL-U or bracket markup.

    Technical sentences are keyed by checksum, because their line numbers vary by package version.
    """
    lines = read_raw_lines(file)
    if file.startswith(TECHNICAL_PREFIX):
        return {compute_checksum(line): line for line in lines.values()}
    if ".jsonl" in file:
        return {number: json.loads(line)["sentence"] for number, line in lines.items()}
    if ".conllu" in file:
        marker = "# text = "
        return {
            number: line.removeprefix(marker)
            for number, line in lines.items()
            if line.startswith(marker)
        }
    if file.startswith(PROJECT_PREFIX):
        return {number: re.sub(r"[\[\]]", "", line) for number, line in lines.items()}
    return lines


def list_training_rounds() -> list[Path]:
    """Return the files that train the scorer. The last is the calibration round."""
    rounds = sorted(JUDGMENTS.glob("round-*.tsv"), key=lambda path: int(path.stem.split("-")[1]))
    return [*sorted(JUDGMENTS.glob("technical-*.tsv")), *rounds]


def read_training_judgments(paths: Iterable[Path]) -> Iterator[Judgment]:
    """Skip text that may not train the model, and sentences that a package no longer has."""
    for judgment in read_judgments(paths):
        is_technical = judgment.file.startswith(TECHNICAL_PREFIX)
        is_missing = is_technical and judgment.line not in read_lines(judgment.file)
        if is_permitted(judgment.file) and not is_missing:
            yield judgment


def read_judgments(paths: Iterable[Path]) -> Iterator[Judgment]:
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                parts = (part.split(":") for part in row["spans"].split(";"))
                spans = tuple(
                    Replacement(int(start), int(end), replacement)
                    for start, end, replacement in parts
                )
                yield Judgment(row["file"], int(row["line"]), spans, tuple(row["class"].split()))


def write_judgments(path: Path, judgments: Iterable[Judgment]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(COLUMNS)
        for name, line, spans, labels in judgments:
            writer.writerow(
                [name, line, ";".join(":".join(map(str, span)) for span in spans), " ".join(labels)]
            )
