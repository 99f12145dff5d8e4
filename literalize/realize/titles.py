"""Recognize the titles of works, which are names and so cannot be paraphrased."""

import re
from collections.abc import Sequence

from literalize.analyze.clauses import NAME_CLASSES, Clause, Form, Sentence
from literalize.analyze.word_lists import ARTICLES, QUOTATION_MARKS
from literalize.realize.line_context import MINOR_WORDS, is_headline_cased
from literalize.realize.quoted_text import SPEECH_VERBS, QuotedText

_WORK_NOUNS = frozenset(
    "book novel memoir biography autobiography bestseller textbook handbook guide manual report "
    "paper study article essay editorial op-ed column piece post story poem pamphlet thesis "
    "dissertation song single album track hit film movie documentary video episode series show "
    "play musical opera painting exhibition podcast talk lecture seminar webinar workshop course "
    "conference session chapter section appendix heading headline title subtitle theme slogan "
    "motto publication document communication programme program campaign initiative".split()
)
_SUBTITLE_NOUNS = _WORK_NOUNS | frozenset(
    "history review analysis survey introduction overview assessment approach framework strategy "
    "agenda perspective evidence lesson case role insight reflection proceeding finding result "
    "challenge implication manifesto roadmap primer account life trial".split()
)
_NAMING_VERBS = frozenset("titled entitled subtitled headlined headed captioned".split())
_WORK_VERBS = frozenset(
    "read reread watch see sing perform record release publish direct review recommend play "
    "author cite call name like love enjoy".split()
)
_QUESTION_WORDS = frozenset("how why what when who where".split())
_SECTION_NOUNS = frozenset(
    "chapter section part appendix episode lecture lesson module volume".split()
)
_ATTRIBUTION = re.compile(r"(?:, )?(?:by (?!the\b|an?\b|\d|\w+ing\b)|\( (?:\S+ , )?\d{4} \))")


def is_quoted_title(quoted: QuotedText, sentence: Sentence) -> bool:
    previous = sentence.morphology.get_stem(quoted.previous_form)
    first_word = quoted.words[0]
    if quoted.previous_form in _NAMING_VERBS:
        return True
    # A phrase quoted within a sentence starts in lower case; a title does not.
    if first_word.islower() and first_word not in _QUESTION_WORDS:
        return False
    if not is_headline_cased(sentence) and _is_title_cased(quoted.words):
        return True
    if _ATTRIBUTION.match(" ".join(quoted.after)) and quoted.words[-1] != ".":
        return True
    is_reported = quoted.is_attributed or _is_followed_by_speech_verb(quoted, sentence)
    if first_word in ("How", "Why") and quoted.words[-1] not in (".", "?", "!") and not is_reported:
        return True
    is_after_work = previous in _WORK_NOUNS or _is_numbered_part(quoted.before[-2:])
    if quoted.separator:
        is_named = is_after_work or previous in ("call", "name")
        return is_named and (not quoted.is_attributed or _starts_like_title(quoted.words))
    if is_after_work or previous in _WORK_VERBS:
        return True
    if previous == "write":
        return _starts_like_title(quoted.words) and not quoted.is_punctuated
    return _is_noun_phrase(quoted, sentence)


def _is_noun_phrase(quoted: QuotedText, sentence: Sentence) -> bool:
    """Speech is not the object of a preposition, nor the subject of a verb."""
    if quoted.words[0] == "I" or quoted.words[-1] == ".":
        return False
    if quoted.previous_tag == "ADP":
        return not quoted.is_attributed or _starts_like_title(quoted.words)
    if _is_followed_by_speech_verb(quoted, sentence) or quoted.is_attributed:
        return False
    if _is_title_cased(quoted.words) and _starts_like_title(quoted.words):
        return True
    return not quoted.is_punctuated and quoted.next_tag in ("AUX", "VERB")


def _is_followed_by_speech_verb(quoted: QuotedText, sentence: Sentence) -> bool:
    return not SPEECH_VERBS.isdisjoint(map(sentence.morphology.get_stem, quoted.after[:5]))


def is_unquoted_title(clause: Clause) -> bool:
    sentence, position = clause.sentence, clause.position
    return (
        _is_capitalized_as_name(sentence, position)
        or _follows_title_cue(sentence, position)
        or _has_subtitle(clause)
    )


def _is_capitalized_as_name(sentence: Sentence, position: int) -> bool:
    words = sentence.words
    if words[position][0].islower():
        return False
    if is_headline_cased(sentence) and not _has_lower_case_predicate(sentence):
        return _has_attribution(sentence)
    if words[position].isupper():
        # An uppercase phrase is prose, but one word in capitals may be a name or a keyword.
        return not any(other.isupper() for other in words[position + 1 : position + 2])
    starts_clause = position == 0 or (
        sentence.get_pos(position - 1) in ("PUNCT", "SYM")
        and sentence.get_form(position - 1) != ","
    )
    if not starts_clause:
        return True
    for index in range(position + 1, len(words)):
        if words[index] in MINOR_WORDS or sentence.forms[index] == "'s":
            continue
        if sentence.get_form(index + 1) != "'s":
            return words[index].istitle() and sentence.tags[index] not in NAME_CLASSES[:3]
    return False


