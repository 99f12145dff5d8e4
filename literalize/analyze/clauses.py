"""The output of every parser: sentences, and a `Clause` for each verb."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Protocol

from literalize.model.morphology import Inflection, Morphology
from literalize.segments import Span

TAGS = (
    "VERB", "NOUN", "PRON", "NUM", "ADJ", "ADV", "ADP", "AUX", "DET", "PART", "CCONJ", "SCONJ",
    "PUNCT", "SYM", "INTJ", "X", "PROPN",
)  # fmt: skip
"""Universal Dependencies' parts of speech."""
NAME_CLASSES = ("person", "organisation", "place", "thing")

_PRONOUN_CLASSES = (
    dict.fromkeys(
        "i me you he him she her we us who whom someone somebody anyone anybody everyone "
        "everybody nobody".split(),
        "@person",
    )
    | dict.fromkeys(("they", "them"), "@they")
    | dict.fromkeys(
        "myself yourself himself herself itself oneself ourselves yourselves themselves".split(),
        "@self",
    )
)


class Role(StrEnum):
    AGENT = "agent"
    PATIENT = "patient"
    RECIPIENT = "recipient"
    OBLIQUE = "oblique"
    """The object of a preposition."""
    PREPOSITION = "preposition"
    PARTICLE = "particle"
    ADVERB = "adverb"
    EXTENT = "extent"
    """A bare noun phrase of size or time: fell *5%*, left *Monday*."""
    CLAUSE = "clause"
    COMPLEMENT = "complement"
    """A verb or predicate with no subject of its own: tried *to go*, painted it *red*."""
    CONJUNCT = "conjunct"


class Form(StrEnum):
    BASE = "base"
    PRESENT = "present"
    THIRD_PERSON = "third person"
    PAST = "past"
    PERFECT = "perfect participle"
    PASSIVE = "passive participle"
    GERUND = "-ing"
    PASSIVE_MODIFIER = "passive modifier"
    """a *leaked* report"""
    ACTIVE_MODIFIER = "-ing modifier"
    """*soaring* prices"""


INFLECTIONS = {
    Form.BASE: Inflection.BASE,
    Form.PRESENT: Inflection.BASE,
    Form.THIRD_PERSON: Inflection.THIRD_PERSON,
    Form.PAST: Inflection.PAST,
    Form.PERFECT: Inflection.PARTICIPLE,
    Form.PASSIVE: Inflection.PARTICIPLE,
    Form.GERUND: Inflection.GERUND,
    Form.PASSIVE_MODIFIER: Inflection.PARTICIPLE,
    Form.ACTIVE_MODIFIER: Inflection.GERUND,
}
PASSIVE_FORMS = (Form.PASSIVE, Form.PASSIVE_MODIFIER)
NOMINAL_ROLES = frozenset({Role.AGENT, Role.PATIENT, Role.RECIPIENT, Role.OBLIQUE})


class Tokens(Protocol):
    """The tokens of a whole line, with their offsets in its masked copy."""

    @property
    def masked(self) -> str: ...
    @property
    def words(self) -> list[str]: ...
    @property
    def forms(self) -> list[str]: ...
    @property
    def spans(self) -> list[Span]: ...


@dataclass(eq=False)
class Sentence:
    """A range of a line's tokens. Positions in a clause are relative to `start_index`."""

    line_tokens: Tokens
    start_index: int
    words: list[str]
    forms: list[str]
    """Each word after `normalize_word`."""
    tags: list[str]
    """A part of speech from `TAGS`, or for a name whose class is known, one of `NAME_CLASSES`."""
    morphology: Morphology
    editable_positions: Collection[int]
    """The positions that pass the prefilter."""
    may_have_idiom: bool = True

    @cached_property
    def stems(self) -> list[str]:
        return list(map(self.morphology.get_stem, self.forms))

    def get_span(self, position: int) -> Span:
        return self.line_tokens.spans[self.start_index + position]

    def get_form(self, position: int) -> str:
        """Return the word's normalized form, or the empty string if `position` is out of range."""
        return self.forms[position] if 0 <= position < len(self.words) else ""

    def get_pos(self, position: int) -> str:
        tag = self.tags[position] if 0 <= position < len(self.words) else ""
        return "PROPN" if tag in NAME_CLASSES else tag

    def get_lemma(self, position: int) -> str:
        return self.morphology.get_lemma(self.forms[position], self.tags[position])

    def get_head(self, position: int) -> str:
        """Return a common noun's lemma, or a class such as `@person` for any other word."""
        tag = self.tags[position]
        form = self.forms[position]
        if tag in NAME_CLASSES:
            return "@" + tag
        if tag in ("PRON", "DET"):
            return _PRONOUN_CLASSES.get(form, "@it")
        if tag in ("NUM", "SYM") or form == "%":
            return "@number"
        if tag in ("PROPN", "X"):
            return "@thing"
        if tag in ("VERB", "AUX"):
            return "@action"
        return self.morphology.get_lemma(form, "NOUN") if tag == "NOUN" else form


