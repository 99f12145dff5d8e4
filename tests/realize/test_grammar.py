"""Grammar and protection, with user senses, which bypass the scorer."""

from pathlib import Path

import pytest

from literalize import Literalizer

SEEDS = Path(__file__).parents[1] / "data" / "grammar-seeds.txt"


@pytest.fixture(scope="module")
def rewrite():
    # Only a user's own senses score 1.
    return Literalizer(seeds=SEEDS, threshold=1).rewrite


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("She brushed aside the claim.", "She dismissed the claim."),
        ("She brushed the claim aside.", "She dismissed the claim."),
        ("She brushes it aside, as ever.", "She dismisses it, as ever."),
        ("The claim was brushed aside.", "The claim was dismissed."),
        ("She <b>brushed</b> aside the claim.", "She <b>dismissed</b> the claim."),
        ("They grappled with debt.", "They tried to manage debt."),
        ("He is railing against the tax.", "He is complaining about the tax."),
        ("He railed bitterly against the tax.", "He complained bitterly about the tax."),
        ("They poured money into schools.", "They invested money in schools."),
        ("Money was poured into schools.", "Money was invested in schools."),
        ("Their hope evaporated quickly.", "Their hope disappeared quickly."),
        ("Their support slowly ebbed.", "Their support slowly decreased."),
        ("He nursed a grudge.", "He had a grudge."),
        ("Prices plunged.", "Prices fell sharply."),
        ("Prices have plunged since May.", "Prices have fallen sharply since May."),
        ("Prices plunged dramatically.", "Prices fell dramatically."),
        ("Prices plunged 20% in May.", "Prices fell 20% in May."),
        ("We fear the plunging prices.", "We fear the sharply falling prices."),
        ("They slashed the budget.", "They sharply reduced the budget."),
        ("Slash the budget now.", "Sharply reduce the budget now."),
        ("They drastically slashed the budget.", "They drastically reduced the budget."),
        ("We have a swelling deficit.", "We have an increasing deficit."),
        ("We must find and tackle the problem.", "We must find and deal with the problem."),
        ("We tackled a series of problems.", "We dealt with a series of problems."),
        ("It is a problem that we tackled.", "It is a problem that we dealt with."),
        ("They swept the facts under the rug.", "They hid the facts."),
        ("The council dragged its feet.", "The council delayed."),
        ("Banks scrambled to comply.", "Banks hurried to comply."),
        ("They slammed the program.", "They criticized the program."),
        ("They slammed the programme.", "They criticised the programme."),
        ("Mayor Tackles the Problem", "Mayor Deals with the Problem"),
        ("PRICES PLUNGED ON MONDAY", "PRICES FELL SHARPLY ON MONDAY"),
        ('He said, "They slammed the plan."', 'He said, "They criticized the plan."'),
    ],
)
def test_output_is_grammatical(rewrite, source, expected):
    assert rewrite(source).text == expected


@pytest.mark.parametrize(
    "source",
    [
        "They buried it.",
        "They grappled with debt and with crime.",
        "They grappled endlessly with debt.",
        "The crisis hit the economy hard.",
        "They criticized and slammed the plan.",
        "They quickly slashed the budget.",
        "Prices came plunging.",
        "He is still nursing a grudge.",
        "Prices plunged, and wages rose sharply.",
        "Their hope evaporated somewhat.",
        "They attempted to grapple with debt.",
        "They'd hit the economy.",
        "They slammed the door.",
        "They slammed the plan and slammed the door shut.",
        "Fears were fueled by the news.",
        'They "slammed" the plan.',
        "They “slammed the plan” last week.",
        "I have read the first part of Slamming the Plan several times.",
        "She brushed the claim *aside*.",
        "They s<b>lammed</b> the plan.",
        "They ran /slam the plan in a shell.",
        "They <code>slammed the plan</code> again.",
    ],
)
def test_line_is_unchanged_if_edit_would_be_wrong(rewrite, source):
    assert rewrite(source).text == source


def test_edit_spans_only_changed_words(rewrite):
    edits = rewrite("She brushed the claim aside, and prices plunged.").edits
    assert [(edit.original, edit.replacement, edit.group) for edit in edits] == [
        ("brushed", "dismissed", 0),
        (" aside", "", 0),
        ("plunged", "fell sharply", 1),
    ]
    assert edits[0].metaphor[2::2][:3] == ("brush aside", "brush.dismiss", "claim")


@pytest.mark.parametrize(
    ("source", "is_quoted"),
    [
        ('"Critics have slammed the plan," she said.', True),
        ("‘Critics have slammed the plan,’ she said.", True),
        ("&quot; Critics have slammed the plan , &quot; she said .", True),
        ('Critics have slammed the plan," she said.', True),
        ('"No," she said, but critics slammed the plan as "weak".', False),
        ("The workers' union slammed the plan in the bosses' office.", False),
    ],
)
def test_quotations_are_recorded_and_can_be_kept(rewrite, source, is_quoted):
    assert [metaphor.in_quotation for metaphor in rewrite(source).metaphors] == [is_quoted]
    assert bool(Literalizer(seeds=SEEDS, keep_quotes=True).rewrite(source).edits) is not is_quoted


@pytest.mark.parametrize(
    "glossary",
    [
        "\ufeff# glossary\r\nTackle the Problem \r\n\r\n",
        "das Problem lösen\ttackle the problem\n",
        'English;German\n"tackle the problem";"das Problem lösen"\n',
    ],
)
def test_kept_terms_match_in_any_case_and_inflection(tmp_path, glossary):
    (tmp_path / "keep.txt").write_bytes(glossary.encode())
    literalize = Literalizer(seeds=SEEDS, keep=tmp_path / "keep.txt").literalize
    assert literalize("We TACKLED the problems.") == "We TACKLED the problems."
    assert literalize("We tackled a problem.") == "We dealt with a problem."


def test_user_placeholder_is_protected():
    literalize = Literalizer(seeds=SEEDS, protect="§.*?§").literalize
    source = "They §slammed the plan§ and we tackled the problem."
    assert literalize(source) == "They §slammed the plan§ and we dealt with the problem."
