"""Find pairs of nouns and the words between them, such as `X such as Y`."""

from collections.abc import Iterator
from typing import NamedTuple

from literalize.analyze.clauses import Sentence
from literalize.analyze.terms import NOUN_TAGS, get_term

type NounPair = tuple[str, str, str]
"""The first noun, the pattern, and the second noun. A name keeps its capitals."""

HEARST_PATTERNS = frozenset(
    ("X such as Y", "such X as Y", "X including Y", "X especially Y", "Y and other X",
     "Y or other X")
)  # fmt: skip
"""Hearst's (1992) patterns. X stands for the hypernym, whichever noun comes first."""
MAX_PATTERN_WORDS = 4

_MODIFIER_TAGS = frozenset({"ADJ", "DET", "NUM"})
_INFORMATIVE_MODIFIERS = {
    "a": "a",
    "an": "a",
    "other": "other",
    "another": "another",
    "such": "such",
}
_INFORMATIVE_PREPOSITIONS = frozenset({"as", "like", "including", "unlike", "among", "except"})
_LIST_SEPARATORS = frozenset({",", "and", "or", ", and", ", or"})


class _NounPhrase(NamedTuple):
    term: str
    connector: str
    """The words since the previous noun phrase, without modifiers; empty if uninformative."""
    follows_such: bool


def get_directed_pairs(pair: NounPair) -> tuple[NounPair, NounPair]:
    """Return both directions of a pair, each as a hyponym, a pattern and a hypernym."""
    first, pattern, second = pair
    return (second, pattern.format("X", "Y"), first), (first, pattern.format("Y", "X"), second)


def is_hearst_pattern(pattern: str) -> bool:
    return not HEARST_PATTERNS.isdisjoint((pattern.format("X", "Y"), pattern.format("Y", "X")))


def iter_noun_pairs(sentence: Sentence) -> Iterator[NounPair]:
    """Pair adjacent noun phrases. Every member of a list shares the pattern."""
    phrases = list(_iter_noun_phrases(sentence))
    for second in range(1, len(phrases)):
        connector = phrases[second].connector
        if not connector or connector in _LIST_SEPARATORS:
            continue
        start, end = second - 1, second + 1
        if connector.endswith("other"):
            while start > 0 and phrases[start].connector == ",":
                start -= 1
        else:
            while end < len(phrases) and phrases[end].connector in _LIST_SEPARATORS:
                end += 1
        # "X, a Y" needs its comma; elsewhere the comma is optional.
        words = connector if connector == ", a" else connector.removeprefix(", ")
        pattern = "such " * (words == "as" and phrases[start].follows_such) + f"{{}} {words} {{}}"
        for left in phrases[start:second]:
            for right in phrases[second:end]:
                if left.term and right.term and left.term != right.term:
                    yield left.term, pattern, right.term


def _iter_noun_phrases(sentence: Sentence) -> Iterator[_NounPhrase]:
    tags = [*sentence.tags, ""]
    previous_end = start = 0
    for index, tag in enumerate(sentence.tags):
        if tag not in NOUN_TAGS:
            start = index + 1
        elif tags[index + 1] not in NOUN_TAGS:
            follows_such = "such" in sentence.forms[max(start - 3, previous_end) : start]
            connector = _get_connector(sentence, previous_end, start)
            yield _NounPhrase(get_term(sentence, index), connector, follows_such)
            previous_end = index + 1


def _get_connector(sentence: Sentence, start: int, end: int) -> str:
    forms, tags = sentence.forms, sentence.tags
    modifiers_start = end
    while modifiers_start > start and tags[modifiers_start - 1] in _MODIFIER_TAGS:
        modifiers_start -= 1
    if modifiers_start - start > MAX_PATTERN_WORDS:
        return ""
    words = forms[start:modifiers_start]
    if not all(word.isalpha() or word in (",", "(", ":", "--") for word in words):
        return ""
    is_bare_preposition = modifiers_start - start == 1 and tags[start] == "ADP"
    if is_bare_preposition and words[0] not in _INFORMATIVE_PREPOSITIONS:
        return ""
    words += [
        _INFORMATIVE_MODIFIERS[form]
        for form in forms[modifiers_start:end]
        if form in _INFORMATIVE_MODIFIERS
    ]
    return " ".join(words)
