"""The context of a quoted or emphasized span, used to classify it as speech, title or message."""

from typing import NamedTuple, Self

from literalize.analyze.clauses import Sentence
from literalize.analyze.word_lists import QUOTATION_MARKS

CONTEXT_TOKENS = 12
SPEECH_VERBS = frozenset(
    "say tell add ask reply answer explain state declare argue warn insist claim note write "
    "comment remark continue conclude shout cry whisper exclaim admit tweet recall observe "
    "stress announce respond think quote accord".split()
)


class QuotedText(NamedTuple):
    """A span of a line without its delimiters. `before` and `after` hold normalized forms."""

    words: list[str]
    before: list[str]
    """The preceding tokens of the sentence, without `separator`."""
    separator: str
    """The comma, colon or dash that introduces the span, if any."""
    previous_tag: str
    """The part of speech of the last token of `before`."""
    after: list[str]
    next_tag: str
    is_attributed: bool
    """Whether a verb of speech precedes the span."""

    @classmethod
    def from_span(cls, sentence: Sentence, span: range) -> Self:
        """`span` holds token indices in the line, and may extend beyond `sentence`."""
        forms = sentence.line_tokens.forms
        start, stop = span.start, span.stop
        start -= start > 0 and forms[start - 1] in QUOTATION_MARKS
        stop += forms[stop : stop + 1] in (['"'], ["'"])
        start -= start > 0 and forms[start - 1] == "("
        separator = forms[start - 1] if start and forms[start - 1] in (",", ":", "--", "-") else ""
        start -= bool(separator)
        sentence_start = sentence.start_index if sentence.start_index <= span.start else 0
        before = forms[max(start - CONTEXT_TOKENS, sentence_start) : start]
        return cls(
            sentence.line_tokens.words[span.start : min(span.stop, span.start + 100)],
            before,
            separator,
            sentence.get_pos(start - 1 - sentence.start_index),
            forms[stop : stop + CONTEXT_TOKENS],
            sentence.get_pos(stop - sentence.start_index),
            not SPEECH_VERBS.isdisjoint(map(sentence.morphology.get_stem, before)),
        )

    @property
    def previous_form(self) -> str:
        return self.before[-1] if self.before else ""

    @property
    def is_punctuated(self) -> bool:
        """Whether the span ends as a sentence or a reported clause does."""
        return self.words[-1] in (".", ",", "!", "?", "...", "…")
