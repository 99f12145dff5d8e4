"""Parse an idiom's `use` lines. `docs/idioms.md` specifies their syntax."""

import re
from functools import lru_cache

from literalize.analyze.tokens import split_forms
from literalize.lexicon.idioms import PLACEHOLDERS, Element, ElementType, IdiomKind, IdiomRule
from literalize.lexicon.patterns import is_adverb

COMPLEMENTS = ("Y", "VERB", "CLAUSE")
"""Placeholders for what follows the idiom and stays unchanged."""

_WORD = re.compile(r"[\w'-]+(?:/[\w'-]+)*,?")


def parse_idiom_rules(text: str, kind: IdiomKind) -> list[IdiomRule]:
    """Return the rule of a `use` line, and its passive if it has one; or raise `ValueError`."""
    left, arrow, right = text.partition("->")
    pattern, paraphrase = left.split(), right.split()
    if not (arrow and pattern and paraphrase):
        raise ValueError("a 'use' line needs a pattern, '->' and a paraphrase")
    needs_negation = kind in (IdiomKind.VERB, IdiomKind.BE) and pattern[0] == "not"
    for word in ["not"] * needs_negation + ["be"] * (kind is IdiomKind.BE):
        if pattern[:1] != [word] or paraphrase[:1] != [word]:
            raise ValueError(f"both sides of '{text}' must start with '{word}'")
        del pattern[0], paraphrase[0]
    complement = pattern.pop() if pattern and pattern[-1] in COMPLEMENTS else ""
    if complement and paraphrase[-1:] != [complement]:
        raise ValueError(f"the paraphrase must end in {complement}, as the pattern does")
    paraphrase = paraphrase[:-1] if complement else paraphrase
    if not (pattern and paraphrase) or not set(COMPLEMENTS).isdisjoint(pattern + paraphrase):
        raise ValueError(f"in '{text}', Y, VERB or CLAUSE must be last, after other words")
    verb_index = None
    if kind is IdiomKind.VERB:
        verb_index = _mark_verbs(pattern, paraphrase)
    elements = tuple(element for word in pattern for element in _parse_elements(word))
    _check_placeholders(elements, paraphrase)
    rule = IdiomRule(elements, tuple(paraphrase), verb_index, complement, needs_negation)
    return [rule, *filter(None, [_derive_passive(rule)])]


def _mark_verbs(pattern: list[str], paraphrase: list[str]) -> int:
    """Bracket the pattern's verb, and return the index of the paraphrase's unbracketed verb."""
    if not any(word[0] == "[" for word in pattern):
        pattern[0] = f"[{pattern[0]}]"
        return int(len(paraphrase) > 1 and is_adverb(paraphrase[0]))
    index = next((index for index, word in enumerate(paraphrase) if word[0] == "["), None)
    if index is None:
        raise ValueError("the paraphrase needs its verb in brackets, as the pattern has")
    paraphrase[index] = paraphrase[index].strip("[]")
    return index


@lru_cache(maxsize=1 << 12)
def _parse_elements(word: str) -> tuple[Element, ...]:
    """Return several elements for a word that is several tokens, such as "lion's"."""
    if word in PLACEHOLDERS:
        return (Element(ElementType(word), is_optional=word == ElementType.ADJECTIVE),)
    brackets = word[0] + word[-1]
    inner = word[1:-1] if brackets in ("()", "[]") else word
    if not _WORD.fullmatch(inner):
        raise ValueError(f"cannot read '{word}': write a word, a/b, (optional) or a placeholder")
    alternatives = [
        [each] if each.isalpha() else split_forms(each) for each in inner.lower().split("/")
    ]
    first, *suffix = alternatives[-1]
    if any(each[1:] != suffix for each in alternatives) or (suffix and inner != word):
        raise ValueError(f"'{word}' has several tokens; give each variant its own 'use' line")
    element_type = ElementType.VERB if brackets == "[]" else ElementType.WORD
    words = frozenset([first, *(each[0] for each in alternatives)])
    rest = (Element(ElementType.WORD, frozenset([form])) for form in suffix)
    return Element(element_type, words, brackets == "()"), *rest


def _check_placeholders(pattern: tuple[Element, ...], paraphrase: list[str]) -> None:
    types = [element.type for element in pattern]
    for word in paraphrase:
        is_converted = word == ElementType.OBJECT and ElementType.POSSESSOR in types
        is_pronoun = word in (ElementType.POSSESSIVE, ElementType.REFLEXIVE)
        has_pronoun = ElementType.POSSESSIVE in types or ElementType.REFLEXIVE in types
        if word in PLACEHOLDERS and not (
            word in types or is_converted or (is_pronoun and has_pronoun)
        ):
            raise ValueError(f"the paraphrase has {word}, and the pattern does not")
        if word not in PLACEHOLDERS and ("/" in word or not _WORD.fullmatch(word)):
            raise ValueError(f"a paraphrase has plain words and placeholders, not '{word}'")
    noun_phrases = ElementType.OBJECT, ElementType.POSSESSOR
    count = sum(map(types.count, noun_phrases))
    if count > 1 or count != sum(map(paraphrase.count, noun_phrases)):
        raise ValueError("X or X's may occur once, and then on both sides")
    for copied_type in ElementType.ADJECTIVE, ElementType.SCORE:
        if copied_type in types and copied_type not in paraphrase:
            raise ValueError(f"the paraphrase must keep {copied_type}")
    required = [element.type for element in pattern if not element.is_optional]
    if not required or required[0] in noun_phrases or required[-1] in noun_phrases:
        raise ValueError("X stands between fixed words; for a final noun phrase, write Y")
    if paraphrase[0] in noun_phrases:
        raise ValueError("a paraphrase cannot start with X")


def _derive_passive(rule: IdiomRule) -> IdiomRule | None:
    """Remove a direct object that follows the verb on both sides, or follows its particle."""
    if rule.verb_index is None or rule.pattern[0].type is not ElementType.VERB:
        return None
    head, rest = rule.paraphrase[: rule.verb_index + 1], rule.paraphrase[rule.verb_index + 1 :]
    if head[-1] in ("be", "have"):
        return None
    if len(rule.pattern) > 2 and rule.pattern[1].type is ElementType.OBJECT and rest[:1] == ("X",):
        # "Give X a wide berth" has two objects, and only some of those have a passive.
        if rule.pattern[2].words.isdisjoint(("a", "an", "the")) and rest[1:] in ((), ("SCORE",)):
            pattern = rule.pattern[0], *rule.pattern[2:]
            return rule._replace(pattern=pattern, paraphrase=head + rest[1:], is_passive=True)
    elif rule.complement == "Y" and len(rule.pattern) == 2 and not rest:
        return rule._replace(complement="", is_passive=True)
    return None