def _has_lower_case_predicate(sentence: Sentence) -> bool:
    """Find the "saw" of "We saw Killing the Deal.", which is too short for `is_headline_cased`."""
    is_punctuated = sentence.forms[-1] in (".", "?", "!")
    return any(
        tag in ("VERB", "AUX") if is_punctuated else tag == "VERB" and len(word) < 4
        for word, tag in zip(sentence.words, sentence.tags, strict=True)
        if word.islower() and word.isalpha()
    )


def _has_attribution(sentence: Sentence) -> bool:
    """Find an author or a year after a title, but not the agent of "Deal Killed by Senate"."""
    for index, form in enumerate(sentence.forms[1:], start=1):
        if form == "(" and _ATTRIBUTION.match(" ".join(sentence.forms[index : index + 5])):
            return True
        if form == "by" and sentence.get_pos(index - 1) not in ("VERB", "ADP"):
            author = sentence.tags[index + 1 :]
            if author[:1] == ["person"] and author.count("person") > 1:
                return True
    return False


def _follows_title_cue(sentence: Sentence, position: int) -> bool:
    """Find "a paper titled How greed sparked the crisis" and "Chapter 3: Tackling debt"."""
    forms = sentence.forms
    if forms[:2] == ["title", ":"]:
        return True
    if _is_numbered_part(forms[:2]) and sentence.get_form(2) in (":", "-", "--"):
        return forms[-1] != "."
    for start in range(position, 0, -1):
        word, previous = sentence.words[start], forms[start - 1]
        if sentence.tags[start] == "PUNCT":
            break
        if not word.istitle():
            continue
        if previous == ":":
            previous = sentence.get_form(start - 2)
        if previous in _NAMING_VERBS - {"headed"} and forms[start] != "to":
            return True
        is_cue = previous in _WORK_NOUNS or previous in ("called", "read")
        is_opening = forms[start] in {*_QUESTION_WORDS, "the"}
        if is_cue and is_opening and sentence.words[start - 1].islower():
            return True
    return False


def _has_subtitle(clause: Clause) -> bool:
    """Distinguish "Tackling Debt: A Report" from the headline "Report: Tariffs Killed the Deal"."""
    sentence = clause.sentence
    colon = next((i for i, form in enumerate(sentence.forms) if form in (":", "--", "-")), 0)
    title, subtitle = sentence.words[:colon], sentence.words[colon + 1 :]
    if not title or len(subtitle) < 2 or sentence.forms[colon + 1] in QUOTATION_MARKS:
        return False
    stems = [sentence.morphology.get_stem(form) for form in sentence.forms[colon + 1 : colon + 6]]
    if stems[0] in ARTICLES:
        names_genre = not _SUBTITLE_NOUNS.isdisjoint(stems[1:4])
    else:
        names_genre = stems[0] in _SUBTITLE_NOUNS and stems[1] in MINOR_WORDS
    is_subject = (
        sentence.morphology.get_stem(sentence.get_form(clause.position - 1)) in _SUBTITLE_NOUNS
    )
    if is_subject and clause.position > colon and clause.form is not Form.GERUND:
        return False
    # In "Breaking News: Tariffs Kill Deal", a finite verb follows the -ing form's phrase.
    is_nominal = clause.position < colon or clause.form is Form.GERUND
    has_topic = len(title) > 1 and _starts_like_title(title) and is_nominal
    if is_headline_cased(sentence):
        return names_genre or has_topic or (len(title) > 1 and _starts_like_title(subtitle))
    # In sentence case, only a line that is not a sentence can be a title.
    if "AUX" in sentence.tags or sentence.forms[colon] != ":":
        return False
    return (names_genre and has_topic) if subtitle[-1] == "." else (names_genre or has_topic)


def _is_numbered_part(forms: Sequence[str]) -> bool:
    return (
        len(forms) == 2
        and forms[0] in _SECTION_NOUNS
        and (forms[1][0].isdigit() or len(forms[1]) < 4)
    )


def _starts_like_title(words: Sequence[str]) -> bool:
    first = words[0].lower()
    is_gerund = first.endswith("ing") and not first.endswith("thing") and len(first) > 5
    return is_gerund or first in ("how", "why")


def _is_title_cased(words: Sequence[str]) -> bool:
    major_words = [word for word in words[1:] if word.isalpha() and word not in MINOR_WORDS]
    is_capitalized = all(word[0].isupper() or len(word) < 4 for word in major_words)
    return is_capitalized and any(word.istitle() for word in major_words)
