"""The data of the review page: each finding of a run, with the wordings that could replace it.

Records store runners-up uninflected, so their lines are analyzed again. The page then saves the
exact replacements that it shows.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from literalize.analyze.clauses import INFLECTIONS, Role
from literalize.analyze.units import TextUnit
from literalize.edits import Edit, Metaphor, Rewrite, group_edits
from literalize.evaluation.excerpts import expand_to_sentences, find_sentence_offsets
from literalize.io.encodings import decode_escaped_bytes
from literalize.lexicon.idioms import ElementType
from literalize.lexicon.schema import Pattern
from literalize.paraphrase.candidates import Paraphraser
from literalize.pipeline import Pipeline
from literalize.realize.inflection import inflect_verb
from literalize.realize.realizer import VerbDecision, realize_detection
from literalize.realize.rejections import build_context_fields
from literalize.realize.words import UngrammaticalError
from literalize.score.proposals import Proposal
from literalize.segments import Replacement, Span

MAX_OPTIONS = 5


class Option(NamedTuple):
    replacements: Sequence[Replacement]
    score: float | None
    """`None` for a paraphrase that the filter did not consider here."""


class Finding(NamedTuple):
    line: int
    source: str
    metaphor: Metaphor
    edits: Sequence[Edit]
    """Empty in a `--detect-only` run."""
    decision: VerbDecision | None
    """From the second analysis; `None` if that does not find the verb."""
    offset: int
    """Where the decision's line starts in `source`."""

    @property
    def is_reproduced(self) -> bool:
        """Whether the second analysis detects the recorded sense."""
        return self.metaphor.sense in (None, _get_sense(self.decision))


def iter_findings(
    pipeline: Pipeline, lines: Sequence[tuple[int, Rewrite]], on_unreproduced: Callable[[int], None]
) -> Iterator[Finding]:
    """`on_unreproduced` gets the line number of each finding that loses its runners-up."""
    lines = [(n, r._replace(source=decode_escaped_bytes(r.source))) for n, r in lines]
    # The lines of a paragraph or subtitle are analyzed together, and a cell's separately.
    texts = [dict.fromkeys((r.source.replace("\n", " "), r.source)) for _, r in lines]
    units = [TextUnit(text) for variants in texts for text in variants]
    analyzed = pipeline.analyzer.analyze_units(units, all_verbs=True)
    for (line_number, rewrite), variants in zip(lines, texts, strict=True):
        decisions: dict[int, list[tuple[VerbDecision, int]]] = {}
        for text in variants:
            offset = 0
            for line in islice(analyzed, TextUnit(text).line_count):
                for decision in pipeline.decide_verbs(line) if line.is_tagged else ():
                    clause = decision.proposal.clause
                    start = offset + clause.sentence.get_span(clause.position)[0]
                    decisions.setdefault(start, []).append((decision, offset))
                offset += len(line.text) + 1
        edits = {group[0].metaphor: group for group in group_edits(rewrite.edits)}
        for metaphor in rewrite.metaphors:
            candidates = decisions.get(metaphor.start, [])
            matching = [each for each in candidates if _get_sense(each[0]) == metaphor.sense]
            match = next(iter(matching + candidates), (None, 0))
            finding = Finding(
                line_number, rewrite.source, metaphor, edits.get(metaphor, ()), *match
            )
            if not finding.is_reproduced:
                on_unreproduced(line_number)
            yield finding


def _get_sense(decision: VerbDecision | None) -> str | None:
    detection = decision and decision.proposal.detection
    return detection.name if detection else None


def serialize_findings(findings: Iterable[Finding], paraphraser: Paraphraser) -> dict[str, Any]:
    """Offsets count code points from the start of a context, which findings share."""
    contexts: dict[str, int] = {}
    serialized = []
    source, sentence_offsets = "", [0]
    for finding in findings:
        if finding.source is not source:
            source, sentence_offsets = finding.source, find_sentence_offsets(finding.source)
        options = _list_options(finding, paraphraser)
        serialized.append(_serialize_finding(finding, options, sentence_offsets, contexts))
    return {"contexts": list(contexts), "findings": serialized}


