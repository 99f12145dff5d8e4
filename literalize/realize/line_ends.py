"""Reject edits that the rest of a hard-wrapped sentence could make wrong.

Lines are independent, so whether a sentence continues is inferred from its own line. The limits
were chosen with `scripts.benchmarks.wrapping`.
"""

import re
from enum import Enum, auto
from itertools import islice
from math import inf

from literalize.analyze.clauses import Clause, Form, Sentence, Tokens
from literalize.analyze.masking import OPAQUE
from literalize.analyze.tokens import is_abbreviation
from literalize.analyze.word_lists import POSSESSIVE_CLITICS
from literalize.detect.frames import Binding
from literalize.lexicon.schema import Pattern
from literalize.model.morphology import Inflection

MIN_WRAPPED_LENGTH = 40
"""In characters. A shorter line with no final punctuation is treated as a label or heading."""
MAX_WRAPPED_LENGTH = 80
"""In characters. A longer line gets only the grammatical checks."""
MIN_SCORE_MARGIN = 0.025
MIN_INDEPENDENT_SCORE_MARGIN = 0.045
"""The rest of a sentence changes its genre probabilities, and so the score."""
MIN_FRAME_CONFIDENCE = 0.98
MIN_COMPLETE_FRAME_CONFIDENCE = 0.65
"""For a title or sentence that looks complete. A lower confidence suggests a fragment."""
MIN_TOKENS_AFTER_FRAME = 3
MIN_TITLE_CASE_RATIO = 0.65

_LINE_END = re.compile(r"[\s\0]*+\Z|[ \0]*+[\r\u2028]")
_TERMINATORS = frozenset({".", "!", "?", "..."})
_CLAUSE_SEPARATORS = frozenset({",", ";", ":", "--", "-"})
_NON_FINAL_TAGS = frozenset({"DET", "ADP", "AUX", "PART", "CCONJ", "SCONJ"})
_NOUN_PHRASE_TAGS = frozenset({"DET", "ADJ", "NUM", "NOUN", "PROPN", "PRON", "ADV", "ADP", "CCONJ"})
_SUBJECT_PRONOUNS = frozenset({"i", "we", "you", "he", "she", "it", "they"})
_NAME_TAGS = frozenset({"NOUN", "PROPN", "ADJ"})
# Paraphrases that often recur on an adjacent line, which the repetition check does not read.
_OFTEN_REPEATED_VERBS = frozenset({"increase", "reduce", "rise", "decline", "weaken", "end"})


class _Start(Enum):
    """Whether a sentence began on the previous line."""

    CLOSED = auto()
    AMBIGUOUS = auto()
    OPEN = auto()


def get_line_end_reason(
    clause: Clause, binding: Binding, paraphrase: Pattern, score_margin: float, is_idiom: bool
) -> str:
    """Return how an adjacent line could make this edit wrong, or the empty string.

    `score_margin` is the paraphrase's score minus the threshold.
    """
    sentence = clause.sentence
    start = _classify_start(sentence)
    if start is _Start.OPEN and _depends_on_previous_word(clause, paraphrase):
        return "the line starts mid-sentence, and the verb's form depends on the previous line"
    if _has_open_end(sentence):
        # The context network reads to the end of the sentence, so an idiom's margin is unknown.
        score_margin = 0 if is_idiom and score_margin < inf else score_margin
        return _get_open_end_reason(clause, binding, paraphrase, start, score_margin)
    if _get_length(sentence.line_tokens) > MAX_WRAPPED_LENGTH or _is_tokenized(sentence):
        return ""
    if start is _Start.OPEN:
        return "the line starts mid-sentence, and the previous line could change the verb's sense"
    if start is _Start.AMBIGUOUS and not _is_context_independent(
        clause, binding, paraphrase, score_margin
    ):
        return "the line may start mid-sentence, and the previous line could change the sense"
    # The capital of "I" does not show that a sentence starts. An idiom depends less on it.
    if (
        sentence.line_tokens.words[0] == "I"
        and not is_idiom
        and sentence.start_index == 0
        and score_margin < MIN_SCORE_MARGIN
    ):
        return "the line may start mid-sentence, and the score is near the threshold"
    if _is_wrapped(sentence.line_tokens) and (
        score_margin < MIN_SCORE_MARGIN
        or clause.frame_confidence < MIN_COMPLETE_FRAME_CONFIDENCE
        or _has_british_spelling(sentence, paraphrase)
    ):
        return "the line is hard-wrapped, and adjacent lines could change the sense or spelling"
    return ""


