"""Extract verbs and their arguments from a Universal Dependencies tree.

This one mapping serves CoNLL-U input, Stanza's parses and the analyzer's training labels.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from literalize.analyze.clauses import NOMINAL_ROLES, PASSIVE_FORMS, Form, Role, Verb

type Dependent = tuple[int, Role]

_RELATIVE_PRONOUNS = frozenset({"that", "which", "who", "whom"})
_FORMS_BY_XPOS = {
    "VB": Form.BASE, "VBP": Form.PRESENT, "VBZ": Form.THIRD_PERSON, "VBD": Form.PAST,
    "VBN": Form.PASSIVE, "VBG": Form.GERUND,
}  # fmt: skip
_ROLES_BY_RELATION = {
    "obj": Role.PATIENT, "iobj": Role.RECIPIENT, "obl:agent": Role.AGENT,
    "compound:prt": Role.PARTICLE, "advmod": Role.ADVERB, "ccomp": Role.CLAUSE,
    "xcomp": Role.COMPLEMENT,
}  # fmt: skip
_SUBJECT_CONTROL_VERBS = ("promis", "vow", "threaten")
_FORMS_OF_BE = frozenset("be is are am was were been being 's ’s 're".split())
_NEGATIONS = frozenset({"not", "n't", "n’t"})


class Word(NamedTuple):
    text: str
    upos: str
    xpos: str
    feats: str
    head: int
    """The position of the head word, counted from 0, or -1 for the root."""
    relation: str


class Columns(NamedTuple):
    """A sentence's words, stored by column, which is faster when most trees are never used."""

    texts: Sequence[str]
    tags: Sequence[str]
    xpos: Sequence[str]
    feats: Sequence[str]
    heads: Sequence[int]
    relations: Sequence[str]

    def to_words(self) -> list[Word]:
        return list(map(Word, *self, strict=True))


def extract_verbs(words: Sequence[Word], positions: Iterable[int] | None = None) -> list[Verb]:
    """Return each main verb's form and dependents, with shared and implied arguments filled in."""
    tree = _DependencyTree(words)
    return [
        Verb(
            position, tree.get_form(position), sorted(dict(tree.iter_dependents(position)).items())
        )
        for position in (range(len(words)) if positions is None else positions)
        if tree.is_main_verb(position)
    ]


