"""Enumerate the edits that the filter could make, regardless of the threshold."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from literalize.analyze.clauses import Clause
from literalize.analyze.units import AnalyzedLine
from literalize.batching import iter_batches
from literalize.pipeline import Pipeline
from literalize.realize.line_context import LineContext
from literalize.realize.realizer import realize_paraphrase
from literalize.realize.words import UngrammaticalError
from literalize.score.proposals import ScoredCandidate
from literalize.segments import Replacement

type CandidateEdits = dict[tuple[Replacement, ...], ScoredCandidate]
"""One verb's possible edits, best first."""


def iter_candidate_edits(
    pipeline: Pipeline, texts: Sequence[str]
) -> Iterator[list[CandidateEdits]]:
    """Yield, for each of `texts`, the candidate edits of each verb that has any."""
    for batch in iter_batches(texts):
        for line in pipeline.analyzer.analyze_lines(batch):
            yield list(
                filter(
                    None, (_realize_candidates(pipeline, clause, line) for clause in line.clauses)
                )
            )


def _realize_candidates(pipeline: Pipeline, clause: Clause, line: AnalyzedLine) -> CandidateEdits:
    proposal, context = pipeline.propose_edits(clause), LineContext(line)
    if proposal.detection is None or not proposal.candidates:
        return {}
    binding = proposal.detection.binding
    if pipeline.realizer.get_protection_reason(clause, binding, context):
        return {}
    edits: CandidateEdits = {}
    for candidate in proposal.candidates:
        with suppress(UngrammaticalError):
            spans = realize_paraphrase(clause, binding, candidate.paraphrase, context)
            edits.setdefault(tuple(spans), candidate)
    return edits
