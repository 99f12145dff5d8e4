"""Edit ICU messages: process each variant, and keep the edits on which the variants agree.

In `{g, select, female {She} other {They}} fell through the cracks`, one variant needs "was" and
the other "were", so the shared words stay.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from literalize.analyze.icu_syntax import has_argument
from literalize.analyze.icu_variants import Block, Variant, split_blocks
from literalize.analyze.units import TextUnit
from literalize.edits import Edit, Metaphor, Skipped, group_edits
from literalize.realize.rejections import Rejections
from literalize.realize.results import LineResult, join_results
from literalize.segments import Replacement, Segment, Span, locate_replacement

type UnitResults = Iterator[Iterable[LineResult]]
"""The results of each unit's lines, which must be consumed before the next unit's."""

_SYNTAX_CHARACTER = re.compile(r"[{}#]|'$")


@dataclass(frozen=True)
class MessageExpander:
    process_units: Callable[[Sequence[TextUnit]], UnitResults]
    # These refer to the message as it is written, so a variant alone would not match them.
    rejections: Rejections
    protected_patterns: Sequence[re.Pattern[str]]

    def process(self, units: Sequence[TextUnit]) -> UnitResults:
        """Like `process_units`, but one result may cover several lines."""
        if not any(has_argument(unit.text) for unit in units):
            return self.process_units(units)
        blocks_by_unit = [
            [*split_blocks(unit.text)] if has_argument(unit.text) and not unit.trees else []
            for unit in units
        ]
        expanded = []
        for unit, blocks in zip(units, blocks_by_unit, strict=True):
            expanded += [unit._replace(text=t) for t in list_texts(blocks)] if blocks else [unit]
        results = self.process_units(expanded)
        return (
            [self._merge_results(each, results) for each in blocks] or next(results)
            for blocks in blocks_by_unit
        )

    def _merge_results(self, block: Block, results: UnitResults) -> LineResult:
        if block.variants is None:
            return join_results(next(results))
        variant_results = [(each, join_results(next(results))) for each in block.variants]
        reasons = [result.skipped for _, result in variant_results]
        if all(reasons):
            return LineResult(len(block.text), skipped=next(iter(reasons), Skipped.TOO_LONG))
        metaphors = {
            located.start: located
            for variant, result in variant_results
            for metaphor in result.metaphors
            if (located := _locate_metaphor(variant, metaphor))
        }
        groups = self._filter_groups(block.text, _find_agreed_groups(variant_results))
        edits = [edit._replace(group=index) for index, group in enumerate(groups) for edit in group]
        return LineResult(len(block.text), edits, [metaphors[key] for key in sorted(metaphors)])

    def _filter_groups(self, text: str, groups: Iterable[list[Edit]]) -> Iterator[list[Edit]]:
        protected = [
            m.span() for pattern in self.protected_patterns for m in pattern.finditer(text)
        ]
        for group in sorted(groups, key=lambda group: group[0].start):
            verb = group[0].metaphor
            if not _overlaps(group, protected) and not self.rejections.is_rejected(
                text, verb.start, verb.end
            ):
                yield group


def list_texts(blocks: Iterable[Block]) -> list[str]:
    """Return the texts that are analyzed for `blocks`."""
    return [
        each.text
        for block in blocks
        for each in ([block] if block.variants is None else block.variants)
    ]


def _find_agreed_groups(results: Sequence[tuple[Variant, LineResult]]) -> Iterator[list[Edit]]:
    """Yield each group that was chosen in every variant that contains any of its words."""
    groups: dict[tuple[Replacement, ...], list[Edit]] = {}
    variant_indices = defaultdict(set)
    for index, (variant, result) in enumerate(results):
        for group in group_edits(result.edits):
            located = [each for edit in group if (each := _locate_edit(variant, edit))]
            if len(located) == len(group):
                key = tuple(Replacement(e.start, e.end, e.replacement) for e in located)
                groups.setdefault(key, located)
                variant_indices[key].add(index)
    for key, group in groups.items():
        if not any(
            _contains_edit(variant, edit)
            for index, (variant, _) in enumerate(results)
            if index not in variant_indices[key]
            for edit in group
        ):
            yield group


def _contains_edit(variant: Variant, edit: Edit) -> bool:
    index = bisect_right(variant.runs, edit.start, key=lambda run: run.raw_start) - 1
    start, end, raw_start = variant.runs[index]
    return edit.end <= raw_start + end - start


def _overlaps(edits: Iterable[Edit], spans: Sequence[Span]) -> bool:
    return any(edit.start < end and start < edit.end for edit in edits for start, end in spans)


def _locate_edit(variant: Variant, edit: Edit) -> Edit | None:
    span = _locate_span(variant, Replacement(edit.start, edit.end, edit.replacement))
    metaphor = _locate_metaphor(variant, edit.metaphor)
    if not span or not metaphor or _SYNTAX_CHARACTER.search(edit.replacement):
        return None
    return edit._replace(start=span.start, end=span.end, metaphor=metaphor)


def _locate_metaphor(variant: Variant, metaphor: Metaphor) -> Metaphor | None:
    span = _locate_span(variant, Replacement(metaphor.start, metaphor.end, metaphor.verb))
    return metaphor.shift(span.start - metaphor.start) if span else None


def _locate_span(variant: Variant, replacement: Replacement) -> Replacement | None:
    located = locate_replacement(Segment(0, variant.text, variant.runs), replacement)
    return located[0] if located else None
