"""Convert a line's decisions to the public `Edit` and `Metaphor` values."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from literalize.analyze.units import AnalyzedLine
from literalize.edits import Edit, Metaphor, Skipped
from literalize.model.loader import Model
from literalize.realize.realizer import VerbDecision

MAX_RUNNERS_UP = 3


class LineResult(NamedTuple):
    """Edits that are not applied yet, so their output offsets are unset."""

    length: int
    edits: Sequence[Edit] = ()
    metaphors: Sequence[Metaphor] = ()
    """Set only under `detect_only`; otherwise the edits hold the metaphors."""
    skipped: Skipped | None = None


def collect_edits(
    line: AnalyzedLine, decisions: Iterable[VerbDecision], model: Model
) -> LineResult:
    edits: list[Edit] = []
    for decision in decisions:
        if decision.chosen:
            group = edits[-1].group + 1 if edits else 0
            metaphor, score = _build_metaphor(decision, model), round(decision.chosen.score, 3)
            edits += [
                Edit(start, end, 0, 0, line.text[start:end], text, score, group, metaphor)
                for start, end, text in decision.replacements
            ]
    return LineResult(len(line.text), edits)


def collect_metaphors(
    line: AnalyzedLine, decisions: Iterable[VerbDecision], model: Model
) -> LineResult:
    return LineResult(len(line.text), (), [_build_metaphor(each, model) for each in decisions])


def _build_metaphor(decision: VerbDecision, model: Model) -> Metaphor:
    proposal, context, chosen = decision.proposal, decision.context, decision.chosen
    clause, detection = proposal.clause, proposal.detection
    sentence = clause.sentence
    argument = detection.argument if detection else None
    runners_up = [each for each in proposal.candidates if each is not chosen][:MAX_RUNNERS_UP]
    wordnet_sense = None
    if chosen and chosen.source == "corpus":
        wordnet_sense = model.wordnet.find_nearest_sense(chosen.paraphrase.verb, clause.verb)
    return Metaphor(
        *sentence.get_span(clause.position),
        verb=detection.headword if detection else clause.verb,
        metaphoricity=round(clause.metaphoricity, 3),
        sense=detection.name if detection else None,
        grade=detection.grade if detection else None,
        argument=context.text[slice(*sentence.get_span(argument.position))] if argument else None,
        role=argument.slot if argument else None,
        in_quotation=context.quotations[sentence.start_index + clause.position] is not None,
        paraphrase=chosen.paraphrase.words if chosen else None,
        wordnet_sense=wordnet_sense,
        runners_up=tuple((c.paraphrase.words, round(c.score, 3)) for c in runners_up),
    )


def join_results(results: Iterable[LineResult]) -> LineResult:
    """Join consecutive lines, so that offsets and groups count through the whole text."""
    first, *others = results
    if not others:
        return first
    edits: list[Edit] = []
    metaphors: list[Metaphor] = []
    offset = 0
    for result in (first, *others):
        group_offset = edits[-1].group + 1 if edits else 0
        edits += [e.shift(offset)._replace(group=e.group + group_offset) for e in result.edits]
        metaphors += [metaphor.shift(offset) for metaphor in result.metaphors]
        offset += result.length + 1
    skipped = min(filter(None, (result.skipped for result in (first, *others))), default=None)
    return LineResult(offset - 1, edits, metaphors, skipped)