def _serialize_finding(
    finding: Finding,
    options: Sequence[Option],
    sentence_offsets: Sequence[int],
    contexts: dict[str, int],
) -> dict[str, Any]:
    source, metaphor = finding.source, finding.metaphor
    phrase = _find_phrase_spans(finding)
    spans = [*phrase, *((start, end) for each in options for start, end, _ in each.replacements)]
    first, last = expand_to_sentences(sentence_offsets, (min(spans)[0], max(e for _, e in spans)))
    last = first + len(source[first:last].rstrip())
    fields = build_context_fields(source, (metaphor.start, metaphor.end), [(first, last)])
    context, base = "".join(fields.values()), metaphor.start - len(fields["before"])
    return {
        "line": finding.line,
        "headword": metaphor.verb,
        "sense": metaphor.sense,
        "score": finding.edits[0].score if finding.edits else metaphor.metaphoricity,
        "isEdited": bool(finding.edits),
        "context": contexts.setdefault(context, len(contexts)),
        "sentence": [first - base, last - base],
        "verb": [metaphor.start - base, metaphor.end - base],
        "phrase": [[start - base, end - base] for start, end in phrase],
        "options": [
            {"spans": [[s - base, e - base, text] for s, e, text in each], "score": score}
            for each, score in options
        ],
        **_describe_inflection(finding.decision),
    }


def _list_options(finding: Finding, paraphraser: Paraphraser) -> list[Option]:
    """Return the run's own edit, then the other paraphrases that fit the sentence."""
    options: dict[tuple[Replacement, ...], float | None] = {}
    if edits := finding.edits:
        options[tuple(Replacement(e.start, e.end, e.replacement) for e in edits)] = edits[0].score
    decision, offset = finding.decision, finding.offset
    if decision and (detection := decision.proposal.detection) and finding.is_reproduced:
        for paraphrase, score in _iter_paraphrases(decision.proposal, paraphraser):
            if edits and paraphrase.words == finding.metaphor.paraphrase:
                continue
            with suppress(UngrammaticalError):
                spans = realize_detection(detection, paraphrase, decision.context)
                shifted = tuple(Replacement(s + offset, e + offset, text) for s, e, text in spans)
                if shifted:
                    options.setdefault(shifted, score)
            if len(options) == MAX_OPTIONS:
                break
    return [Option(*each) for each in options.items()]


def _iter_paraphrases(
    proposal: Proposal, paraphraser: Paraphraser
) -> Iterator[tuple[Pattern, float | None]]:
    """The filter scores only what could win, so add the sense's other rules and the corpus."""
    yield from ((each.paraphrase, each.score) for each in proposal.candidates)
    if (detection := proposal.detection) and detection.sense_match:
        for rule in detection.sense_match.sense.rules:
            yield from ((paraphrase, None) for paraphrase in rule.paraphrases)
        for candidate in paraphraser.paraphrase(detection).from_corpus:
            yield candidate.paraphrase, None


def _find_phrase_spans(finding: Finding) -> list[Span]:
    """Return the runs of words that a typed wording replaces."""
    if not (finding.decision and finding.is_reproduced):
        spans = [(edit.start, edit.end) for edit in finding.edits]
        return spans or [(finding.metaphor.start, finding.metaphor.end)]
    sentence = finding.decision.proposal.clause.sentence
    spans = []
    for position in sorted(_get_phrase_positions(finding.decision)):
        start, end = sentence.get_span(position)
        if spans and finding.decision.context.text[spans[-1][1] : start] in ("", " "):
            start = spans.pop()[0]
        spans.append((start, end))
    return [(start + finding.offset, end + finding.offset) for start, end in spans]


def _get_phrase_positions(decision: VerbDecision) -> set[int]:
    clause, detection = decision.proposal.clause, decision.proposal.detection
    if detection is None:
        return {clause.position, *(each.position for each in clause.get_arguments(Role.PARTICLE))}
    if match := detection.idiom_match:
        return set(match.positions).difference(match.find_span(ElementType.OBJECT) or ())
    return {clause.position, *detection.binding.tail, *detection.binding.preposition}


def _describe_inflection(decision: VerbDecision | None) -> Mapping[str, Any]:
    """Return the verb's index into `Morphology.get_forms`, and the form that *be* would take."""
    if decision is None or not (clause := decision.proposal.clause).has_verb:
        return {}
    fields: dict[str, Any] = {"inflection": INFLECTIONS[clause.form]}
    with suppress(UngrammaticalError):
        if len(words := inflect_verb(clause, "be", "")) == 1:
            fields["be"] = words[clause.position][0]
    return fields
