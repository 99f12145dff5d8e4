"""Recognize tokens that are only part of a word, because markup or an entity divides the word."""

import html
import re
import unicodedata

from literalize.analyze.masking import INVISIBLE

_CONTEXT_LENGTH = 64
_HYPHENS = "-‐‑⁃−﹣－᠆·‧"
_TOKENIZED_ENTITY = re.compile(r" &(?:amp;)? (#?) ?(\w{1,32}+) ; ")
_JOINED_BEFORE = re.compile(rf"[^\W_][{_HYPHENS}]?$")
_JOINED_AFTER = re.compile(rf"[{_HYPHENS}]?[^\W_]")
# Masking turns these into spaces: emphasis inside a word, and hyphenation at a line break.
_DIVIDED_BEFORE = re.compile(r"[a-z](?:\*++|(?:[-‐\u00ad]|&shy;)(?:\s|<br\s?/?>|\\[nN]))$")
_DIVIDED_AFTER = re.compile(r"\*++[a-z]|(?:\u00ad|&shy;)\s")


def is_word_fragment(text: str, masked: str, start: int, end: int) -> bool:
    """Return whether the displayed word extends beyond `text[start:end]`."""
    context_start = max(start - _CONTEXT_LENGTH, 0)
    return bool(
        _JOINED_BEFORE.search(_decode_visible_text(masked[context_start:start])[-3:])
        or _JOINED_AFTER.match(_decode_visible_text(masked[end : end + _CONTEXT_LENGTH]))
        or (text[start].islower() and _DIVIDED_BEFORE.search(text, context_start, start))
        or _DIVIDED_AFTER.match(text, end)
    )


def _decode_visible_text(masked: str) -> str:
    """Decode entities, even if escaped twice; drop format characters and combining marks."""
    if "&" in masked:
        masked = html.unescape(html.unescape(_TOKENIZED_ENTITY.sub(r"&\1\2;", masked)))
    masked = masked.replace(INVISIBLE, "")
    if masked.isascii():
        return masked
    return "".join(
        character for character in masked if unicodedata.category(character) not in ("Cf", "Mn")
    )
