"""Properties of a whole line that affect an edit: its casing, spelling and quotations."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Literal

from literalize.analyze.clauses import Sentence
from literalize.analyze.units import AnalyzedLine
from literalize.analyze.untranslatable import find_enclosing_span, find_untranslatable_spans
from literalize.analyze.word_lists import QUOTATION_MARKS
from literalize.realize.machine_text import is_machine_text
from literalize.realize.references import is_reference
from literalize.segments import Span

MINOR_WORDS = frozenset("a an the and or but nor of in on at to for by with as from into".split())

_OPENING_QUOTES = ("“", "«", "„", "``")
_CLOSING_QUOTES = ("”", "»", "''")
_BEFORE_OPENING_QUOTE = ("", " ", "\t", "(", "[", "=", "\0")
# Formats replace each inline tag with U+2060.
_EMPHASIS = re.compile(
    r"""(?:<|&lt;|\[)(?P<name>i|em|b|strong|u|a)\b[^<>\]]{0,300}?(?:>|&gt;|\])
        .{1,300}?(?:<|&lt;|\[)/(?P=name)\b
      | (?<![\w*])(?P<mark>\*{1,3}+|_{1,2}+)(?=\S).{1,300}?(?P=mark)
      | \[[^\[\]]{1,300}+\](?=\() | \{\\i1\}.{1,300}?\{\\i0\}
      | (?<!\u2060)\u2060++[^\u2060]{1,300}+\u2060""",
    re.VERBOSE | re.IGNORECASE,
)
_EMPHASIS_TRIGGER = re.compile(r"[<&\[*_{\u2060]")


class LineContext:
    """Each property is computed lazily, because few lines have a candidate edit."""

    def __init__(self, line: AnalyzedLine) -> None:
        self.text = line.text
        self.is_complete = line.is_complete
        self.tokens = line.sentences[0].line_tokens
        self.morphology = line.sentences[0].morphology

    @cached_property
    def is_code_or_log(self) -> bool:
        return is_machine_text(self.text)

    @cached_property
    def is_reference(self) -> bool:
        return is_reference(self.text)

    def is_untranslatable(self, offset: int) -> bool:
        return find_enclosing_span(self._untranslatable_spans, offset) is not None

    @cached_property
    def _untranslatable_spans(self) -> list[Span]:
        return find_untranslatable_spans(self.text)

    def find_emphasis(self, sentence: Sentence, position: int) -> range | None:
        """Return the line's tokens in the italics, bold or link text around a word, if any."""
        span = find_enclosing_span(self._emphasis_spans, sentence.get_span(position)[0])
        if span is None:
            return None
        start, stop = (bisect_right(self.tokens.spans, (offset, 0)) for offset in span)
        start += self.tokens.forms[start] == "["
        return range(start, stop - (self.tokens.forms[stop - 1] == "]"))

    @cached_property
    def _emphasis_spans(self) -> list[Span]:
        if not _EMPHASIS_TRIGGER.search(self.text):
            return []
        return [match.span() for match in _EMPHASIS.finditer(self.text)]

    @cached_property
    def is_british(self) -> bool:
        return not self.morphology.american.keys().isdisjoint(self.tokens.forms)

    @cached_property
    def quotations(self) -> list[range | None]:
        """For each token, the tokens between the innermost quotation marks around it, if any."""
        token_count = len(self.tokens.words)
        spans: list[range] = []
        open_indices: dict[str, int] = {}
        for index, mark in enumerate(self.tokens.forms):
            if mark not in QUOTATION_MARKS:
                continue
            side = self._classify_quote(index, self.tokens.words[index])
            if mark in open_indices and side != "opens":
                spans.append(range(open_indices.pop(mark) + 1, index))
            elif side == "opens" or (side == "either" and self._can_open_quotation(index)):
                open_indices[mark] = index
            elif mark == '"' and not spans:
                # A quotation may span several lines.
                spans.append(range(index))
        if '"' in open_indices:
            spans.append(range(open_indices['"'] + 1, token_count))
        innermost: list[range | None] = [None] * token_count
        for span in sorted(spans, key=len, reverse=True):
            innermost[span.start : span.stop] = [span] * len(span)
        return innermost

    def _can_open_quotation(self, index: int) -> bool:
        """In tokenized text, a single quote after a plural is more likely a possessive."""
        words, forms = self.tokens.words, self.tokens.forms
        if index == len(words) - 1:
            return False
        is_after_plural = index > 0 and forms[index - 1].endswith("s")
        return forms[index] == '"' or not is_after_plural or words[index + 1].istitle()

    def _classify_quote(self, index: int, word: str) -> Literal["opens", "closes", "either"]:
        if word in _OPENING_QUOTES or word in _CLOSING_QUOTES:
            return "opens" if word in _OPENING_QUOTES else "closes"
        start, end = self.tokens.spans[index]
        has_space_before = self.tokens.masked[max(start - 1, 0) : start] in _BEFORE_OPENING_QUOTE
        has_space_after = not self.tokens.masked[end : end + 1].strip()
        if has_space_before == has_space_after:
            return "either" if has_space_before or word not in "'’" else "closes"
        return "opens" if has_space_before else "closes"


def is_headline_cased(sentence: Sentence) -> bool:
    """Return whether the sentence is in title case or uppercase, so capitals do not mark names."""
    words = [
        word
        for word in sentence.words
        if len(word) > 3 and word.isalpha() and word not in MINOR_WORDS
    ]
    return sum(word.islower() for word in words) <= len(words) // 8
