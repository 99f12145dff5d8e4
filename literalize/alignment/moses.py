"""Moses tokens, as `sacremoses -l en tokenize` writes them."""

import re
from functools import cache, lru_cache
from typing import Any

from literalize.segments import Span

_DROPPED = re.compile(r"[\s\x00-\x1f]*")


@cache
def _load_tokenizer() -> Any:
    from sacremoses import MosesTokenizer

    return MosesTokenizer(lang="en")


@lru_cache(maxsize=2)
def _split_tokens(line: str) -> tuple[str, ...]:
    """Cached, because a line's text and its links are requested consecutively."""
    return tuple(_load_tokenizer().tokenize(line, escape=False))


def tokenize_line(line: str) -> str:
    return str(_load_tokenizer().escape_xml(" ".join(_split_tokens(line))))


def find_token_spans(line: str) -> list[Span]:
    """Locate the tokens, which contain the line's characters except whitespace and controls."""
    kept_offsets = [
        offset for offset, character in enumerate(line) if not _DROPPED.fullmatch(character)
    ]
    spans = []
    consumed_count = 0
    for token in _split_tokens(line):
        offsets = kept_offsets[consumed_count : consumed_count + len(token)]
        spans.append((offsets[0], offsets[-1] + 1) if offsets else (0, 0))
        consumed_count += len(token)
    return spans
