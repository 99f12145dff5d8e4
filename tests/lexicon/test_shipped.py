from pathlib import Path

import pytest

from literalize import Literalizer
from literalize.detect.sense_matcher import SenseMatcher
from literalize.lexicon import text_files
from literalize.lexicon.loading import get_shipped_seeds_path
from literalize.lexicon.parser import read_lexicon
from literalize.lexicon.validation import check_lexicon
from literalize.settings import Method

SENSE_NAMES = Path(__file__).parents[1] / "data" / "sense-names.txt"
# Each bound is two percentage points below the shipped model's rate, to allow for retraining.
MIN_MATCHED_RATE = 0.94
MIN_EDITED_RATE = 0.64


@pytest.fixture(scope="module")
def lexicon():
    return read_lexicon([get_shipped_seeds_path()])


@pytest.fixture(scope="module")
def morphology(literalizer):
    return literalizer.pipeline.model.morphology


@pytest.fixture(scope="module")
def shipped_literalizer():
    """Without the fixture's senses, which would bypass the scorer."""
    return Literalizer()


@pytest.fixture(scope="module")
def example_rewrites(shipped_literalizer, lexicon):
    return list(shipped_literalizer.stream(sense.examples[0] for sense in lexicon.senses))


def test_lexicon_is_valid_and_has_examples(lexicon, morphology):
    check_lexicon(lexicon, morphology)
    assert all(sense.examples for sense in lexicon.senses)


def test_every_released_sense_name_exists(lexicon):
    rows = map(str.split, SENSE_NAMES.read_text("utf-8").splitlines()[1:])
    released = {f"{verb}.{suffix}" for verb, *suffixes in rows for suffix in suffixes}
    assert len(released) >= 5131
    assert sorted(released - {sense.name for sense in lexicon.senses}) == []


def test_starter_seeds_are_valid(morphology):
    starter = read_lexicon([get_shipped_seeds_path(Method.PAPER)])
    check_lexicon(starter, morphology)
    assert len(starter.seeds) > 320


def test_every_paraphrase_verb_has_listed_inflections(lexicon, morphology):
    rules = (rule for sense in lexicon.senses for rule in sense.rules)
    verbs = {paraphrase.verb for rule in rules for paraphrase in rule.paraphrases}
    assert sorted(verb for verb in verbs if not morphology.is_verb(verb)) == []


def test_examples_match_their_own_sense(shipped_literalizer, lexicon):
    pipeline = shipped_literalizer.pipeline
    matcher = SenseMatcher(pipeline.model, lexicon)
    lines = pipeline.analyzer.analyze_lines([sense.examples[0] for sense in lexicon.senses])
    matched_count = 0
    for sense, line in zip(lexicon.senses, lines, strict=True):
        matches = (matcher.match_listed_noun(matcher.bind_frames(c)) for c in line.clauses)
        matched_count += any(match and match.sense is sense for match in matches)
    assert matched_count / len(lines) >= MIN_MATCHED_RATE


def test_examples_are_edited_with_their_own_sense(lexicon, example_rewrites):
    edited_count = sum(
        any(edit.metaphor.sense == sense.name for edit in rewrite.edits)
        for sense, rewrite in zip(lexicon.senses, example_rewrites, strict=True)
    )
    assert edited_count / len(example_rewrites) >= MIN_EDITED_RATE


def test_second_pass_edits_under_one_percent(shipped_literalizer, example_rewrites):
    edited = [rewrite.text for rewrite in example_rewrites if rewrite.edits]
    second_pass = shipped_literalizer.stream(edited)
    assert sum(bool(rewrite.edits) for rewrite in second_pass) < len(edited) / 100


def test_shipped_files_skip_encoding_detection(monkeypatch):
    monkeypatch.setattr(text_files, "read_text", lambda path: pytest.fail(f"detected {path}"))
    assert Literalizer(profile="mt").pipeline.lexicon.senses
