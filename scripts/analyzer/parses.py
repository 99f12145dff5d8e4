"""Convert treebank and spaCy parses to one type: a text and its Universal Dependencies words."""

import io
from collections.abc import Iterator
from typing import NamedTuple

import conllu
from spacy.tokens import Doc, Token

from literalize.analyze.trees import Word
from literalize.io.inputs import open_input
from scripts.locations import DATA

NON_COMMERCIAL_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
NAME_CLASSES_BY_ENTITY = {
    "PERSON": "person", "NORP": "person", "ORG": "organisation", "GPE": "place", "LOC": "place",
    "FAC": "place", "PRODUCT": "thing", "EVENT": "thing", "WORK_OF_ART": "thing", "LAW": "thing",
    "DATE": "thing", "LANGUAGE": "thing",
}  # fmt: skip
RELATIONS = {
    "dobj": "obj", "dative": "iobj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass",
    "auxpass": "aux:pass", "prt": "compound:prt", "npadvmod": "obl:unmarked", "oprd": "xcomp",
    "acomp": "xcomp", "attr": "xcomp", "relcl": "acl:relcl", "neg": "advmod", "ROOT": "root",
    "poss": "nmod:poss", "intj": "discourse", "predet": "det", "preconj": "cc",
    "quantmod": "advmod",
}  # fmt: skip


class Parse(NamedTuple):
    text: str
    starts: list[int]
    words: list[Word]
    name_classes: list[str]
    """Empty where the class is not known."""


def read_treebank(name: str, split: str) -> Iterator[Parse]:
    with io.TextIOWrapper(open_input(DATA / name / f"{split}.conllu.xz"), "utf-8") as lines:
        for sentence in conllu.parse_incr(lines, field_parsers={"feats": lambda row, i: row[i]}):
            if not any(
                f"_{genre}_" in sentence.metadata["sent_id"] for genre in NON_COMMERCIAL_GENRES
            ):
                yield _convert_conllu_sentence(sentence)


def _convert_conllu_sentence(sentence: conllu.TokenList) -> Parse:
    text = sentence.metadata["text"]
    starts, words, cursor = [], [], 0
    for row in sentence.filter(id=lambda identifier: isinstance(identifier, int)):
        offset = text.find(row["form"], cursor, cursor + len(row["form"]) + 3)
        starts.append(offset if offset >= 0 else cursor)
        cursor = offset + len(row["form"]) if offset >= 0 else cursor
        xpos, head = row["xpos"] or "", row["head"] - 1
        words.append(Word(row["form"], row["upos"], xpos, row["feats"], head, row["deprel"]))
    return Parse(text, starts, words, [""] * len(words))


def convert_spacy_doc(doc: Doc) -> Parse:
    """Convert spaCy's scheme, where prepositions and copulas are heads, to UD's."""
    heads = [-1 if token.head == token else token.head.i for token in doc]
    relations = [RELATIONS.get(token.dep_, token.dep_) for token in doc]
    for token in doc:
        if token.dep_ == "aux" and token.tag_ == "TO":
            relations[token.i] = "mark"
        elif token.dep_ in ("prep", "agent") or (token.dep_, token.pos_) == ("dative", "ADP"):
            _demote_preposition(token, heads, relations)
        elif token.dep_ == "ccomp":
            _raise_subject(token, heads, relations)
    for token in doc:
        if token.lemma_ == "be":
            _demote_copula(token, heads, relations)
    words = [
        Word(token.text, _get_upos(token), token.tag_, "", head, relation)
        for token, head, relation in zip(doc, heads, relations, strict=True)
    ]
    name_classes = [NAME_CLASSES_BY_ENTITY.get(token.ent_type_, "") for token in doc]
    return Parse(doc.text, [token.idx for token in doc], words, name_classes)


def _get_upos(token: Token) -> str:
    is_main_verb = token.lemma_ in ("have", "do") and token.dep_ not in ("aux", "auxpass")
    return "VERB" if is_main_verb and token.pos_ == "AUX" else token.pos_


def _find_object(preposition: Token) -> Token | None:
    for child in preposition.children:
        if child.dep_ in ("pobj", "pcomp"):
            return (child.pos_ == "ADP" and _find_object(child)) or child
    inner = [child for child in preposition.rights if child.dep_ == "prep"]
    return _find_object(inner[0]) if inner else None


def _demote_preposition(preposition: Token, heads: list[int], relations: list[str]) -> None:
    if preposition.head.dep_ == "prep" and _find_object(preposition.head) == _find_object(
        preposition
    ):
        relations[preposition.i] = "fixed"
        return
    noun = _find_object(preposition)
    oblique = "obl" if preposition.head.pos_ in ("VERB", "AUX", "ADJ", "ADV") else "nmod"
    if noun is None:
        relations[preposition.i] = oblique
        return
    is_clause = noun.dep_ == "pcomp"
    heads[noun.i], relations[noun.i] = heads[preposition.i], "advcl" if is_clause else oblique
    heads[preposition.i], relations[preposition.i] = noun.i, "mark" if is_clause else "case"
    for conjunct in preposition.conjuncts:
        if conjunct.i > preposition.i and (other := _find_object(conjunct)) is not None:
            heads[other.i], relations[other.i] = noun.i, "conj"
            heads[conjunct.i], relations[conjunct.i] = other.i, "case"


def _raise_subject(predicate: Token, heads: list[int], relations: list[str]) -> None:
    """Make "him" the object of "let" in "let him go"."""
    is_finite = predicate.tag_ in ("VBD", "VBZ", "VBP", "MD") or any(
        child.dep_ == "mark" or (child.dep_.startswith("aux") and child.tag_ not in ("TO", "VB"))
        for child in predicate.children
    )
    subjects = [child for child in predicate.lefts if child.dep_.startswith("nsubj")]
    if subjects and not is_finite and predicate.head.i < subjects[0].i:
        heads[subjects[0].i], relations[subjects[0].i] = predicate.head.i, "obj"
        relations[predicate.i] = "xcomp"


def _demote_copula(copula: Token, heads: list[int], relations: list[str]) -> None:
    predicates = [child.i for child in copula.children if child.dep_ in ("acomp", "attr")]
    if not predicates or any(child.dep_ == "expl" for child in copula.children):
        return
    predicate = predicates[-1]
    heads[:] = [predicate if head == copula.i else head for head in heads]
    heads[predicate], relations[predicate] = heads[copula.i], relations[copula.i]
    heads[copula.i], relations[copula.i] = predicate, "cop"
