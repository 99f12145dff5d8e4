"""The tree mapping and the bundled analyzer, which must agree on what a clause is."""

import pytest

from literalize.analyze.clauses import NOMINAL_ROLES, Form
from literalize.analyze.trees import Word, extract_verbs
from literalize.model.morphology import Inflection


@pytest.fixture(scope="module")
def analyzer(literalizer):
    return literalizer.pipeline.analyzer


def find_clause(analyzer, line, lemma):
    (analysis,) = analyzer.analyze_lines([line])
    return next(clause for clause in analysis.clauses if clause.lemma == lemma)


def format_arguments(clause):
    return " ".join(
        f"{noun.slot}={clause.sentence.get_form(noun.position)}" for noun in clause.nouns
    )


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("bill/NN/3/nsubj:pass was/VBD/3/aux:pass killed/VBN/0/root by/IN/5/case "
         "senators/NNS/3/obl:agent", "killed: patient=bill agent=senators"),
        ("they/PRP/2/nsubj tried/VBD/0/root to/TO/4/mark kill/VB/2/xcomp it/PRP/4/obj",
         "kill: agent=they patient=it"),
        ("we/PRP/2/nsubj urged/VBD/0/root him/PRP/2/obj to/TO/5/mark go/VB/2/xcomp",
         "go: agent=him"),
        ("bill/NN/0/root that/WDT/4/obj they/PRP/4/nsubj killed/VBD/1/acl:relcl",
         "killed: patient=bill agent=they"),
        ("bill/NN/0/root they/PRP/3/nsubj killed/VBD/1/acl:relcl",
         "killed: patient=bill agent=they"),
        ("we/PRP/2/nsubj cut/VBP/0/root and/CC/4/cc burn/VBP/2/conj wood/NN/2/obj",
         "burn: agent=we patient=wood"),
        ("leaked/VBN/2/amod report/NN/0/root", "leaked: patient=report"),
        ("Ann/NNP/3/nsubj Lee/NNP/1/flat sang/VBD/0/root", "sang: agent=Lee"),
    ],
)  # fmt: skip
def test_extract_verbs_resolves_shared_and_implied_arguments(tree, expected):
    words = []
    for text, xpos, head, relation in (word.split("/") for word in tree.split()):
        is_verb = xpos.startswith("VB") and "aux" not in relation
        upos = "VERB" if is_verb else "CCONJ" if xpos == "CC" else "X"
        words.append(Word(text, upos, xpos, "", int(head) - 1, relation))
    verb = extract_verbs(words)[-1]
    nouns = (f"{role}={words[p].text}" for p, role in verb.dependents if role in NOMINAL_ROLES)
    assert f"{words[verb.position].text}: {' '.join(nouns)}" == expected


@pytest.mark.parametrize("convert_case", [str, str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    ("line", "lemma", "expected"),
    [
        ("The minister was grilled by reporters.", "grill", "patient=minister agent=reporters"),
        ("The senators tried to kill the bill.", "kill", "agent=senators patient=bill"),
        ("We read the report that they leaked.", "leak", "patient=report agent=they"),
        ("He denied the claims in a leaked report.", "leak", "patient=report"),
        ("She opened the box and found a ring.", "find", "agent=she patient=ring"),
        ("They poured money into schools.", "pour", "agent=they patient=money into=schools"),
    ],
)
def test_arguments_are_case_independent(analyzer, convert_case, line, lemma, expected):
    assert format_arguments(find_clause(analyzer, convert_case(line), lemma)) == expected


def test_clause_has_form_voice_particle_adverb_and_frame(analyzer):
    clause = find_clause(analyzer, "The fire was quickly put out with sand.", "put")
    assert (clause.form, clause.is_passive, clause.verb) == (Form.PASSIVE, True, "put out")
    assert clause.frame == "patient+with"
    assert [argument.head for argument in clause.arguments if argument.role == "adverb"] == [
        "quickly"
    ]


def test_lemmas_parts_of_speech_and_name_classes(analyzer):
    line = "Angela Merkel told Microsoft that bigger crises were coming to France."
    sentence = analyzer.analyze_lines([line])[0].sentences[0]
    assert [sentence.get_head(p) for p in (1, 3, 10)] == ["@person", "@organisation", "@place"]
    assert [sentence.get_lemma(p) for p in (2, 5, 6, 7)] == ["tell", "big", "crisis", "be"]
    assert [sentence.get_pos(p) for p in (1, 2, 5, 6, 7)] == ["PROPN", "VERB", "ADJ", "NOUN", "AUX"]


def test_no_clause_crosses_a_tab(analyzer):
    assert format_arguments(find_clause(analyzer, "They killed\tthe deal", "kill")) == "agent=they"


def test_scores_are_bit_identical_in_any_batch(analyzer):
    subjects = ["She", "The old firm", "Those who stayed", "Nobody in the two towns"]
    endings = ["it.", "the plan and left.", "a deal that we had wanted for a year or more."]
    lines = [f"{s} {verb} {e}" for s in subjects for verb in ("sank", "has cut") for e in endings]

    def get_clause_fields(analysis):
        return [clause[1:] for clause in analysis.clauses]

    unbatched = [get_clause_fields(analyzer.analyze_lines([line])[0]) for line in lines]
    assert [
        get_clause_fields(analysis) for analysis in analyzer.analyze_lines(lines * 3)
    ] == unbatched * 3
    assert all(unbatched)


@pytest.mark.parametrize(
    "expected",
    ["have has had had having", "leave leaves left left leaving", "rise rises rose risen rising",
     "occur occurs occurred occurred occurring", "try tries tried tried trying",
     "blorp blorps blorped blorped blorping", "zib zibs zibbed zibbed zibbing"],
)  # fmt: skip
def test_inflections(literalizer, expected):
    assert (
        " ".join(literalizer.pipeline.model.morphology.get_forms(expected.split()[0])) == expected
    )


def test_inflection_disambiguates_homographs(literalizer):
    lemmas = [
        literalizer.pipeline.model.morphology.get_verb_lemma("found", i)
        for i in (Inflection.BASE, Inflection.PAST)
    ]
    assert lemmas == ["found", "find"]