class _DependencyTree:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self._children: dict[int, list[int]] = defaultdict(list)
        for position, word in enumerate(words):
            self._children[word.head].append(position)

    def get_children(self, head: int, *relations: str) -> list[int]:
        """Return the children that have one of `relations`, ignoring subtypes."""
        return [
            child
            for child in self._children[head]
            if self.words[child].relation.partition(":")[0] in relations
        ]

    def is_main_verb(self, position: int) -> bool:
        word = self.words[position]
        return (
            word.upos == "VERB"
            and word.text.lower() not in _FORMS_OF_BE
            and word.relation not in ("case", "mark", "fixed", "aux", "aux:pass", "cop")
        )

    def get_form(self, verb: int) -> Form:
        word = self.words[verb]
        form = _FORMS_BY_XPOS.get(word.xpos) or _parse_form_features(word.feats)
        if word.relation in ("amod", "compound") and verb < word.head:
            modifiers = {Form.GERUND: Form.ACTIVE_MODIFIER, Form.PASSIVE: Form.PASSIVE_MODIFIER}
            return modifiers.get(form, form)
        return Form.PERFECT if form is Form.PASSIVE and self._is_perfect(verb) else form

    def _is_perfect(self, verb: int) -> bool:
        word = self.words[verb]
        auxiliaries = self.get_children(verb, "aux")
        if auxiliaries:
            last = self.words[auxiliaries[-1]]
            return last.relation == "aux" and last.text.lower() not in ("been", "be", "being")
        if word.relation == "conj" and not self.get_children(verb, "nsubj"):
            first = self.words[word.head]
            return first.upos == "VERB" and self.get_form(word.head) is not Form.PASSIVE
        return bool(self.get_children(verb, "obj")) and not word.relation.startswith("acl")

    def iter_dependents(self, verb: int) -> Iterator[Dependent]:
        for position, role in self._iter_direct_dependents(verb):
            if role in NOMINAL_ROLES or role is Role.EXTENT:
                nouns = self._expand_conjuncts(self._resolve_antecedent(position))
                yield from ((self._find_content_head(noun), role) for noun in nouns)
            else:
                yield position, role

    def _iter_direct_dependents(self, verb: int) -> Iterator[Dependent]:
        is_passive = self.get_form(verb) in PASSIVE_FORMS
        subject_role = Role.PATIENT if is_passive else Role.AGENT
        yield from ((subject, subject_role) for subject in self._find_subjects(verb))
        for child in self._children[verb]:
            yield from self._iter_child_roles(child, is_passive)
        yield from ((other, Role.CONJUNCT) for other in self._find_coordinated_verbs(verb))
        if not is_passive and not self.get_children(verb, "obj"):
            yield from ((noun, Role.PATIENT) for noun in self._find_implied_objects(verb))

    def _iter_child_roles(self, child: int, is_passive: bool) -> Iterator[Dependent]:
        word = self.words[child]
        role = _ROLES_BY_RELATION.get(word.relation)
        if role is Role.RECIPIENT and not self.get_children(word.head, "obj") and not is_passive:
            # Treebanks disagree on "told him to go"; with no other object, he is the patient.
            role = Role.PATIENT
        if role is not None:
            if word.text.lower() not in _NEGATIONS:
                yield child, role
        elif word.relation.startswith("obl"):
            yield from self._iter_oblique_roles(child, is_passive)
        elif word.relation.startswith("advcl") and word.xpos == "VBG":
            # "shy away from raising taxes" takes its preposition as a noun would.
            for marker in self.get_children(child, "mark")[:1]:
                if self.words[marker].text.lower() not in ("while", "when", "if", "as"):
                    yield marker, Role.PREPOSITION
                    yield child, Role.OBLIQUE

    def _iter_oblique_roles(self, child: int, is_passive: bool) -> Iterator[Dependent]:
        markers = self.get_children(child, "case")
        if self.words[child].upos == "ADP":
            yield child, Role.PREPOSITION
            yield from (
                (n, Role.OBLIQUE) for n in self._find_relativized_noun(self.words[child].head)
            )
        elif not markers:
            yield child, Role.EXTENT
        elif is_passive and self.words[markers[0]].text.lower() == "by":
            yield child, Role.AGENT
        else:
            yield markers[0], Role.PREPOSITION
            yield child, Role.OBLIQUE

    def _find_subjects(self, predicate: int) -> list[int]:
        word = self.words[predicate]
        explicit_subjects = self.get_children(predicate, "nsubj")
        if explicit_subjects or self.get_children(predicate, "csubj", "expl") or word.head < 0:
            return explicit_subjects[-1:]
        if word.relation == "xcomp":
            controller = self.words[word.head].text.lower()
            objects = self.get_children(word.head, "obj", "iobj")
            if objects and not controller.startswith(_SUBJECT_CONTROL_VERBS):
                return objects[:1]
            return self._find_subjects(word.head)
        if word.relation == "conj":
            return self._find_subjects(word.head)
        if word.relation == "advcl" and word.xpos in ("VBG", "VBN", "VB"):
            return self._find_subjects(word.head)
        is_participle = word.xpos in ("VBG", "VBN") and not self.get_children(predicate, "mark")
        if word.relation in ("amod", "acl", "acl:relcl") and is_participle:
            return [word.head]
        return []

    def _find_coordinated_verbs(self, verb: int) -> list[int]:
        first = verb
        while self.words[first].relation == "conj" and self.words[first].head >= 0:
            first = self.words[first].head
        conjuncts = [first]
        for conjunct in conjuncts:
            conjuncts += self.get_children(conjunct, "conj")
        return [other for other in conjuncts if other != verb and self.is_main_verb(other)]

    def _find_implied_objects(self, verb: int) -> list[int]:
        """Find the object in "the bill they tried to kill" and in "cut and burn wood"."""
        word = self.words[verb]
        for other in self._find_coordinated_verbs(verb):
            shared = self.get_children(other, "obj")
            between = self.words[min(verb, other) + 1 : max(verb, other)]
            if shared and shared[0] > verb and all(w.upos in ("CCONJ", "PUNCT") for w in between):
                return shared
        has_gap = self.get_children(verb, "xcomp", "ccomp") or any(
            self.words[child].upos == "ADP" for child in self.get_children(verb, "obl")
        )
        return [] if has_gap or word.head < 0 else self._find_relativized_noun(verb)

    def _find_relativized_noun(self, verb: int) -> list[int]:
        """Return the noun of a relative clause whose pronoun is omitted."""
        while self.words[verb].relation == "xcomp":
            verb = self.words[verb].head
        word = self.words[verb]
        subjects = self.get_children(verb, "nsubj")
        if word.relation != "acl:relcl" or not subjects:
            return []
        noun = self.words[word.head].text.lower()
        is_adverbial = noun in ("way", "time", "day", "reason", "moment", "year", "place")
        has_pronoun = any(
            between.xpos in ("WDT", "WP", "WP$", "WRB") or between.text.lower() == "that"
            for between in self.words[word.head + 1 : verb]
        )
        return [] if is_adverbial or has_pronoun else [word.head]

    def _resolve_antecedent(self, position: int) -> int:
        if self.words[position].text.lower() not in _RELATIVE_PRONOUNS:
            return position
        clause = self.words[position].head
        while clause >= 0 and self.words[clause].relation in ("conj", "xcomp", "ccomp"):
            clause = self.words[clause].head
        is_relative = clause >= 0 and self.words[clause].relation == "acl:relcl"
        return self.words[clause].head if is_relative and position < clause else position

    def _expand_conjuncts(self, noun: int) -> list[int]:
        conjuncts = [noun]
        for conjunct in conjuncts:
            conjuncts += [
                c for c in self.get_children(conjunct, "conj") if self.words[c].upos != "VERB"
            ]
        return conjuncts

    def _find_content_head(self, noun: int) -> int:
        """Return the last word of a name and the number of "$5", as other annotation schemes do."""
        word = self.words[noun]
        parts = self.get_children(noun, "nummod" if word.text in "$£€" else "flat")
        return max([noun, *parts])


def _parse_form_features(feats: str) -> Form:
    features = set(feats.split("|"))
    if "Tense=Past" in features:
        return Form.PASSIVE if "VerbForm=Part" in features else Form.PAST
    if features & {"VerbForm=Ger", "VerbForm=Part"}:
        return Form.GERUND
    if "Tense=Pres" in features:
        return Form.THIRD_PERSON if {"Person=3", "Number=Sing"} <= features else Form.PRESENT
    return Form.BASE
