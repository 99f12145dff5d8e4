"""Match users' terms against a clause, whose words need not be in the term's order."""

from collections.abc import Collection, Iterator, Sequence

from literalize.analyze.clauses import Clause, Role, Sentence
from literalize.analyze.word_lists import POSSESSIVE_DETERMINERS
from literalize.lexicon.phrases import PhraseSet

_NOUN_MODIFIERS = ("ADJ", "NOUN", "PROPN", "NUM")


def is_kept_term(clause: Clause, changed_positions: Collection[int], kept_terms: PhraseSet) -> bool:
    """Return whether a phrase in `kept_terms` covers any of `changed_positions`."""
    sentence = clause.sentence
    for order in _iter_word_orders(clause, changed_positions):
        for hyphen in ("-", " ", ""):
            parts = [
                (position, part)
                for position in order
                for part in sentence.forms[position].replace("-", hyphen).split()
            ]
            matches = kept_terms.find_matches(
                [sentence.morphology.get_stem(part) for _, part in parts]
            )
            if any(parts[index][0] in changed_positions for match in matches for index in match):
                return True
    return False


def _iter_word_orders(
    clause: Clause, changed_positions: Collection[int]
) -> Iterator[Sequence[int]]:
    """Yield the text's order, then the orders in which a dictionary would cite the verb."""
    verb, end = clause.position, len(clause.sentence.words)
    yield range(end)
    particles = [argument.position for argument in clause.get_arguments(Role.PARTICLE)]
    prepositions = [a.preposition for a in clause.arguments if a.preposition is not None]
    # The words after the object or an adverb: "rolled the fix out", "railed bitterly against".
    starts = {verb + 1} | {p for p in (*changed_positions, *particles, *prepositions) if p > verb}
    objects = [
        _get_noun_phrase(clause.sentence, a.position) for a in clause.get_arguments(Role.PATIENT)
    ]
    for start in starts:
        yield [verb, *range(start, end)]
        for noun_phrase in objects:
            yield [verb, *noun_phrase, *range(start, end)]
    tail = sorted({*particles, *(position for position in changed_positions if position > verb)})
    for noun_phrase in objects:
        yield [verb, *tail, *noun_phrase]


def _get_noun_phrase(sentence: Sentence, head: int) -> range:
    start = head
    while sentence.get_pos(start - 1) in _NOUN_MODIFIERS:
        start -= 1
    has_determiner = (
        sentence.get_pos(start - 1) == "DET"
        or sentence.get_form(start - 1) in POSSESSIVE_DETERMINERS
    )
    return range(start - has_determiner, head + 1)
