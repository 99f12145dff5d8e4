"""Choose the words that replace a frame's words, so that the sentence stays grammatical."""

from itertools import chain

from literalize.analyze.clauses import Clause, Form, Role
from literalize.analyze.word_lists import PARTICLES
from literalize.detect.frames import Binding
from literalize.detect.idiom_context import is_preposition_repeated
from literalize.lexicon.patterns import PREPOSITIONS, is_adverb
from literalize.lexicon.schema import Pattern
from literalize.realize.inflection import inflect_verb
from literalize.realize.words import (
    UngrammaticalError,
    WordsByPosition,
    correct_article,
)

_DEGREE_ADVERBS = frozenset(
    "sharply greatly dramatically significantly substantially drastically massively hugely "
    "slightly considerably steeply rapidly severely seriously badly strongly heavily deeply "
    "completely totally utterly entirely fiercely harshly markedly moderately modestly somewhat "
    "much further partly partially fully thoroughly".split()
)
# These are part of the metaphor (hit *hard*, soar *high*), and do not suit a literal verb.
_SOURCE_DOMAIN_ADVERBS = PARTICLES | frozenset(
    "hard harder hardest high higher low lower deep deeper straight right close closer far wide "
    "open head-on ahead forward around together home "
    "over through along across upward upwards downward downwards sky-high tight tightly squarely "
    "literally figuratively metaphorically physically".split()
)
_QUANTITY_VERBS = frozenset({"rise", "fall", "increase", "decrease", "reduce", "decline", "grow"})
_SPEED_ADVERBS = frozenset(
    "gradually slowly steadily quickly rapidly swiftly suddenly soon".split()
)
_PARTIAL_DEGREE_ADVERBS = frozenset(
    "somewhat slightly significantly considerably substantially greatly sharply further".split()
)
_NON_GRADABLE_VERBS = frozenset("disappear end stop eliminate destroy abandon cancel".split())
_ATTEMPT_VERBS = frozenset({"try", "attempt", "seek", "strive", "struggle", "aim"})
_OBJECT_PRONOUNS = frozenset({"it", "him", "her", "them", "me", "us", "you"})
_APPROXIMATORS = frozenset(
    "more than over about nearly almost around as much a another some roughly further".split()
)


def choose_words(clause: Clause, binding: Binding, paraphrase: Pattern) -> WordsByPosition:
    _check_voice(clause, binding, paraphrase)
    inflected = inflect_verb(clause, paraphrase.verb, "".join(paraphrase.tail[:1]))
    _check_repetition(clause, binding, paraphrase)
    _check_neighbors(clause, binding, paraphrase)
    before, after = _choose_adverbs(clause, binding, paraphrase)
    words: WordsByPosition = {position: [] for position in (*binding.tail, *binding.preposition)}
    words |= inflected
    verb = inflected[clause.position]
    head = [*verb, *before] if paraphrase.verb == "be" else [*before, *verb]
    words[clause.position] = [*head, *paraphrase.tail, *after]
    if binding.preposition:
        # Paired from the end, so that a word which both prepositions have is unchanged.
        remaining = list(paraphrase.preposition)
        for position in reversed(binding.preposition[1:]):
            words[position], remaining = remaining[-1:], remaining[:-1]
        words[binding.preposition[0]] = remaining
    if clause.is_modifier and words[clause.position]:
        words |= correct_article(clause.sentence, clause.position - 1, words[clause.position][0])
    return words


def _check_voice(clause: Clause, binding: Binding, paraphrase: Pattern) -> None:
    if clause.is_modifier and paraphrase.tail:
        raise UngrammaticalError("several words cannot precede the noun")
    if clause.is_passive and not PREPOSITIONS.union(PARTICLES).issuperset(paraphrase.tail):
        raise UngrammaticalError("the paraphrase has no passive")
    patients = binding.slots["X"]
    if (
        clause.form is Form.PASSIVE
        and len(patients) > 1
        and patients[-1].position > clause.position
    ):
        raise UngrammaticalError("it has two objects")
    is_pronoun = any(clause.sentence.get_form(p.position) in _OBJECT_PRONOUNS for p in patients[:1])
    if is_pronoun and paraphrase.tail[-1:] and paraphrase.tail[-1] in PARTICLES:
        raise UngrammaticalError("a particle cannot come before a pronoun")


