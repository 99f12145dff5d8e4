"""Read MAGPIE, the corpus of figurative and literal uses of idioms."""

import json
from functools import cache
from typing import Literal, NamedTuple

from literalize.segments import Span
from scripts.scorer.judgments import read_raw_lines

FILE = "data/magpie/uses.jsonl.xz"

type Split = Literal["train", "dev", "test"]


class Use(NamedTuple):
    line: int
    text: str
    span: Span
    """From the idiom's first keyword to its last."""
    idiom: str
    is_figurative: bool
    is_verb_headed: bool


@cache
def read_uses(split: Split) -> list[Use]:
    """A sentence that also occurs in a later split is left out."""
    rows = {number: json.loads(line) for number, line in read_raw_lines(FILE).items()}
    later_splits = {"train": ("dev", "test"), "dev": ("test",), "test": ()}[split]
    excluded = {row["sentence"] for row in rows.values() if row["split_type"] in later_splits}
    return [
        Use(
            number,
            row["sentence"],
            (row["keyword_offsets"][0][0], row["keyword_offsets"][-1][1]),
            row["idiom"],
            row["label"] == "idiomatic",
            row["verb_headed"],
        )
        for number, row in rows.items()
        if row["split_type"] == split and row["keyword_offsets"] and row["sentence"] not in excluded
    ]