def _get_open_end_reason(
    clause: Clause, binding: Binding, paraphrase: Pattern, start: _Start, score_margin: float
) -> str:
    sentence, line = clause.sentence, clause.sentence.line_tokens
    last, length = len(sentence.words) - 1, _get_length(line)
    # A heading or caption often ends in an idiom's noun: "Banks feel the pinch".
    ends_in_idiom = length < MIN_WRAPPED_LENGTH and sentence.get_pos(last) in ("NOUN", "NUM")
    if _ends_at_verb(clause, binding) and not ends_in_idiom:
        return "the line ends at the verb, and the next line could add an object or particle"
    is_table_cell = sentence.start_index > 1 and line.words[sentence.start_index - 1] == "\t"
    is_title = (
        (sentence.start_index == 0 or length > MAX_WRAPPED_LENGTH)
        and clause.frame_confidence >= MIN_COMPLETE_FRAME_CONFIDENCE
        and (length > MAX_WRAPPED_LENGTH or score_margin >= MIN_INDEPENDENT_SCORE_MARGIN)
        and _is_title_case(sentence)
    )
    if length < MIN_WRAPPED_LENGTH or is_table_cell or is_title:
        if sentence.get_pos(last) in _NON_FINAL_TAGS:
            return "the line ends mid-phrase, and the next line could change the verb's sense"
        return ""
    trailing_count = last - _find_frame_end(clause, binding)
    if trailing_count == 0:
        return "the line ends at the verb's object, and the next line could extend it"
    may_be_headline = (
        sentence.start_index == 0
        and start is not _Start.OPEN
        and sentence.forms[last] not in _CLAUSE_SEPARATORS
    )
    is_safe = (
        _is_context_independent(clause, binding, paraphrase, score_margin)
        and trailing_count >= MIN_TOKENS_AFTER_FRAME
        and not _has_british_spelling(sentence, paraphrase)
    )
    if length > MAX_WRAPPED_LENGTH or (may_be_headline and is_safe):
        return ""
    return "the sentence is unterminated, and the next line could change the verb's sense"


def _get_length(line: Tokens) -> int:
    """Return the line's length in characters, without indentation."""
    return line.spans[-1][1] - line.spans[0][0]


def _is_context_independent(
    clause: Clause, binding: Binding, paraphrase: Pattern, score_margin: float
) -> bool:
    """Test for the kind of edit that the rest of a sentence almost never changes."""
    objects = (*binding.slots["X"], *binding.slots["Y"])
    return (
        score_margin >= MIN_INDEPENDENT_SCORE_MARGIN
        and clause.frame_confidence >= MIN_FRAME_CONFIDENCE
        # Without an object, the subject decides the sense, and the subject may be incomplete.
        and bool(objects)
        and all(noun.position > clause.position for noun in objects)
        and not binding.frame.complement
        and paraphrase.verb not in _OFTEN_REPEATED_VERBS
    )


def _has_british_spelling(sentence: Sentence, paraphrase: Pattern) -> bool:
    morphology = sentence.morphology
    return not morphology.british.keys().isdisjoint(morphology.get_forms(paraphrase.verb))


def _is_wrapped(line: Tokens) -> bool:
    """Test whether the line's first or last sentence is visibly incomplete."""
    has_open_start = line.words[0].islower() and not line.masked.islower()
    return has_open_start or not _is_terminated(line.forms)


def _classify_start(sentence: Sentence) -> _Start:
    first = next(index for index, word in enumerate(sentence.words) if word[0].isalnum())
    if any(word[0].isalnum() for word in islice(sentence.line_tokens.words, sentence.start_index)):
        return _Start.CLOSED
    if OPAQUE in sentence.forms[:first]:
        # A placeholder may be the subject, and has no capital.
        is_subject = _is_finite_verb(sentence, first) and _is_terminated(sentence.line_tokens.forms)
        return _Start.CLOSED if is_subject else _Start.AMBIGUOUS
    if sentence.words[first].islower():
        if not (
            sentence.line_tokens.masked.islower() and _is_terminated(sentence.line_tokens.forms)
        ):
            return _Start.OPEN
        # The pronoun "i" shows that the text was lower-cased; a subject only suggests it.
        if "i" in sentence.words:
            return _Start.CLOSED
        return _Start.AMBIGUOUS if _starts_with_subject(sentence, first) else _Start.OPEN
    tag, next_word = sentence.get_pos(first), "".join(sentence.words[first + 1 : first + 2])
    if next_word == ":":
        # A speaker or a label.
        return _Start.CLOSED
    if tag not in _NAME_TAGS and not (tag == "ADV" and next_word.istitle()):
        return _Start.CLOSED
    # The capital may belong to a name, especially if the line's last sentence is cut off.
    is_wrapped = _is_terminated(sentence.forms) and not _is_terminated(sentence.line_tokens.forms)
    is_complete = not is_wrapped and _starts_with_subject(sentence, first)
    return _Start.CLOSED if is_complete else _Start.AMBIGUOUS


