"""Check that a pattern match has the syntactic role that its idiom's kind requires."""

from literalize.analyze.clauses import Clause, Sentence
from literalize.analyze.word_lists import ARTICLES, POSSESSIVE_DETERMINERS, QUOTATION_MARKS
from literalize.detect.idiom_index import PatternMatch
from literalize.lexicon.idioms import ElementType, IdiomKind
from literalize.lexicon.patterns import PREPOSITIONS

COMPLEMENT_MARKERS = frozenset(
    "of to with on about over against from for into between at by that upon toward towards".split()
)
"""After an idiom these may start its complement, so each needs the entry's `before` line."""
RELATIVE_WORDS = frozenset("which who whom whose where".split())
MAX_NEGATION_DISTANCE = 4
MAX_FRONTED_DISTANCE = 5

NEGATIONS = frozenset("not n't 't never hardly barely scarcely without cannot nobody".split())
_LINKING_VERBS = frozenset({"seem", "remain"})
_SENTENCE_ADVERBS = NEGATIONS | frozenset(
    "still also now already always often sometimes usually really clearly certainly probably "
    "obviously simply just currently again soon all both no longer definitely actually apparently "
    "suddenly truly indeed therefore then ever once perhaps rarely seldom sadly finally generally "
    "normally frequently constantly occasionally presumably surely undoubtedly reportedly thus "
    "evidently eventually originally initially basically essentially only even yet nevertheless "
    "unfortunately necessarily".split()
)
_NOUN_PHRASE_CUES = ARTICLES | POSSESSIVE_DETERMINERS - {"her"} | {"of", "in", "from"}
_INTENSIFIERS = frozenset("very too right quite way".split())
_DEGREE_WORDS = _INTENSIFIERS | frozenset("so more most less least as much".split())


def get_syntax_reason(sentence: Sentence, match: PatternMatch, clause: Clause | None) -> str:
    start, kind = match.positions.start, match.idiom.kind
    nearby = sentence.forms[max(start - MAX_NEGATION_DISTANCE, 0) : start]
    if match.rule.needs_negation and NEGATIONS.isdisjoint(nearby):
        return "the idiom needs a negation"
    if kind is IdiomKind.VERB:
        return "" if _keeps_be(match) else _check_verb(sentence, match, clause)
    if kind is IdiomKind.BE:
        return "" if _follows_linking_verb(sentence, match) else "it does not follow 'be'"
    if kind is not IdiomKind.NOUN and (reason := _check_syntactic_role(sentence, match)):
        return reason
    modifiers = _INTENSIFIERS if kind is IdiomKind.ADVERB else _DEGREE_WORDS
    if sentence.get_form(start - 1) in modifiers and kind is not IdiomKind.SAYING:
        return f"'{sentence.get_form(start - 1)}' modifies the idiom's own words"
    if kind is IdiomKind.NOUN and sentence.get_pos(match.positions[-1]) in ("VERB", "AUX"):
        is_clause = any(
            sentence.get_form(at) in RELATIVE_WORDS | {"that"} for at in match.positions
        )
        return "" if is_clause else "its last word is a verb here"
    return ""


def _check_verb(sentence: Sentence, match: PatternMatch, clause: Clause | None) -> str:
    if clause is None or clause.is_modifier:
        return "its first word is not a main verb"
    if not any(clause.lemma in each.words for each in match.rule.pattern):
        return f"its verb is read as '{clause.lemma}'"
    if _has_fronted_preposition(sentence, match.positions.start) and not match.rule.is_passive:
        return "its complement may come before it"
    return "the voice differs" if clause.is_passive != match.rule.is_passive else ""


def _keeps_be(match: PatternMatch) -> bool:
    """In "strings [be] pulled", the verb is an auxiliary, so it has no clause."""
    rule = match.rule
    has_be = any(each.type is ElementType.VERB and each.words == {"be"} for each in rule.pattern)
    return has_be and rule.paraphrase[rule.verb_index or 0] == "be"


def _has_fronted_preposition(sentence: Sentence, start: int) -> bool:
    """Find the "to which" of "a famine to which they turned a blind eye"."""
    return any(
        sentence.get_form(position) in ("which", "whom")
        and sentence.get_form(position - 1) in COMPLEMENT_MARKERS
        for position in range(max(start - MAX_FRONTED_DISTANCE, 0), start)
    )


def _check_syntactic_role(sentence: Sentence, match: PatternMatch) -> str:
    """An adjective, adverb or saying must be used as one, or its paraphrase does not fit."""
    previous, next_tag = match.positions.start - 1, sentence.get_pos(match.positions.stop)
    if match.idiom.kind is IdiomKind.ADJECTIVE:
        is_attributive = next_tag in ("NOUN", "PROPN", "ADJ")
        is_predicative = next_tag in ("PUNCT", "CCONJ") and _follows_linking_verb(sentence, match)
        return "" if is_attributive or is_predicative else "it is not used as an adjective"
    if sentence.get_form(previous) in QUOTATION_MARKS:
        previous -= 1
    if sentence.get_form(previous) in _NOUN_PHRASE_CUES:
        return "it is used as a noun or modifier"
    is_predicate = next_tag in ("PUNCT", "CCONJ", "") and _follows_linking_verb(sentence, match)
    if (
        match.idiom.kind is IdiomKind.ADVERB
        and is_predicate
        and match.rule.paraphrase[-1].endswith("ly")
    ):
        return "it is not used as an adverb"
    return ""


def _follows_linking_verb(sentence: Sentence, match: PatternMatch) -> bool:
    position = _skip_adverbs(sentence, match.positions.start - 1)
    if sentence.get_form(position) in ("and", "but") and sentence.get_pos(position - 1) == "ADJ":
        position = _skip_adverbs(sentence, position - 2)  # "He is tired and under the weather."
    if sentence.get_pos(position) == "PRON" and position == 1:
        position -= 1  # A question: "Are you over the moon?"
    form = sentence.get_form(position)
    if form in ("'re", "'m", "isn", "aren", "wasn", "weren"):
        return True
    if sentence.get_pos(position) not in ("AUX", "VERB"):
        return False
    stem, paraphrase = sentence.stems[position], match.rule.paraphrase
    if form == "'s" or stem == "be":
        return True
    # "Be proceeding" has no counterpart with "seem", nor "be in trouble" with "feel".
    if paraphrase[0].endswith("ing") or (paraphrase[0].endswith("ed") and match.rule.complement):
        return False
    return stem in _LINKING_VERBS or (stem == "feel" and paraphrase[0] not in PREPOSITIONS)


def _skip_adverbs(sentence: Sentence, position: int) -> int:
    """Return the nearest position, from `position` back, that is not a sentence adverb."""
    while sentence.get_form(position) in _SENTENCE_ADVERBS:
        position -= 1
    return position
