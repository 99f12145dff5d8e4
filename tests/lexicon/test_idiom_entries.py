"""`literalize check` on idiom entries, and on senses that can never apply."""

import pytest

from literalize.detect.reachability import check_reachability
from literalize.lexicon.loading import read_shipped_lexicon


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("idiom: red tape\n", "1: cannot read 'idiom: red tape'"),
        ("idiom: red tape (noun)\n", "1: the idiom 'red tape' needs at least one 'use' line"),
        (
            "idiom: a b (noun)\n use: a b\n",
            "2: a 'use' line needs a pattern, '->' and a paraphrase",
        ),
        ("idiom: a b (be)\n use: a b -> c\n", "must start with 'be'"),
        ("idiom: a b (verb)\n use: let X down -> fail\n", "X or X's may occur once"),
        ("idiom: a b (verb)\n use: take a (ADJ) toll -> harm\n", "the paraphrase must keep (ADJ)"),
        ("idiom: a b (verb)\n use: eye up Y -> assess\n", "the paraphrase must end in Y"),
        ("idiom: a b (verb)\n use: spilled it -> tell\n", "'spilled' must be a verb's base form"),
        ("idiom: a b (noun)\n use: a b -> c\n literal: often\n", "not 'often'"),
        (
            "idiom: a b (verb)\n use: go it -> try\n only S: @nothing\n",
            "no class or group @nothing",
        ),
        ("idiom: a b (noun)\n use: a b -> c\n example: No match.\n", "matches the example"),
        ("f.easy: low-hanging fruit (vivid)\n when S: * -> simplify\n", "can never apply"),
        ("p.issue: political football (vivid)\n when S: * -> argue\n", "can never apply"),
        ("t.most: take the lion's share (vivid)\n when S: * -> win\n", "is several tokens"),
        ("s.rise: soar (vivid)\n when S: * -> rise\n forms: -active\n", "excludes every voice"),
    ],
)
def test_check_names_the_error(cli, tmp_path, text, message):
    path = tmp_path / "seeds.txt"
    path.write_text(text)
    result = cli("check", path)
    assert result.status == 1
    assert f"{path}:" in result.stderr
    assert message in result.stderr


def test_check_accepts_new_verbs_and_counts_idioms(cli, tmp_path):
    path = tmp_path / "seeds.txt"
    path.write_text(
        "z.remove: zorch out X (vivid)\n when X: * -> remove X\n"
        "s.sell: sell like hot cakes (vivid)\n when S: * -> sell quickly\n"
        "idiom: red tape (noun)\n use: red tape -> bureaucracy\n example: Cut red tape.\n"
    )
    assert cli("check", path).text == "2 senses of 2 verbs, 0 seeds, 1 idioms: no errors\n"


def test_every_shipped_entry_can_apply(literalizer):
    morphology = literalizer.pipeline.model.morphology
    lexicon = read_shipped_lexicon(morphology)
    assert len(lexicon.idioms) > 2000
    check_reachability(lexicon, morphology)
