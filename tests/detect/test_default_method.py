"""The shipped model, lexicon and scorer, on sentences with known expected outputs."""

from collections import Counter
from pathlib import Path
from statistics import median

import pytest

from literalize import Literalizer
from literalize.detect.sense_matcher import SenseMatcher

CASES_DIRECTORY = Path(__file__).parents[1] / "data" / "cases"


def read_cases(filename):
    """Return the tab-separated fields of each line, skipping comments and blank lines."""
    lines = (CASES_DIRECTORY / filename).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


EDITED_CASES = read_cases("edited.tsv")
UNCHANGED_SOURCES = [source for (source,) in read_cases("unchanged.txt")]
KNOWN_FAILURES = read_cases("known-failures.tsv")
ALL_SOURCES = UNCHANGED_SOURCES + [source for source, _ in EDITED_CASES + KNOWN_FAILURES]


@pytest.fixture(scope="module")
def rewrites():
    """Map each source to its rewrite with the default settings, batched for speed."""
    return dict(zip(ALL_SOURCES, Literalizer().stream(ALL_SOURCES), strict=True))


def collect_edits(rewrites):
    """Return the set of (rewrite index, start offset, replacement) of all edits in `rewrites`."""
    return {
        (index, edit.start, edit.replacement)
        for index, rewrite in enumerate(rewrites)
        for edit in rewrite.edits
    }


def test_case_count_is_at_least_300():
    assert len(EDITED_CASES) + len(UNCHANGED_SOURCES) >= 300


def test_at_least_half_of_cases_are_unchanged():
    assert 2 * len(UNCHANGED_SOURCES) >= len(ALL_SOURCES)


def test_case_sources_are_unique():
    assert [source for source, count in Counter(ALL_SOURCES).items() if count > 1] == []


@pytest.mark.parametrize(("source", "expected"), EDITED_CASES)
def test_metaphor_is_replaced(rewrites, source, expected):
    assert rewrites[source].text == expected


@pytest.mark.parametrize("source", UNCHANGED_SOURCES)
def test_literal_sentence_is_unchanged(rewrites, source):
    assert rewrites[source].text == source


@pytest.mark.xfail(
    reason="known failure; once it passes, move it to edited.tsv or unchanged.txt",
    raises=AssertionError,
    strict=True,
)
@pytest.mark.parametrize(("source", "expected"), KNOWN_FAILURES)
def test_known_failure_has_expected_output(rewrites, source, expected):
    assert rewrites[source].text == expected


def test_higher_threshold_only_removes_edits(rewrites):
    sources = [source for source, _ in EDITED_CASES]
    default_rewrites = [rewrites[source] for source in sources]
    median_score = median(edit.score for rewrite in default_rewrites for edit in rewrite.edits)
    high_threshold_edits = collect_edits(Literalizer(threshold=median_score).stream(sources))
    assert high_threshold_edits
    assert high_threshold_edits < collect_edits(default_rewrites)


def test_sense_generalizes_to_similar_nouns_but_not_literal_nouns(tmp_path):
    (tmp_path / "seeds.txt").write_text(
        "braise.cause: braise X (worn)\nwhen X: anger resentment -> cause X\nliteral X: @food\n"
    )
    pipeline = Literalizer(seeds=tmp_path / "seeds.txt", threshold=0).pipeline
    matcher = SenseMatcher(pipeline.model, pipeline.lexicon)
    analyses = pipeline.analyzer.analyze_lines(
        [f"They have braised the {noun}." for noun in ("indignation", "beef")]
    )
    matches = [
        matcher.match_by_similarity(matcher.bind_frames(analysis.clauses[0]))
        for analysis in analyses
    ]
    assert [match and match.sense.name for match in matches] == ["braise.cause", None]


def test_detect_only_reports_metaphors_that_have_no_paraphrase(tmp_path):
    (tmp_path / "seeds.txt").write_text("drown.none: drown in Y (vivid)\nwhen Y: debt -> none\n")
    source = "The firm is drowning in debt, so she ate the bread."
    rewrite = Literalizer(seeds=tmp_path / "seeds.txt", detect_only=True).rewrite(source)
    assert (rewrite.text, rewrite.edits) == (source, ())
    assert [
        (metaphor.verb, metaphor.sense, metaphor.grade, metaphor.paraphrase)
        for metaphor in rewrite.metaphors
    ] == [("drown", "drown.none", "vivid", None)]


def test_sense_can_be_disabled_in_fiction(tmp_path):
    (tmp_path / "seeds.txt").write_text(
        "braise.punish: braise X (vivid)\nwhen X: * -> punish X\nforms: -fiction\n"
    )
    rewrite = Literalizer(seeds=tmp_path / "seeds.txt").rewrite
    assert rewrite("The federal regulator has braised the company over its tax policy.").edits
    assert not rewrite("She sighed, stared at him and whispered that she had braised it.").edits
