"""Split a masked line into sentences of tokens, the same way for raw and Moses-tokenized text."""

import html
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

from literalize.analyze.masking import INVISIBLE, OPAQUE
from literalize.segments import Span

MAX_SENTENCE_TOKENS = 160
"""Longer sentences are split, because argument scoring is quadratic in the length."""
MAX_WORD_LENGTH = 64

_APOSTROPHE = r"(?:['’]|&apos;|&\#0?39;|&rsquo;)"
_CLITIC = rf"{_APOSTROPHE}(?i:s|t|re|ve|ll|d|m)\b"
_LETTERS = r"[\w\u0300-\u036f\udc80-\udcff]"
# Compounds, paths and subword pieces stay whole, so that no edit can fall inside one.
_JOINER = rf"(?:[-‐‑./@]|\x00++|@@[ ]|[ ]@-@[ ]|(?<=\d)[,:](?=\d)|(?!{_CLITIC}){_APOSTROPHE})"
_TOKEN = re.compile(
    rf"""(
        [A-Za-z]++(?=[ ][^@]|,)
      | [nN]{_APOSTROPHE}[tT]\b | {_CLITIC}
      | [@\#]?{_LETTERS}++(?:{_JOINER}{_LETTERS}++)*+
      | &\#?\w{{1,8}}+; | \x01++ | \.{{2,}}+ | -{{2,}}+ | `` | ''
      | [\t\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]++ | [^\s\x00]
    )""",
    re.VERBOSE,
)
_CHARACTER_NORMALIZATION = str.maketrans(
    {"’": "'", "‘": "'", "‐": "-", "‑": "-", INVISIBLE: None} | dict.fromkeys("“”„«»", '"')
)
_PUNCTUATION_FORMS = {
    "``": '"', "''": '"', "—": "--", "–": "--", "---": "--", "…": "...", "-lrb-": "(", "-rrb-": ")",
}  # fmt: skip
_SENTENCE_END = re.compile(r"[.!?](?![\"”’')\s]*+$)|[\t\n\r\x0b\x0c\x1c-\x1e\x85\u2028\u2029]")
_ABBREVIATIONS = frozenset(
    "mr mrs ms dr prof st mt ft gen gov sen rep rev lt col sgt capt maj adm det insp supt hon jr "
    "sr inc corp co ltd bros vs etc no nos fig vol pp al approx dept est ave blvd jan feb mar apr "
    "jun jul aug sep sept oct nov dec calif fla".split()
)
_INITIALS = re.compile(r"[a-z]{1,2}(?:\.[a-z])++|[a-z]")


def unescape_word(word: str) -> str:
    """Decode HTML entities, Moses' split hyphens and BPE separators."""
    return html.unescape(word).replace(" @-@ ", "-").replace("@@ ", "")


@lru_cache(maxsize=1 << 13)
def normalize_word(word: str) -> str:
    """Return the word in lower case, without escapes, markup or typographic variants."""
    if word.isalnum():
        return word.lower()
    if word[0] == OPAQUE:
        return OPAQUE
    form = unescape_word(word).translate(_CHARACTER_NORMALIZATION).lower()
    return _PUNCTUATION_FORMS.get(form, form)


def truncate_words(words: list[str]) -> list[str]:
    """Truncate words to `MAX_WORD_LENGTH`, which bounds the memory of the word caches."""
    is_short = max(map(len, words), default=0) <= MAX_WORD_LENGTH
    return words if is_short else [word[:MAX_WORD_LENGTH] for word in words]


def split_forms(masked: str) -> list[str]:
    """Return `LineTokens(masked).forms`, for a caller that needs no offsets."""
    return list(map(normalize_word, truncate_words(_TOKEN.findall(masked))))


def split_chunks(masked: str) -> list[str]:
    """Split a line into parts whose tokens are the same alone as in the line."""
    # Only the separators of Moses and BPE put a space inside a token.
    return [masked] if "@" in masked else masked.split(" ")


class LineTokens:
    """The tokens of one line. Offsets are computed lazily, because few lines get an edit."""

    def __init__(self, masked: str) -> None:
        self.masked = masked
        self._pieces = _TOKEN.split(masked)
        self.words = truncate_words(self._pieces[1::2])
        self.forms = list(map(normalize_word, self.words))

    @cached_property
    def spans(self) -> list[Span]:
        ends = list(accumulate(map(len, self._pieces)))
        return list(zip(ends[0::2], ends[1::2], strict=False))

    def iter_sentence_ranges(self) -> Iterator[Span]:
        """Yield the token range of each sentence. Tabs and line separators always end one."""
        if len(self.words) <= MAX_SENTENCE_TOKENS and not _SENTENCE_END.search(self.masked):
            return iter([(0, len(self.words))] if self.words else [])
        return ((start, end) for start, end in self._split_sentences() if start < end)

    def _split_sentences(self) -> Iterator[Span]:
        forms = [*self.forms, ""]
        start = quote_count = 0
        has_terminator = False
        for index, form in enumerate(forms):
            is_trailing_punctuation = form in (")", ".", "!", "?", ",") or (
                form == '"' and quote_count % 2 == 1
            )
            if form.isspace() or not form:
                yield start, index
                start, quote_count, has_terminator = index + 1, 0, False
                continue
            if (
                has_terminator and not is_trailing_punctuation
            ) or index - start == MAX_SENTENCE_TOKENS:
                yield start, index
                start, quote_count, has_terminator = index, 0, False
            quote_count += form == '"'
            if form in ("!", "?") or (form == "." and not is_abbreviation(forms[index - 1])):
                has_terminator = True
            elif form == ",":
                has_terminator = False


def is_abbreviation(form: str) -> bool:
    return form in _ABBREVIATIONS or _INITIALS.fullmatch(form) is not None
