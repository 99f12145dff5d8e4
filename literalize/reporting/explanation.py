"""The report of `literalize explain`: why each verb of a line was or was not edited."""

from collections.abc import Iterator

from literalize.analyze.clauses import Clause, Role
from literalize.analyze.icu_variants import split_blocks
from literalize.analyze.units import TextUnit
from literalize.pipeline import Pipeline
from literalize.realize.icu_edits import list_texts
from literalize.realize.realizer import VerbDecision
from literalize.score.association import AssociationScorer
from literalize.score.proposals import ScoredCandidate

_MAX_SHOWN_PARAPHRASES = 6
_PAPER_FEATURES = ("log likelihood", "association")


def explain_line(pipeline: Pipeline, text: str) -> Iterator[str]:
    """Yield the lines of the report. `text` contains no line feed."""
    ((rewrite,),) = pipeline.rewrite([TextUnit(text)])
    yield f"in:  {text}"
    yield f"out: {rewrite.text}"
    for variant in list_texts(split_blocks(text)):
        if variant != text:
            yield f"\nvariant: {variant}"
        yield from _explain_verbs(pipeline, variant)


def _explain_verbs(pipeline: Pipeline, text: str) -> Iterator[str]:
    (line,) = pipeline.analyzer.analyze_lines([text])
    if not (decisions := pipeline.decide_verbs(line)):
        yield f"\nskipped: {line.skipped}" if line.skipped else "\nno verb found"
        return
    for decision in decisions:
        clause = decision.proposal.clause
        detection, word = decision.proposal.detection, clause.sentence.words[clause.position]
        is_idiom = detection and detection.idiom_match
        yield f"\n{word}: " + (
            f"{detection.headword}, idiom"
            if detection and is_idiom
            else f"{clause.verb}, {clause.form}"
        )
        rows = _iter_rows(pipeline, decision)
        yield from (f"  {label:<12} {value}" for label, value in rows if value)


def _iter_rows(pipeline: Pipeline, decision: VerbDecision) -> Iterator[tuple[str, str]]:
    model, proposal, chosen = pipeline.model, decision.proposal, decision.chosen
    clause = proposal.clause
    slots = dict.fromkeys(noun.slot for noun in clause.nouns)
    strengths = [
        f"{slot} {model.preferences.get_strength(clause.verb, slot):.2f}" for slot in slots
    ]
    if clause.has_verb:
        yield "frame", clause.frame
        yield "arguments", ", ".join(_format_arguments(clause)) or "none"
        yield "context", f"metaphoricity {clause.metaphoricity:.2f}"
    if strengths:
        is_paper_method = isinstance(pipeline.scorer, AssociationScorer)
        threshold = model.paper_sps_threshold if is_paper_method else model.sps_threshold
        yield "SPS", f"{', '.join(strengths)} (threshold {threshold})"
    if detection := proposal.detection:
        yield "seed", detection.name + (f" ({detection.grade})" if detection.grade else "")
        yield "matched by", detection.explanation
    for rank, candidate in enumerate(proposal.candidates[:_MAX_SHOWN_PARAPHRASES]):
        yield "" if rank else "paraphrases", _format_candidate(candidate)
    if chosen is None:
        yield "not edited", decision.rejection_reason
        return
    yield "edited", f"to '{chosen.paraphrase.words}' (threshold {pipeline.scorer.threshold})"
    if not (detection and detection.idiom_match):
        yield "WordNet", model.wordnet.find_nearest_sense(chosen.paraphrase.verb, clause.verb) or ""


def _format_arguments(clause: Clause) -> Iterator[str]:
    for argument in clause.arguments:
        if argument.role is not Role.CONJUNCT:
            word = clause.sentence.words[argument.position]
            word_class = f" ({argument.head})" if argument.head.startswith("@") else ""
            yield f"{argument.slot}: {word}{word_class}"


def _format_candidate(candidate: ScoredCandidate) -> str:
    details: list[str] = [candidate.source]
    if _PAPER_FEATURES[0] in candidate.features:
        details += [f"{name} {candidate.features[name]:.3f}" for name in _PAPER_FEATURES]
    return f"{candidate.score:.2f} {candidate.paraphrase} ({', '.join(details)})"
