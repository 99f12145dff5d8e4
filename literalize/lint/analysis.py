"""Run the pipeline for `lint`, which also needs the rewrites that the filter cannot make."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from literalize.analyze.units import AnalyzedLine, TextUnit
from literalize.batching import iter_batches
from literalize.edits import Edit, Metaphor, Rewrite, group_edits
from literalize.pipeline import Pipeline
from literalize.realize.protection import find_protection_reason
from literalize.realize.realizer import VerbDecision
from literalize.realize.undecodable_bytes import rewrite_decoded
from literalize.segments import Segment

MIN_UNLISTED_METAPHORICITY = 0.9
MAX_UNLISTED_FREQUENCY = 1e-4
"""For a verb without a sense, among the corpus's verbs. No writer can avoid "make" or "show"."""


class FigurativeUse(NamedTuple):
    metaphor: Metaphor
    edits: Sequence[Edit] = ()
    is_writable: bool = False


class SegmentAnalysis(NamedTuple):
    rewrite: Rewrite
    uses: list[FigurativeUse]


class _DetectionPipeline(Pipeline):
    """Omits the words that a writer must not or will not change, such as titles and kept terms."""

    def decide_batch(self, lines: Sequence[AnalyzedLine]) -> list[list[VerbDecision]]:
        return [[*filter(self._is_reportable, each)] for each in super().decide_batch(lines)]

    def _is_reportable(self, decision: VerbDecision) -> bool:
        clause, detection = decision.proposal.clause, decision.proposal.detection
        realizer, context = self.realizer, decision.context
        counts = self.model.counts
        is_rare = counts.frequencies.get(clause.lemma, 0) < MAX_UNLISTED_FREQUENCY * counts.total
        if not (detection or (is_rare and clause.metaphoricity >= MIN_UNLISTED_METAPHORICITY)):
            return False
        allowed_names = realizer.allowed_names
        if detection and allowed_names is not None and detection.name not in allowed_names:
            return False
        positions = [clause.position, *(detection.binding.tail if detection else ())]
        return not (
            find_protection_reason(clause, positions, context, realizer.kept_terms, True)
            or realizer.rejections.is_rejected(
                context.text, *clause.sentence.get_span(clause.position)
            )
        )


def analyze_units(
    pipeline: Pipeline, units: Sequence[TextUnit], includes_unfixable: bool
) -> Iterator[list[SegmentAnalysis]]:
    """Yield the analyses of each unit's segments."""
    for batch in iter_batches(units, get_length=lambda unit: len(unit.text)):
        yield from _analyze_batch(pipeline, batch, includes_unfixable)


def _analyze_batch(
    pipeline: Pipeline, units: Sequence[TextUnit], includes_unfixable: bool
) -> list[list[SegmentAnalysis]]:
    results = [
        [SegmentAnalysis(rewrite, _list_uses(rewrite, is_writable=True)) for rewrite in rewrites]
        for rewrites in rewrite_decoded(pipeline.rewrite, units)
    ]
    # A writer can make a change that crosses markup or exceeds a length limit.
    indices = [
        i for i, result in enumerate(results) if any(each.rewrite.dropped for each in result)
    ]
    unconstrained = rewrite_decoded(
        pipeline.rewrite, [_remove_constraints(units[i]) for i in indices]
    )
    for index, rewrites in zip(indices, unconstrained, strict=True):
        _add_uses(results[index], rewrites)
    if includes_unfixable:
        stages = {each.name: getattr(pipeline, each.name) for each in fields(pipeline)}
        detector = replace(_DetectionPipeline(**stages), detect_only=True)
        detections = rewrite_decoded(detector.rewrite, units)
        for result, rewrites in zip(results, detections, strict=True):
            _add_uses(result, rewrites)
    return results


def _remove_constraints(unit: TextUnit) -> TextUnit:
    segments = [Segment(s.line, s.text, protected=s.protected) for s in unit.segments or ()]
    return unit._replace(segments=segments, max_line_length=None)


def _list_uses(rewrite: Rewrite, is_writable: bool) -> list[FigurativeUse]:
    if not rewrite.edits:
        return list(map(FigurativeUse, rewrite.metaphors))
    return [FigurativeUse(g[0].metaphor, g, is_writable) for g in group_edits(rewrite.edits)]


def _add_uses(analyses: Sequence[SegmentAnalysis], rewrites: Sequence[Rewrite]) -> None:
    """Add the uses at words that no earlier use covers."""
    for (_, uses), rewrite in zip(analyses, rewrites, strict=True):
        covered_offsets = {use.metaphor.start for use in uses}
        covered_offsets.update(*(range(e.start, e.end) for use in uses for e in use.edits))
        new_uses = _list_uses(rewrite, is_writable=False)
        uses += [use for use in new_uses if use.metaphor.start not in covered_offsets]
