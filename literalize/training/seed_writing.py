"""Write harvested expressions as a seed file, with paraphrases for a reviewer to correct."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from literalize.lexicon.parser import FORMAT_VERSION
from literalize.lexicon.schema import Condition, Pattern, Sense
from literalize.literalizer import Literalizer
from literalize.parallel.ordered_map import WorkerSpec
from literalize.pipeline import Pipeline
from literalize.training.harvest import (
    Expression,
    HarvestedExpressions,
    MetaphorUse,
    Occurrences,
    get_harvester,
    search_corpus,
    select_most_frequent,
)
from literalize.training.progress import ProgressCallback

MAX_CORPUS_PARAPHRASES = 3
HEADER = f"""\
# Harvested expressions, most frequent first. Review them before you pass this file to --seeds:
# the filter trusts every line, and many of these are literal or have a wrong paraphrase.
# Delete a 'when' line that is not a metaphor, and a sense with no 'when' line left.
# The first paraphrase is the one used. Then run 'literalize check' on the file.
format {FORMAT_VERSION}
"""


class _SeedEntry(NamedTuple):
    use: MetaphorUse
    occurrences: Occurrences


class HarvestResult(NamedTuple):
    seed_text: str
    listed_count: int
    found_count: int


def harvest_seeds(
    paths: Sequence[Path],
    literalizer: Literalizer,
    *,
    limit: int,
    min_count: int,
    encoding: str,
    workers: WorkerSpec,
    report_progress: ProgressCallback,
) -> HarvestResult:
    """List the `limit` most frequent expressions that occur at least `min_count` times."""
    pipeline = literalizer.pipeline  # An invalid model or seed file fails before the search.
    expressions = search_corpus(paths, literalizer, encoding, workers, report_progress)
    listed = {
        expression: occurrences
        for expression, occurrences in select_most_frequent(expressions, limit).items()
        if occurrences.use_count >= min_count
    }
    seed_text = _format_seed_file(pipeline, listed)
    return HarvestResult(seed_text, len(listed), len(expressions))


def _format_seed_file(pipeline: Pipeline, harvest: HarvestedExpressions) -> str:
    """Group the expressions into senses by frame. `harvest` is sorted by frequency."""
    senses: dict[tuple[Pattern, str], list[_SeedEntry]] = {}
    for expression, occurrences in harvest.items():
        uses = (use for use, _ in get_harvester(pipeline).find_uses(occurrences.examples))
        if use := next((use for use in uses if use.expression == expression), None):
            key = expression.frame, use.sense.name if use.sense else ""
            senses.setdefault(key, []).append(_SeedEntry(use, occurrences))
    names = {sense.name for sense in pipeline.lexicon.senses}
    blocks = [HEADER]
    for entries in sorted(
        senses.values(), key=lambda group: -sum(e.occurrences.use_count for e in group)
    ):
        name = _make_unique_name(entries[0].use.expression, names)
        names.add(name)
        blocks.append("\n".join(_format_sense(pipeline, name, entries, harvest)) + "\n")
    return "\n".join(blocks)


def _make_unique_name(expression: Expression, existing_names: set[str]) -> str:
    """Reusing a name would override the existing sense."""
    stem = f"{re.sub('[^a-z-]', '', expression.frame.verb) or 'verb'}.{expression.noun}"
    return next(
        n for n in chain([stem], (f"{stem}-{i}" for i in count(2))) if n not in existing_names
    )


def _format_sense(
    pipeline: Pipeline, name: str, entries: Sequence[_SeedEntry], harvest: HarvestedExpressions
) -> Iterator[str]:
    first_use = entries[0].use
    origin = (
        f"like {first_use.sense.name}"
        if first_use.sense
        else "by a link; paraphrases from the corpus"
    )
    grade = first_use.sense.grade if first_use.sense else "worn"
    yield f"{name}: {first_use.expression.frame} ({grade}) # {origin}"
    for use, occurrences in entries:
        _, slot, noun = use.expression
        conditions = [
            Condition(slot, frozenset([noun])),
            *(use.rule.conditions[1:] if use.rule else ()),
        ]
        condition_text = "; ".join(f"{c.slot}: {' '.join(sorted(c.cues))}" for c in conditions)
        paraphrases = [
            str(paraphrase)
            for paraphrase in (
                use.rule.paraphrases if use.rule else _find_corpus_paraphrases(pipeline, use)
            )
            # `literalize check` rejects a paraphrase that the same file replaces.
            if (paraphrase._replace(adverb_before="", adverb_after=""), slot, noun) not in harvest
        ]
        paraphrase_text = ", ".join(paraphrases) or "none"
        yield f"  when {condition_text} -> {paraphrase_text} # uses: {occurrences.use_count}"
        yield from (
            f"    example: {_sanitize_example(example)}" for example in occurrences.examples
        )
    if first_use.sense:
        yield from _format_inherited_fields(first_use.sense)


def _format_inherited_fields(sense: Sense) -> Iterator[str]:
    if sense.kept_phrases:
        yield f"  keep: {', '.join(sense.kept_phrases)}"
    if sense.forms:
        yield f"  forms: {' '.join(sorted(sense.forms))}"


def _find_corpus_paraphrases(pipeline: Pipeline, use: MetaphorUse) -> list[Pattern]:
    frame, slot, noun = use.expression
    role = {"S": "agent", "X": "patient", "Y": "".join(frame.preposition)}[slot]
    attested = [
        frame._replace(verb=verb, tail=())
        for verb, _ in get_harvester(pipeline).ranker.rank_verbs(use.clause, ())
        if verb != "be" and pipeline.model.counts.get_pair_count(verb, role, noun)
    ]
    return attested[:MAX_CORPUS_PARAPHRASES]


def _sanitize_example(text: str) -> str:
    """Replace control characters, which could corrupt the seed file or the terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
