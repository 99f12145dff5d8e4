"""Find the idiom patterns in a sentence from its word forms alone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from literalize.analyze.pronouns import PRONOUN_FORMS
from literalize.analyze.word_lists import POSSESSIVE_CLITICS, POSSESSIVE_DETERMINERS
from literalize.lexicon.idioms import Element, ElementType, IdiomRule
from literalize.lexicon.schema import Idiom
from literalize.model.morphology import Morphology

MAX_NOUN_PHRASE_TOKENS = 7
MAX_SCORE = 60

_NOUN_PHRASE_TYPES = ElementType.OBJECT, ElementType.POSSESSOR
_REFLEXIVES = frozenset(forms.reflexive for forms in PRONOUN_FORMS) | {"yourselves"}


class PatternMatch(NamedTuple):
    idiom: Idiom
    rule: IdiomRule
    spans: tuple[range, ...]
    """The token positions of each element of the pattern."""

    @property
    def positions(self) -> range:
        return range(self.spans[0].start, self.spans[-1].stop)

    @property
    def noun_phrase_span(self) -> range | None:
        """The positions of the pattern's `X` or `X's`, which an edit keeps."""
        return self.find_span(*_NOUN_PHRASE_TYPES)

    def find_span(self, *types: ElementType) -> range | None:
        pairs = zip(self.rule.pattern, self.spans, strict=True)
        return next((span for element, span in pairs if element.type in types), None)


class IdiomKey(NamedTuple):
    """A pattern's two rarest fixed words. If it has only one, that word is both."""

    anchors: frozenset[str]
    partners: frozenset[str]
    offsets: range
    """The possible positions of the partner, relative to the anchor."""


class _Entry(NamedTuple):
    idiom: Idiom
    rule: IdiomRule
    forms: tuple[frozenset[str], ...]
    """The spellings that each element accepts; empty for a noun phrase or an adjective."""


class IdiomIndex:
    def __init__(
        self, idioms: Iterable[Idiom], morphology: Morphology, ranks: Mapping[str, int] = {}
    ) -> None:
        """`ranks` orders forms by descending frequency. It affects only the speed."""
        rules = [(idiom, rule) for idiom in idioms for rule in idiom.rules]
        elements = {element for _, rule in rules for element in rule.pattern}
        verbs = {verb for each in elements if each.type is ElementType.VERB for verb in each.words}
        verb_forms = morphology.get_spellings(verbs) | {"be": set(_BE_FORMS)}
        forms = {each: _list_forms(each, verb_forms, morphology) for each in elements}
        # A score has thousands of forms, which would multiply the keys.
        rarities = {
            each: min([ranks.get(form, len(ranks) + len(form)) for form in forms[each]])
            for each in elements
            if forms[each] and not each.is_optional and each.type is not ElementType.SCORE
        }
        self._entries = [
            _Entry(idiom, rule, tuple(map(forms.__getitem__, rule.pattern)))
            for idiom, rule in rules
        ]
        self.keys = [_choose_key(entry, rarities) for entry in self._entries]
        self._indices_by_anchor: dict[str, list[int]] = {}
        for index, key in enumerate(self.keys):
            for form in key.anchors:
                self._indices_by_anchor.setdefault(form, []).append(index)

    def find_matches(self, forms: Sequence[str]) -> list[PatternMatch]:
        """Return the matches in the order of the lexicon."""
        present = set(forms)
        indices = {
            index
            for anchor in self._indices_by_anchor.keys() & present
            for index in self._indices_by_anchor[anchor]
            if not self.keys[index].partners.isdisjoint(present)
        }
        return [
            PatternMatch(entry.idiom, entry.rule, spans)
            for entry in map(self._entries.__getitem__, sorted(indices))
            if entry.rule.pattern[0].is_optional or not present.isdisjoint(entry.forms[0])
            if entry.rule.pattern[-1].is_optional or not present.isdisjoint(entry.forms[-1])
            for start, form in enumerate(forms)
            if form in entry.forms[0] or entry.rule.pattern[0].is_optional
            if (spans := next(_iter_spans(entry, 0, forms, start), None))
        ]


def _choose_key(entry: _Entry, rarities: Mapping[Element, int]) -> IdiomKey:
    pattern = entry.rule.pattern
    ranked = sorted([(rarities[each], at) for at, each in enumerate(pattern) if each in rarities])
    anchor, partner = ranked[-1][1], ranked[-2:][0][1]
    min_distance = max_distance = abs(partner - anchor)
    for element in pattern[min(anchor, partner) + 1 : max(anchor, partner)]:
        min_distance -= element.is_optional
        max_distance += (MAX_NOUN_PHRASE_TOKENS - 1) * (element.type in _NOUN_PHRASE_TYPES)
    offsets = (
        range(min_distance, max_distance + 1)
        if partner > anchor
        else range(-max_distance, 1 - min_distance)
    )
    return IdiomKey(entry.forms[anchor], entry.forms[partner], offsets)


_BE_FORMS = ("be", "am", "is", "are", "was", "were", "been", "being")


def _list_forms(
    element: Element, verb_forms: dict[str, set[str]], morphology: Morphology
) -> frozenset[str]:
    match element.type:
        case ElementType.VERB:
            return frozenset(form for verb in element.words for form in verb_forms[verb])
        case ElementType.POSSESSIVE:
            return POSSESSIVE_DETERMINERS
        case ElementType.REFLEXIVE:
            return _REFLEXIVES
        case ElementType.SCORE:
            return frozenset(f"{a}-{b}" for a in range(MAX_SCORE + 1) for b in range(MAX_SCORE + 1))
        case _:
            return element.words | {morphology.british.get(word, word) for word in element.words}


def _iter_spans(
    entry: _Entry, index: int, forms: Sequence[str], start: int
) -> Iterator[tuple[range, ...]]:
    """Yield the ways to match the pattern from element `index` on, at position `start`."""
    if index == len(entry.forms):
        yield ()
        return
    for end in _iter_ends(entry.rule.pattern[index], entry.forms[index], forms, start):
        for rest in _iter_spans(entry, index + 1, forms, end):
            yield range(start, end), *rest


def _iter_ends(
    element: Element, accepted: frozenset[str], forms: Sequence[str], start: int
) -> Iterator[int]:
    ends = range(start + 1, min(start + MAX_NOUN_PHRASE_TOKENS, len(forms)) + 1)
    if element.type is ElementType.OBJECT:
        yield from ends
    elif element.type is ElementType.POSSESSOR:
        if ends and forms[start] in POSSESSIVE_DETERMINERS:
            yield start + 1
        yield from (end for end in ends[1:] if forms[end - 1] in POSSESSIVE_CLITICS)
    elif ends and (forms[start] in accepted or element.type is ElementType.ADJECTIVE):
        yield start + 1
    if element.is_optional:
        yield start