class Argument(NamedTuple):
    role: Role
    position: int
    head: str
    """See `Sentence.get_head`; outside a noun phrase, the word's normalized form."""
    slot: str
    """The role's name or, for the object of a preposition, the preposition."""
    preposition: int | None = None


class Clause(NamedTuple):
    sentence: Sentence
    position: int
    lemma: str
    form: Form
    particle: str
    arguments: tuple[Argument, ...]
    """All of the verb's dependents but prepositions, in the order of the text."""
    metaphoricity: float = 0.0
    """The probability, from context alone, that the verb is used metaphorically."""
    confidence: float = 1.0
    """The probability that the word is a verb, and has this inflection."""
    frame_confidence: float = 1.0
    """The probability of the least certain choice among its objects, particle and complements."""
    has_verb: bool = True
    """False for the clause that only locates an idiom without a verb."""

    @property
    def verb(self) -> str:
        """The lemma with its particle: *hold back*."""
        return f"{self.lemma} {self.particle}" if self.particle else self.lemma

    @property
    def is_passive(self) -> bool:
        return self.form in PASSIVE_FORMS

    @property
    def is_modifier(self) -> bool:
        return self.form in (Form.PASSIVE_MODIFIER, Form.ACTIVE_MODIFIER)

    @property
    def nouns(self) -> list[Argument]:
        """The agents, patients, recipients and objects of prepositions."""
        return [argument for argument in self.arguments if argument.role in NOMINAL_ROLES]

    @property
    def frame(self) -> str:
        """The verb's complements in either voice, such as `patient+into` or `intransitive`."""
        roles = {argument.role for argument in self.arguments}
        if self.is_passive:
            roles.add(Role.PATIENT)
        core_roles = (Role.RECIPIENT, Role.PATIENT, Role.COMPLEMENT, Role.CLAUSE)
        parts = [role.value for role in core_roles if role in roles]
        obliques = (a.slot for a in self.get_arguments(Role.OBLIQUE) if a.position > self.position)
        if preposition := next(obliques, None):
            parts.append(preposition)
        return "+".join(parts) or "intransitive"

    def get_arguments(self, role: Role) -> list[Argument]:
        return [argument for argument in self.arguments if argument.role is role]


class Verb(NamedTuple):
    """One verb's form and dependents from the network or a tree, before lemmatization."""

    position: int
    form: Form
    dependents: Sequence[tuple[int, Role]]
    """Positions with their roles, in the order of the text."""
    metaphoricity: float = 0.0
    confidence: float = 1.0
    frame_confidence: float = 1.0


def build_clause(sentence: Sentence, verb: Verb) -> Clause:
    arguments = tuple(_iter_arguments(sentence, verb.dependents))
    particle = next((a.head for a in arguments if a.role is Role.PARTICLE), "")
    lemma = sentence.morphology.get_verb_lemma(
        sentence.get_form(verb.position), INFLECTIONS[verb.form]
    )
    return Clause(
        sentence, verb.position, lemma, verb.form, particle, arguments,
        verb.metaphoricity, verb.confidence, verb.frame_confidence,
    )  # fmt: skip


def _iter_arguments(
    sentence: Sentence, dependents: Sequence[tuple[int, Role]]
) -> Iterator[Argument]:
    preposition = None
    for position, role in dependents:
        if role is Role.PREPOSITION:
            # The first word represents a complex preposition such as "out of".
            if preposition is None or position != preposition + 1:
                preposition = position
        elif role is Role.OBLIQUE:
            # A relative clause's noun comes before its preposition: the debt they grapple with.
            prepositions = (p for p, r in dependents if r is Role.PREPOSITION)
            marker = next(prepositions, None) if preposition is None else preposition
            if marker is not None:
                head = sentence.get_head(position)
                yield Argument(role, position, head, sentence.get_form(marker), marker)
        elif role in NOMINAL_ROLES or role is Role.EXTENT:
            yield Argument(role, position, sentence.get_head(position), role.value)
        else:
            yield Argument(role, position, sentence.get_form(position), role.value)
