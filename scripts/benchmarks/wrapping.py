"""Count the edits that only hard-wrapped text gets, and those that the line end rule rejects."""

import argparse
import json
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from typing import NamedTuple
from unittest.mock import patch

from literalize import Literalizer
from literalize.alignment import moses
from literalize.pipeline import Pipeline
from literalize.realize import realizer
from literalize.realize.realizer import VerbDecision
from scripts.benchmarks.texts import HELD_OUT, SENTENCES_PER_PARAGRAPH, read_bytes
from scripts.locations import DATA

BATCH_SIZE = 2048


class EditKey(NamedTuple):
    """An edit's identity, with offsets into the unwrapped text."""

    text_index: int
    verb_start: int
    replacements: tuple[tuple[int, int, str], ...]


class EditSets(NamedTuple):
    with_rule: set[EditKey]
    without_rule: set[EditKey]


def iter_lines(texts: Iterable[str], width: int | None) -> Iterator[tuple[int, int, str]]:
    """Yield each line with the index of its text and its offset in that text."""
    for index, text in enumerate(texts):
        lines = [text]
        if width:
            lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
        offset = 0
        for line in lines:
            offset = text.index(line, offset)
            yield index, offset, line
            offset += len(line)


def collect_edits(pipeline: Pipeline, texts: Sequence[str], width: int | None = None) -> EditSets:
    edits = EditSets(set(), set())
    for batch in batched(iter_lines(texts, width), BATCH_SIZE, strict=False):
        lines = pipeline.analyzer.analyze_lines([text for *_, text in batch], all_verbs=False)
        for (index, offset, _), line in zip(batch, lines, strict=True):
            if not line.is_tagged:
                continue
            with patch.object(realizer, "get_line_end_reason", lambda *_: ""):
                keys = list(make_keys(pipeline.decide_verbs(line), index, offset))
            if keys:
                edits.without_rule.update(keys)
                edits.with_rule.update(make_keys(pipeline.decide_verbs(line), index, offset))
    return edits


def make_keys(decisions: Iterable[VerbDecision], text_index: int, offset: int) -> Iterator[EditKey]:
    for decision in decisions:
        if decision.chosen:
            clause = decision.proposal.clause
            verb_start, _ = clause.sentence.get_span(clause.position)
            replacements = tuple(
                (offset + start, offset + end, text) for start, end, text in decision.replacements
            )
            yield EditKey(text_index, offset + verb_start, replacements)


def format_ratio(count: int, total: int) -> str:
    return f"{count:,} of {total:,} ({count / max(total, 1):.2%})"


def print_retention(name: str, edits: EditSets) -> None:
    ratio = format_ratio(len(edits.with_rule), len(edits.without_rule))
    print(f"{name}: keeps {ratio}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--widths", type=int, nargs="*", default=[72, 60, 80])
    parser.add_argument("--files", default="*", help="a glob pattern for corpus_dev file names")
    options = parser.parse_args()
    pipeline = Literalizer().pipeline
    rows = (DATA / "newsmet" / "headlines.jsonl").read_text(encoding="utf-8").splitlines()
    headlines = [json.loads(row)["sentence"] for row in rows]
    print_retention("headlines", collect_edits(pipeline, headlines))
    paths = (path for path in HELD_OUT if path.match(options.files))
    sentences = [line.decode() for path in paths for line in read_bytes(path).splitlines()]
    groups = batched(sentences, SENTENCES_PER_PARAGRAPH, strict=False)
    for name, texts in (("sentences", sentences), ("paragraphs", list(map(" ".join, groups)))):
        unwrapped = collect_edits(pipeline, texts)
        print_retention(f"{name}, unwrapped", unwrapped)
        if texts is sentences:
            edited = [texts[index] for index in {key.text_index for key in unwrapped.without_rule}]
            for style, convert in (
                ("lower case", str.lower),
                ("Moses tokens", moses.tokenize_line),
            ):
                print_retention(style, collect_edits(pipeline, list(map(convert, edited))))
        for width in options.widths:
            after, before = (
                format_ratio(len(edits - unwrapped.with_rule), len(edits))
                for edits in collect_edits(pipeline, texts, width)
            )
            print(f"{name}, width {width}: extra {after}; without the rule {before}", flush=True)


if __name__ == "__main__":
    main()
