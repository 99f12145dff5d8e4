"""Edits under the default threshold, which are made only if the guard prefers them."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from literalize.analyze.units import TextUnit
from literalize.edits import Edit, Rewrite, apply_edits, group_edits
from literalize.literalizer import Literalizer
from literalize.score.edit_scorer import EditScorer

TENTATIVE_THRESHOLD = 0.8


def add_tentative_edits(rewrites: Sequence[Rewrite], literalizer: Literalizer) -> list[Rewrite]:
    """Extend the `literalizer`'s own `rewrites`, unless the user has set a threshold."""
    pipeline = literalizer.pipeline
    if literalizer.settings.threshold is not None or not isinstance(pipeline.scorer, EditScorer):
        return list(rewrites)
    scorer, analyzer = copy(pipeline.scorer), copy(pipeline.analyzer)
    scorer.threshold = min(TENTATIVE_THRESHOLD, scorer.threshold)
    analyzer.gate = analyzer.gate and analyzer.gate.copy_with_threshold(scorer.threshold)
    units = [TextUnit(rewrite.source) for rewrite in rewrites]
    results = replace(pipeline, analyzer=analyzer, scorer=scorer).rewrite(units)
    return [
        _merge_edits(rewrite, lowered.edits, pipeline.scorer.threshold)
        for rewrite, (lowered,) in zip(rewrites, results, strict=True)
    ]


def _merge_edits(rewrite: Rewrite, others: Sequence[Edit], threshold: float) -> Rewrite:
    spans = [(edits[0].start, edits[-1].end) for edits in group_edits(rewrite.edits)]
    added = [
        edit._replace(group=edit.group + len(spans))
        for edits in group_edits(others)
        if edits[0].score < threshold
        and not any(start < edits[-1].end and edits[0].start < end for start, end in spans)
        for edit in edits
    ]
    return apply_edits(rewrite.source, [*rewrite.edits, *added]) if added else rewrite