def _check_neighbors(clause: Clause, binding: Binding, paraphrase: Pattern) -> None:
    frame_positions = {clause.position, *binding.tail, *binding.preposition}
    for adverb in clause.get_arguments(Role.ADVERB):
        is_attached = (
            adverb.position >= clause.position - 1 and adverb.position not in frame_positions
        )
        if is_attached and adverb.head in _SOURCE_DOMAIN_ADVERBS:
            raise UngrammaticalError(f"'{adverb.head}' belongs with the original verb")
        if adverb.head in _PARTIAL_DEGREE_ADVERBS and paraphrase.verb in _NON_GRADABLE_VERBS:
            raise UngrammaticalError(f"'{adverb.head}' does not go with '{paraphrase.verb}'")
    if not binding.preposition:
        return
    verb_end = max((clause.position, *binding.tail))
    is_split = binding.preposition[0] > verb_end + 1
    if is_split and not paraphrase.preposition:
        raise UngrammaticalError("an adverb would come between the verb and its object")
    if paraphrase.preposition != binding.frame.preposition and is_preposition_repeated(
        clause.sentence, binding.frame.preposition[0], binding.preposition[-1] + 2
    ):
        raise UngrammaticalError("its preposition is repeated further on")


def _check_repetition(clause: Clause, binding: Binding, paraphrase: Pattern) -> None:
    """Reject "reduce and reduce" and "restricted by restrictions"; allow "in the end it ended"."""
    sentence, verb = clause.sentence, clause.position
    if sentence.get_form(verb) in (sentence.get_form(verb - 2), sentence.get_form(verb + 2)):
        raise UngrammaticalError("the verb is repeated for effect")
    follows_attempt_verb = (
        sentence.morphology.get_stem(sentence.get_form(verb - 2)) in _ATTEMPT_VERBS
    )
    if (
        paraphrase.verb in _ATTEMPT_VERBS
        and follows_attempt_verb
        and sentence.get_form(verb - 1) == "to"
    ):
        raise UngrammaticalError("it would say 'try' twice")
    positions = {p for p in range(verb - 3, verb + 4) if sentence.get_pos(p) == "VERB" or p > verb}
    positions.update(
        a.position for a in chain(clause.get_arguments(Role.CONJUNCT), *binding.slots.values())
    )
    positions -= {verb, *binding.tail, *binding.preposition}
    root = paraphrase.verb.removesuffix("e")
    for form in (sentence.get_form(p) for p in positions if sentence.get_pos(p) not in ("AUX", "")):
        is_cognate = len(root) > 4 and form.startswith(root + "ion")
        if is_cognate or sentence.morphology.get_stem(form) == paraphrase.verb:
            raise UngrammaticalError(f"it would repeat '{paraphrase.verb}'")


def _choose_adverbs(
    clause: Clause, binding: Binding, paraphrase: Pattern
) -> tuple[list[str], list[str]]:
    """Return the paraphrase's adverb, before or after the verb, unless the sentence has its own."""
    adverb = paraphrase.adverb_before or paraphrase.adverb_after
    sentence = clause.sentence
    clause_adverbs = clause.get_arguments(Role.ADVERB)
    nearby = sentence.forms[max(clause.position - 8, 0) : clause.position + 9]
    redundant_adverbs = _DEGREE_ADVERBS | (_SPEED_ADVERBS if adverb in _SPEED_ADVERBS else {adverb})
    if not adverb or any(other.head in redundant_adverbs for other in clause_adverbs):
        return [], []
    after_verb = max((clause.position, *binding.tail)) + 1
    if paraphrase.adverb_after and _has_quantity_at(clause, after_verb):
        return [], []
    if adverb in nearby:
        if paraphrase.verb in _QUANTITY_VERBS:
            raise UngrammaticalError(f"it would repeat '{adverb}', or else lose the size")
        return [], []
    precedes_verb = bool(paraphrase.adverb_before) or clause.form is Form.ACTIVE_MODIFIER
    neighbor = sentence.get_form(clause.position - 1 if precedes_verb else after_verb)
    if not precedes_verb and neighbor in ("more", "less", "very", "so", "too"):
        neighbor = sentence.get_form(after_verb + 1)
    if is_adverb(neighbor) and any(other.head == neighbor for other in clause_adverbs):
        if paraphrase.verb in _QUANTITY_VERBS:
            raise UngrammaticalError("a second adverb would not fit, and the size would be lost")
        return [], []
    return ([adverb], []) if precedes_verb else ([], [adverb])


def _has_quantity_at(clause: Clause, start: int) -> bool:
    """Find the "20%" of "plunged nearly 20%", which no adverb may precede."""
    sentence = clause.sentence
    while sentence.get_form(start) in _APPROXIMATORS:
        start += 1
    return sentence.get_pos(start) in ("NUM", "SYM") or sentence.get_form(start).endswith("fold")
