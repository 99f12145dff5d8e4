"""Compare a classifier's labels for a text with and without the filter."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from literalize.edits import Rewrite
from literalize.errors import InputError
from literalize.evaluation.comparison import Comparison, EditedLine
from literalize.evaluation.json_lines import read_json_rows
from literalize.evaluation.significance import (
    Difference,
    compare_means,
    compute_sign_test_p,
    decide_verdict,
)
from literalize.evaluation.tables import read_columns
from literalize.io.compression import strip_compression_suffix
from literalize.segments import MAX_LINE_BYTES

TEXT_FIELDS = ("text", "sentence")
LABEL_FIELDS = ("label", "sentiment")
SENTIMENTS = ("negative", "neutral", "positive")


class LabeledText(NamedTuple):
    line: int
    text: str
    label: str


class _SentimentRow(msgspec.Struct):
    text: str
    label: str | int | float | bool | None


def read_labeled_texts(
    path: Path, text_field: str | None = None, label_field: str | None = None
) -> list[LabeledText]:
    """Read JSON Lines, or a table with a header."""
    field_names = [
        [text_field.lower()] if text_field else TEXT_FIELDS,
        [label_field.lower()] if label_field else LABEL_FIELDS,
    ]
    is_json = strip_compression_suffix(path).suffix.lower() in (".jsonl", ".ndjson", ".json")
    read_fields = _read_json_fields if is_json else read_columns
    rows = []
    for line_number, (text, label) in read_fields(path, field_names):
        if not (text and label):
            raise InputError(f"{path}:{line_number}: the text or the label is empty; fill it in")
        if (byte_count := max(map(len, text.encode().split(b"\n")))) > MAX_LINE_BYTES:
            raise InputError(
                f"{path}:{line_number}: the text has a line of {byte_count:,} bytes, and the "
                f"filter's limit is {MAX_LINE_BYTES:,}; shorten it, or remove the row"
            )
        rows.append(LabeledText(line_number, text, label))
    if not rows:
        raise InputError(f"{path} has no labeled text; check the file")
    return rows


def _read_json_fields(
    path: Path, field_names: Sequence[Sequence[str]]
) -> Iterator[tuple[int, list[str]]]:
    """`field_names` has the accepted lowercase names of the text, and those of the label."""

    def parse_row(fields: dict[str, Any]) -> list[str]:
        fields = {name.lower(): value for name, value in fields.items()}
        text, label = (_get_field(fields, names) for names in field_names)
        row = msgspec.convert({"text": text, "label": label}, _SentimentRow)
        cells = [row.text.strip(), "" if row.label is None else str(row.label).strip()]
        # Raises `UnicodeEncodeError` for a lone surrogate, which no tokenizer accepts.
        "".join(cells).encode()
        return cells

    hint = (
        f"give a JSON object with '{field_names[0][0]}' and '{field_names[1][0]}' on each line, "
        "or give --text-field and --label-field"
    )
    return read_json_rows(path, parse_row, hint)


def _get_field(fields: Mapping[str, Any], names: Sequence[str]) -> Any:
    for name in names:
        if name in fields:
            return fields[name]
    raise ValueError(f"missing key '{names[0]}'")


class LabelNormalizer:
    """Maps the gold labels and the classifier's labels to the same class names."""

    def __init__(self, gold_labels: Collection[str], renamings: Mapping[str, str]) -> None:
        self._renamings = {_strip_label(old): _strip_label(new) for old, new in renamings.items()}
        renamed_labels = {*map(self._rename_label, gold_labels)}
        self._aliases = {name[:3]: name for name in SENTIMENTS}
        if "-1" in renamed_labels and renamed_labels <= {"-1", "0", "1"}:
            self._aliases |= dict(zip(("-1", "0", "1"), SENTIMENTS, strict=True))
        elif renamed_labels <= {"0", "1", "negative", "positive", "neg", "pos"}:
            self._aliases |= {"0": "negative", "1": "positive"}
        self.classes = {*map(self.normalize_label, gold_labels)}

    def normalize_label(self, label: str) -> str:
        renamed = self._rename_label(label)
        return self._aliases.get(renamed, renamed)

    def _rename_label(self, label: str) -> str:
        stripped = _strip_label(label)
        return self._renamings.get(stripped, stripped)


def _strip_label(label: str) -> str:
    return label.strip().lower().removeprefix("__label__").removeprefix("label_").removesuffix(".0")


def compare_labels(
    rows: Sequence[LabeledText],
    rewrites: Sequence[Rewrite],
    outputs: Mapping[str, str],
    normalizer: LabelNormalizer,
) -> Comparison:
    """`outputs` has the classifier's label for each source and literalized text."""
    predictions = {text: normalizer.normalize_label(label) for text, label in outputs.items()}
    _check_label_sets({*predictions.values()}, normalizer.classes)
    lines = []
    for row, rewrite in zip(rows, rewrites, strict=True):
        before, after = predictions[row.text], predictions[rewrite.text]
        gold = normalizer.normalize_label(row.label)
        gain = 100.0 * ((after == gold) - (before == gold))
        lines.append(EditedLine(row.line, rewrite, before, after, [gold], {"accuracy": gain}))
    edited_lines = [line for line in lines if line.rewrite.edits]
    gain_count = sum(line.gains["accuracy"] > 0 for line in edited_lines)
    loss_count = sum(line.gains["accuracy"] < 0 for line in edited_lines)
    p = compute_sign_test_p(gain_count, loss_count)
    verdict, _ = decide_verdict({"accuracy": (gain_count - loss_count, p)})
    return Comparison(
        len(rows),
        edited_lines,
        _compare_accuracy(lines, p),
        _compare_accuracy(edited_lines, p),
        {"accuracy": "test:exact McNemar"},
        verdict,
        f"of the labels, {gain_count:,} became right and {loss_count:,} became wrong (p = {p:.2g})",
    )


def _compare_accuracy(lines: Sequence[EditedLine], p: float) -> dict[str, Difference]:
    before = [100.0 * (line.baseline in line.references) for line in lines]
    after = [100.0 * (line.literalized in line.references) for line in lines]
    return {"accuracy": compare_means(before, after)._replace(p=p)} if lines else {}


def list_label_flips(comparison: Comparison) -> list[dict[str, object]]:
    """Return a JSON object for each line whose predicted label the filter changed."""
    return [
        {
            "line": line.line,
            "gold": line.references[0],
            "baseline": line.baseline,
            "literalized": line.literalized,
            "source": line.rewrite.source,
            "text": line.rewrite.text,
        }
        for line in comparison.changed_lines
    ]


def _check_label_sets(predicted: set[str], gold: set[str]) -> None:
    """With different class names, every prediction would count as wrong."""
    is_comparable = predicted | gold <= {*SENTIMENTS} or predicted <= gold or gold <= predicted
    if not is_comparable:
        predicted_names, gold_names = (", ".join(sorted(each)[:6]) for each in (predicted, gold))
        raise InputError(
            f"the classifier's labels ({predicted_names:.80}) are not the file's "
            f"({gold_names:.80}); rename them with --label OLD=NEW"
        )
