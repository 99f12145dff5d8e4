"""Read labeled verbs from JSON Lines, and find each one's clause."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import batched
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from literalize.analyze.analyzer import Analyzer
from literalize.analyze.clauses import Clause, Sentence, build_clause
from literalize.batching import BATCH_LINES
from literalize.evaluation.json_lines import read_json_rows


class LabeledVerb(NamedTuple):
    sentence: str
    start: int
    gold: Any
    """0 or 1 for detection; a list of paraphrases for paraphrasing."""


class _VerbRow(msgspec.Struct):
    sentence: str
    start: int

    def __post_init__(self) -> None:
        if self.start not in range(len(self.sentence)):
            raise ValueError(
                f"'start' is {self.start}, and 'sentence' has {len(self.sentence)} characters"
            )


class _DetectionRow(_VerbRow):
    label: Annotated[int, msgspec.Meta(ge=0, le=1)] | bool


class _ParaphraseRow(_VerbRow):
    gold: list[str]


_SCHEMAS: dict[str, tuple[type[_VerbRow], str]] = {
    "label": (_DetectionRow, "0 or 1"),
    "gold": (_ParaphraseRow, "a list of words"),
}


def read_labeled_verbs(
    path: Path, gold_field: str, conditions: Mapping[str, str]
) -> Iterator[LabeledVerb]:
    """Yield the rows whose fields match `conditions`. `gold_field` is `label` or `gold`."""
    row_type, description = _SCHEMAS[gold_field]

    def parse_row(fields: dict[str, Any]) -> LabeledVerb | None:
        # Not strict, because pandas may write an integer as 1.0.
        row = msgspec.convert(fields, row_type, strict=False)
        is_match = all(str(fields.get(name)) == value for name, value in conditions.items())
        return LabeledVerb(row.sentence, row.start, getattr(row, gold_field)) if is_match else None

    hint = (
        "each line must be a JSON object with 'sentence', the verb's 'start' in it, and "
        f"'{gold_field}' ({description})"
    )
    return (verb for _, verb in read_json_rows(path, parse_row, hint) if verb)


def iter_clauses(analyzer: Analyzer, verbs: Sequence[LabeledVerb]) -> Iterator[Clause | None]:
    """Analyze each word as a verb, whatever its tag. Yield `None` if no word is at its offset."""
    for batch in batched(verbs, BATCH_LINES, strict=False):
        locations = [_locate_verb(analyzer, verb) for verb in batch]
        words = [sentence.words for sentence, _ in filter(None, locations)]
        positions = [[position] for _, position in filter(None, locations)]
        predictions = iter(analyzer.tagger.predict_batch(words, positions, force_verbs=True))
        for location in locations:
            if location is None:
                yield None
                continue
            sentence = location[0]
            sentence.tags, (verb_prediction,) = next(predictions)
            yield build_clause(sentence, verb_prediction)


def _locate_verb(analyzer: Analyzer, verb: LabeledVerb) -> tuple[Sentence, int] | None:
    """Return the verb's untagged sentence, and its position there."""
    for sentence in analyzer.tokenize_line(verb.sentence).sentences:
        for position in range(len(sentence.words)):
            start, end = sentence.get_span(position)
            if start <= verb.start < end:
                return sentence, position
    return None
