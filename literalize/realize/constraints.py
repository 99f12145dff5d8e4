"""Apply a file format's constraints to the edits, and build each segment's rewrite."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate

from literalize.analyze.units import TextUnit
from literalize.edits import Dropped, Edit, Rewrite, apply_edits, group_edits
from literalize.realize.results import LineResult, join_results
from literalize.realize.segment_editor import DroppedError, SegmentEditor, replace_span
from literalize.segments import Replacement, Segment, map_to_copy


def build_rewrites(unit: TextUnit, line_results: Iterable[LineResult]) -> list[Rewrite]:
    """Return a rewrite for each segment. The edits of one group are kept or dropped together."""
    result = join_results(line_results)
    if not result.edits and not result.metaphors:
        parts = (unit,) if unit.segments is None else unit.segments
        return [Rewrite(each.text, each.text, (), (), result.skipped) for each in parts]
    if unit.segments is None:
        return [apply_edits(unit.text, result.edits, result.metaphors, result.skipped)]
    offsets = list(accumulate((len(each.text) + 1 for each in unit.segments), initial=0))
    editors = [SegmentEditor(segment, unit.max_line_length) for segment in unit.segments]
    for metaphor in result.metaphors:
        index = bisect_right(offsets, metaphor.start) - 1
        editors[index].add_metaphor(metaphor.shift(-offsets[index]))
    for group in group_edits(result.edits):
        index = bisect_right(offsets, group[0].metaphor.start) - 1
        try:
            _add_group(editors, index, [edit.shift(-offsets[index]) for edit in group])
        except DroppedError as error:
            editors[index].dropped.append(error.reason)
    return [editor.build_rewrite(result.skipped) for editor in editors]


def _add_group(editors: Sequence[SegmentEditor], index: int, group: list[Edit]) -> None:
    """Add `group` to `editors[index]` and to each later segment that repeats it, or to none."""
    groups = [editors[index].fit_group(group)]
    for previous, editor in zip(editors[index:], editors[index + 1 :], strict=False):
        if not (group := _repeat_group(previous.segment, editor.segment, groups[-1])):
            break
        editor.check_group(group)
        groups.append(group)
    for editor, fitted in zip(editors[index:], groups, strict=False):
        editor.add_group(fitted)


def _repeat_group(previous: Segment, segment: Segment, group: Iterable[Edit]) -> list[Edit]:
    """Return the edits of `previous` that `segment` repeats, with offsets in `segment`."""
    if segment.overlap is None:
        return []
    start, end, previous_start = segment.overlap

    def map_replacement(first: int, last: int, text: str) -> Replacement | None:
        replacement = Replacement(first - previous_start, last - previous_start, text)
        copy = segment.text[start:end]
        if first < previous_start or not (
            mapped := map_to_copy(previous.text[previous_start:], copy, replacement)
        ):
            return None
        return Replacement(mapped.start + start, mapped.end + start, text)

    repeated = []
    for edit in (edit for edit in group if edit.end > previous_start):
        span = map_replacement(edit.start, edit.end, edit.replacement)
        verb = map_replacement(edit.metaphor.start, edit.metaphor.end, edit.metaphor.verb)
        if span is None or verb is None:
            raise DroppedError(Dropped.CROSSES_SEGMENTS)
        metaphor = edit.metaphor._replace(start=verb.start, end=verb.end)
        repeated.append(replace_span(edit, segment.text, span)._replace(metaphor=metaphor))
    return repeated