def _starts_with_subject(sentence: Sentence, first: int) -> bool:
    """Test for a noun phrase at index `first`, followed by a verb that may be finite."""
    is_pronoun = sentence.get_form(first) in _SUBJECT_PRONOUNS
    if not is_pronoun and sentence.get_pos(first) not in ("DET", *_NAME_TAGS):
        return False
    end = first + 1
    while (
        sentence.get_pos(end) in _NOUN_PHRASE_TAGS or sentence.get_form(end) in POSSESSIVE_CLITICS
    ):
        end += 1
    return _is_finite_verb(sentence, end)


def _is_finite_verb(sentence: Sentence, index: int) -> bool:
    is_verb = sentence.get_pos(index) in ("VERB", "AUX")
    return is_verb and not sentence.get_form(index).endswith("ing")


def _has_open_end(sentence: Sentence) -> bool:
    end = sentence.get_span(len(sentence.words) - 1)[1]
    return bool(_LINE_END.match(sentence.line_tokens.masked, end)) and not _is_terminated(
        sentence.forms
    )


def _is_terminated(forms: list[str]) -> bool:
    """Test for final punctuation after the last word, ignoring quotes, brackets and markup."""
    for index in reversed(range(len(forms))):
        if forms[index] in _TERMINATORS:
            is_last_period = forms[index] == "." and index == len(forms) - 1
            return not (is_last_period and is_abbreviation(forms[index - 1]))
        if forms[index][:1].isalnum() or forms[index] == ",":
            break
    return False


def _is_tokenized(sentence: Sentence) -> bool:
    """Test for a space before the final punctuation: tokenized text is not hard-wrapped."""
    last = len(sentence.words) - 1
    start = sentence.get_span(last)[0]
    return sentence.get_form(last) in _TERMINATORS and sentence.line_tokens.masked.endswith(
        " ", 0, start
    )


def _is_title_case(sentence: Sentence) -> bool:
    words = [word for word in sentence.line_tokens.words if len(word) > 3 and word.isalpha()][1:]
    return len(words) >= 3 and sum(map(str.istitle, words)) >= MIN_TITLE_CASE_RATIO * len(words)


def _find_verb_end(clause: Clause, binding: Binding) -> int:
    return max((clause.position, *binding.tail, *binding.preposition))


def _find_frame_end(clause: Clause, binding: Binding) -> int:
    """Return the index of the last token among the verb, its fixed words and its slots' heads."""
    heads = (nouns[0].position for nouns in binding.slots.values() if nouns)
    return max((_find_verb_end(clause, binding), *heads))


def _ends_at_verb(clause: Clause, binding: Binding) -> bool:
    """Test whether only adverbs and function words follow the verb and its fixed words."""
    sentence = clause.sentence
    trailing = range(_find_verb_end(clause, binding) + 1, len(sentence.words))
    return all(
        sentence.get_pos(index) in ("ADV", *_NON_FINAL_TAGS) or sentence.get_form(index) == OPAQUE
        for index in trailing
    )


def _depends_on_previous_word(clause: Clause, paraphrase: Pattern) -> bool:
    """Test whether an article or auxiliary before the line could require another form."""
    sentence = clause.sentence
    if any(sentence.get_pos(index) not in ("ADV", "PUNCT") for index in range(clause.position)):
        return False
    forms = sentence.morphology.get_forms(paraphrase.verb)
    is_past = clause.form in (Form.PAST, Form.PERFECT, Form.PASSIVE)
    return clause.is_modifier or (
        is_past and forms[Inflection.PAST] != forms[Inflection.PARTICIPLE]
    )
