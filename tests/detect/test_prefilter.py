"""The prefilter skips analysis, and must not remove any edit."""

from pathlib import Path

import pytest

from literalize import Literalizer
from literalize.analyze.screening import Selection
from literalize.detect.prefilter import LexicalPrefilter
from literalize.lexicon.parser import read_lexicon

NEWS = Path(__file__).parents[2] / "labeled_data" / "sentences" / "news-dev.txt"
SENSES = """
fuel.cause: fuel X (worn)
  when X: anger -> cause X
brush.dismiss: brush aside X (vivid)
  when X: claim -> dismiss X
grapple.manage: grapple with Y (vivid)
  when Y: debt -> manage Y
sidestab.betray: sidestab X (vivid)
  when X: @person -> betray X
bust.arrest: bust X (vivid)
  when X: @person -> arrest X
drown.none: drown in Y (vivid)
  when Y: debt -> none
"""


def select_all_words(sentence):
    forms = sentence.lower().split()
    return forms, Selection(range(len(forms)), range(len(forms)))


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("it fuels anger", [1]),
        ("it fuelled anger", [1]),
        ("he sidestabbed me", [1]),
        ("they busted him", [1]),
        ("the fuel ran out", []),
        ("he brushed the old claim aside", [1]),
        ("he brushed his teeth", []),
        ("they grapple daily with debt", [1]),
        ("they grapple for hours on end with debt", []),
        ("they drown in debt", []),
    ],
)
def test_verb_passes_only_with_fixed_words_of_a_frame(literalizer, tmp_path, sentence, expected):
    (tmp_path / "seeds.txt").write_text(SENSES)
    senses = read_lexicon([tmp_path / "seeds.txt"]).senses
    prefilter = LexicalPrefilter(senses, literalizer.pipeline.model.morphology, lambda forms: [])
    assert prefilter(*select_all_words(sentence)) == expected


def test_prefilter_does_not_change_edits(literalizer):
    lines = NEWS.read_text("utf-8").replace("[", "").replace("]", "").splitlines()[::5]
    pipeline = literalizer.pipeline
    assert pipeline.analyzer.prefilter is not None

    def find_replacements(all_verbs):
        analyzed = pipeline.analyzer.analyze_lines(lines, all_verbs)
        return [[d.replacements for d in pipeline.decide_verbs(a) if d.chosen] for a in analyzed]

    expected = find_replacements(all_verbs=True)
    assert sum(map(bool, expected)) > 100
    assert find_replacements(all_verbs=False) == expected


def test_detect_only_bypasses_prefilter():
    detector, sentence = Literalizer(detect_only=True), "The report addresses the problem."
    assert not detector.pipeline.analyzer.prefilter(*select_all_words(sentence))
    assert [metaphor.verb for metaphor in detector.rewrite(sentence).metaphors] == ["address"]


def test_seed_phrase_disables_prefilter(tmp_path):
    (tmp_path / "seeds.txt").write_text("stir excitement (V-O)\n")
    assert Literalizer(seeds=tmp_path / "seeds.txt").pipeline.analyzer.prefilter is None
