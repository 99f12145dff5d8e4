"""Sample a blind sheet of edits for a judge, and score the filled sheet."""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from literalize.edits import Edit, group_edits
from literalize.errors import InputError
from literalize.evaluation.tables import encode_sheet, escape_formula, read_columns
from literalize.io.decoding import read_text
from literalize.literalizer import Literalizer
from literalize.segments import Replacement, apply_replacements

CLASSES = ("good", "neutral", "figurative", "harmful")
COLUMNS = ("item", "before", "after", "class")
_Z_95 = 1.96


class Proportion(NamedTuple):
    """A proportion with its 95% confidence interval."""

    value: float
    low: float
    high: float

    def scale(self, factor: float) -> Proportion:
        return Proportion(*(factor * bound for bound in self))


class _SampleKey(msgspec.Struct):
    """The fields of a sheet's key that scoring reads."""

    fingerprint: Annotated[str, msgspec.Meta(pattern=r"\A[0-9A-Za-z]+\Z")]
    lines: Annotated[int, msgspec.Meta(ge=1, le=sys.maxsize)]
    edits: Annotated[int, msgspec.Meta(ge=0, le=sys.maxsize)]


def compute_wilson_interval(count: int, total: int) -> Proportion:
    # Not SciPy's `proportion_ci`: `eval detection` and `eval judged` must run on a base install.
    margin = _Z_95 * sqrt(count * (total - count) / total + _Z_95**2 / 4)
    center, denominator = count + _Z_95**2 / 2, total + _Z_95**2
    low, high = (center - margin) / denominator, (center + margin) / denominator
    return Proportion(count / total, max(low, 0), min(high, 1))


def summarize_labels(labels: Iterable[str], edits_per_line: float | None = None) -> dict[str, Any]:
    counts = Counter(labels)
    total = counts.total()
    metrics: dict[str, Any] = {
        "judged": total,
        "strict": compute_wilson_interval(counts["good"], total),
        "lenient": compute_wilson_interval(counts["good"] + counts["neutral"], total),
        "harm": compute_wilson_interval(counts["harmful"], total),
    }
    if edits_per_line is not None:
        metrics["yield"] = metrics["strict"].scale(100 * edits_per_line)
    return metrics


def get_key_path(sheet: Path) -> Path:
    """The key contains what is hidden from the judge: scores, senses and settings."""
    return sheet.with_name(sheet.name + ".key.json")


def _format_cells(source: str, edits: Sequence[Edit]) -> list[str]:
    """Return the text before and after `edits`, with the edited spans in brackets."""
    before = [Replacement(edit.start, edit.end, f"[{edit.original}]") for edit in edits]
    after = [Replacement(edit.start, edit.end, f"[{edit.replacement}]") for edit in edits]
    return [escape_formula(apply_replacements(source, each)) for each in (before, after)]


def write_sheet(
    literalizer: Literalizer, lines: Iterable[str], sheet: Path, size: int, seed: int
) -> int:
    """Write a reservoir sample of `size` edits, and its key. Return the number of rows."""
    generator = random.Random(seed)
    sample: list[tuple[int, str, list[Edit]]] = []
    line_count = edit_count = 0
    for line_number, rewrite in enumerate(literalizer.stream(lines), start=1):
        line_count += bool(rewrite.source.strip())
        for edits in group_edits(rewrite.edits):
            edit_count += 1
            index = len(sample) if len(sample) < size else generator.randrange(edit_count)
            if index < size:
                sample[index : index + 1] = [(line_number, rewrite.source, edits)]
    generator.shuffle(sample)
    rows = [
        [item, *_format_cells(source, edits), ""]
        for item, (_, source, edits) in enumerate(sample, start=1)
    ]
    with sheet.open("xb") as file:
        file.write(encode_sheet([COLUMNS, *rows], sheet))
    items = [
        {"item": item, "line": line_number, "score": edit.score, "sense": edit.metaphor.sense}
        for item, (line_number, _, (edit, *_)) in enumerate(sample, start=1)
    ]
    key = msgspec.to_builtins(_SampleKey(literalizer.fingerprint, line_count, edit_count))
    get_key_path(sheet).write_text(json.dumps(key | {"items": items}, indent=1))
    return len(sample)


def _read_labels(sheet: Path) -> Iterator[str]:
    """Yield the non-blank cells of the `class` column."""
    for line_number, (cell,) in read_columns(sheet, [["class"]], strict=False):
        if (label := cell.lower()) not in CLASSES:
            raise InputError(
                f"{sheet}:{line_number}: invalid class '{label}'; write {', '.join(CLASSES)}"
            )
        yield label


def score_sheet(sheet: Path) -> dict[str, Any]:
    labels = list(_read_labels(sheet))
    if not labels:
        raise InputError(f"no row of {sheet} is judged; fill in its 'class' column")
    if not (key_path := get_key_path(sheet)).exists():
        return summarize_labels(labels)
    try:
        key = msgspec.json.decode(read_text(key_path), type=_SampleKey)
    except (msgspec.DecodeError, InputError, RecursionError) as error:
        raise InputError(
            f"{key_path} is damaged ({error}); delete it to score without yield"
        ) from None
    return summarize_labels(labels, key.edits / key.lines) | {"fingerprint": key.fingerprint}
