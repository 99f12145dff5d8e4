"""The values that an idiom's lines parse to."""

from enum import StrEnum
from typing import NamedTuple


class IdiomKind(StrEnum):
    VERB = "verb"
    BE = "be"
    NOUN = "noun"
    ADVERB = "adverb"
    ADJECTIVE = "adjective"
    SAYING = "saying"


class LiteralRate(StrEnum):
    """How often the idiom's words are used literally, or in another sense."""

    NEVER = "never"
    RARE = "rare"
    COMMON = "common"


class ElementType(StrEnum):
    """Placeholder types have the value that a pattern spells them with."""

    WORD = "word"
    VERB = "verb"
    OBJECT = "X"
    POSSESSOR = "X's"
    POSSESSIVE = "one's"
    REFLEXIVE = "oneself"
    ADJECTIVE = "(ADJ)"
    SCORE = "SCORE"


PLACEHOLDERS = frozenset(ElementType) - {ElementType.WORD, ElementType.VERB}


class Element(NamedTuple):
    type: ElementType
    words: frozenset[str] = frozenset()
    """The alternatives for one token: forms or, for a verb, lemmas."""
    is_optional: bool = False


class IdiomRule(NamedTuple):
    """A `use` line. Neither side includes the leading `not` or `be`, or the complement."""

    pattern: tuple[Element, ...]
    paraphrase: tuple[str, ...]
    verb_index: int | None
    """The word of `paraphrase` to inflect."""
    complement: str = ""
    needs_negation: bool = False
    is_passive: bool = False
