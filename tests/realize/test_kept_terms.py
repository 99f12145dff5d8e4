"""Terms match in the notations of real glossaries, and in any word order of the clause."""

from dataclasses import replace
from pathlib import Path

import pytest

from literalize import Literalizer
from literalize.lexicon.glossary import read_terms
from literalize.lexicon.phrases import PhraseSet

SEEDS = Path(__file__).parents[1] / "data" / "grammar-seeds.txt"


@pytest.fixture(scope="module")
def is_kept(tmp_path_factory):
    literalizer = Literalizer(seeds=SEEDS, threshold=1)
    pipeline = literalizer.pipeline
    path = tmp_path_factory.mktemp("terms") / "keep.txt"

    def check_term(entry, line):
        # Replacing the terms avoids loading the model for each case.
        literalizer.pipeline = pipeline
        assert literalizer.literalize(line) != line
        path.write_text(entry, encoding="utf-8")
        terms = PhraseSet(read_terms(path), pipeline.model.morphology)
        literalizer.pipeline = replace(
            pipeline, realizer=replace(pipeline.realizer, kept_terms=terms)
        )
        return literalizer.literalize(line) == line

    return check_term


@pytest.mark.parametrize(
    "entry",
    [
        "to slam", "To Slam", "(to) slam", "slam (verb)", "slam(v.)", "slam (verb, informal)",
        "slam [v]", "slam v.", "slam vt", "v. slam", "slam_VERB", "- slam", "* slam", "• slam",
        "-slam", "- [ ] slam", "1. slam", "12) to slam", "(a) slam", "iv. slam", "> slam",
        "slam sth", "slam sb/sth", "to slam someone", "slam s.o.", "slam <something>", "'slam'",
        "“slam”", "slam: to criticize", "slam = kritisieren", "slam – kritisieren",
        "slam - kritisieren", "slam -> kritisieren", "slam → kritisieren", "slam   kritisieren",
        "kritisieren (to slam)", "blast/slam", "blast / slam", "blast|slam", "**slam**", "_slam_",
        "`slam`", "| slam | kritisieren |", "- **slam** (v.): criticize", '["blast", "slam"]',
        '"slam": "kritisieren",', "[slam](https://example.org)", "<li>slam</li>", "be slammed",
        "slam the plan/program", "slam the programme/plan", "slam the plan!",
    ],
)  # fmt: skip
def test_term_matches_in_any_notation(is_kept, entry):
    assert is_kept(entry, "The plan was slammed by critics.")


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        ("brush aside", "She brushed the claim aside."),
        ("brush aside", "She brushed the very old and rather odd claim aside."),
        ("brush aside", "The claim was brushed aside."),
        ("brush-aside", "She brushed it aside."),
        ("brush sth aside", "She brushed aside the claim."),
        ("brush (sth) aside", "She brushed the claim aside."),
        ("brush off/aside", "She brushed the claim aside."),
        ("brush aside the claim", "She brushed the claim aside."),
        ("brush the claim aside", "She brushed aside the claim."),
        ("pour into", "They poured all their new money into schools."),
        ("pour money into", "Money was poured into schools."),
        ("rail against", "He railed bitterly against the tax."),
        ("to drag one’s feet", "The council dragged its feet."),
        ("drag your feet", "The council dragged its feet."),
        ("sweep … under the rug", "They swept all of the awkward facts under the rug."),
        ("slam the program", "They slammed the programme."),
        ("slam the long term plan", "They slammed the long-term plan."),
        ("slam the long-term plan", "They slammed the long term plan."),
    ],
)
def test_term_matches_in_any_word_order_and_spelling(is_kept, entry, line):
    assert is_kept(entry, line)


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        ("brush off", "She brushed the claim aside."),
        ("set apart/aside", "She brushed the claim aside."),
        ("slam the door", "They slammed the plan."),
        ("grand slam (noun)", "They slammed the plan."),
        ("slam-dunk", "They slammed the plan."),
        ("plan (noun)", "They slammed the plan."),
        ("- to ...", "Banks scrambled to comply."),
    ],
)
def test_other_terms_do_not_match(is_kept, entry, line):
    assert not is_kept(entry, line)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_term_file_encoding_is_detected(tmp_path, encoding):
    (path := tmp_path / "keep.txt").write_bytes("lösen\r“slam”\r".encode(encoding))
    assert {"lösen", "slam"} <= set(read_terms(path))
