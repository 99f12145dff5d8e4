"""Convert the chosen words to character replacements that match the line's case and spelling."""

from literalize.analyze.clauses import Clause
from literalize.realize.line_context import MINOR_WORDS, LineContext, is_headline_cased
from literalize.realize.words import UngrammaticalError, WordsByPosition
from literalize.segments import Replacement


def build_replacements(
    clause: Clause, words: WordsByPosition, line: LineContext
) -> list[Replacement]:
    """Return the changed spans in order. Words separated by one space share a span."""
    sentence = clause.sentence
    spans: list[Replacement] = []
    for position, new_words in sorted(words.items()):
        if new_words == [sentence.get_form(position)]:
            continue
        start, end = sentence.get_span(position)
        if line.text[start:end] != sentence.words[position] or not line.text[start].isalpha():
            raise UngrammaticalError("the words contain markup")
        text = " ".join(_match_case_and_spelling(clause, position, new_words, line))
        if not text.isprintable():
            raise UngrammaticalError("the paraphrase contains a control character")
        if spans and line.text[spans[-1].end : start] == " " and (spans[-1].text or not text):
            previous = spans.pop()
            spans.append(Replacement(previous.start, end, f"{previous.text} {text}".rstrip()))
        elif text:
            spans.append(Replacement(start, end, text))
        else:
            spans.append(_build_deletion(line.text, start, end, spans[-1].end if spans else 0))
    return [_trim_unchanged_suffix(span, line.text) for span in spans]


def _build_deletion(text: str, start: int, end: int, min_start: int) -> Replacement:
    """Delete the word and one adjacent space."""
    if start > min_start and text[start - 1] == " ":
        return Replacement(start - 1, end, "")
    if text.startswith(" ", end):
        return Replacement(start, end + 1, "")
    raise UngrammaticalError("deleting a word would leave its markup empty")


def _trim_unchanged_suffix(span: Replacement, text: str) -> Replacement:
    while " " in span.text and text.endswith(
        suffix := span.text[span.text.rindex(" ") :], 0, span.end
    ):
        span = Replacement(span.start, span.end - len(suffix), span.text.removesuffix(suffix))
    return span


def _match_case_and_spelling(
    clause: Clause, position: int, words: list[str], line: LineContext
) -> list[str]:
    sentence = clause.sentence
    verb, original = sentence.words[clause.position], sentence.words[position]
    if line.is_british:
        words = [line.morphology.british.get(word, word) for word in words]
    if verb.isupper():
        return [word.upper() for word in words]
    styled = list(words)
    if verb.istitle() and is_headline_cased(sentence) and len(sentence.words) > 1:
        has_lowercase_minor_words = not any(
            word.istitle() and word.lower() in MINOR_WORDS for word in sentence.words[1:]
        )
        styled = [
            word if has_lowercase_minor_words and word in MINOR_WORDS else word.capitalize()
            for word in words
        ]
    if (
        words
        and original[0].isupper()
        and (position <= clause.position or words[0] not in MINOR_WORDS)
    ):
        styled[0] = words[0].capitalize()
    return styled
