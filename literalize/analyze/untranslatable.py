"""Find the elements of a text whose markup forbids changing their content."""

import re
from bisect import bisect_right

from literalize.segments import Span

_ESCAPE = re.compile(
    r"&(?:amp;)?(?:(lt|\#0*+60|\#x0*+3c)|(gt|\#0*+62|\#x0*+3e)|quot|apos|\#0*+3[49]|\#x0*+2[27]);",
    re.IGNORECASE,
)
# Moses' tokenizer puts spaces between a tag's parts. WebVTT writes classes as `<c.name>`.
_TAG = re.compile(
    r"""<\s*+(?P<slash>/?)\s*+(?P<name>[a-z][\w:-]*+)
        (?P<attributes>(?:=\s*+"[^"<]*+"|=\s*+'[^'<]*+'|[^<>])*+)>""",
    re.VERBOSE | re.IGNORECASE,
)
_NO_TRANSLATE = re.compile(
    r"""\btranslate\s*+=[\s\\"'“”‘’]*+(?:no|false)\b
      | (?:^|\bclass(?:name)?\s*+=)[^=]{0,500}?(?<![\w-])(?:no|skip)translate(?![\w-])""",
    re.VERBOSE | re.IGNORECASE,
)
_VERBATIM_ELEMENTS = frozenset("cite code kbd pre samp tt".split())
_VOID_ELEMENTS = frozenset("area br col embed hr img input link meta track wbr".split())


def find_untranslatable_spans(text: str) -> list[Span]:
    """Return disjoint spans in order. An element with no end tag extends to the end of `text`."""
    if "<" not in text and "&" not in text:
        return []
    spans = []
    open_name = ""
    start = depth = 0
    for tag in _TAG.finditer(_ESCAPE.sub(_unescape_with_padding, text)):
        name, attributes = tag["name"].lower(), tag["attributes"]
        if name in _VOID_ELEMENTS or attributes.rstrip().endswith("/"):
            continue
        if depth and name == open_name:
            depth += -1 if tag["slash"] else 1
            if not depth:
                spans.append((start, tag.start()))
        elif not depth and not tag["slash"] and _is_untranslatable(name, attributes):
            open_name, start, depth = name, tag.end(), 1
    return [*spans, (start, len(text))] if depth else spans


def find_enclosing_span(spans: list[Span], offset: int) -> Span | None:
    """`spans` must be sorted and disjoint."""
    index = bisect_right(spans, offset, key=lambda span: span[1])
    return spans[index] if index < len(spans) and spans[index][0] <= offset else None


def _is_untranslatable(name: str, attributes: str) -> bool:
    return name in _VERBATIM_ELEMENTS or _NO_TRANSLATE.search(attributes) is not None


def _unescape_with_padding(escape: re.Match[str]) -> str:
    """Pad the character to the escape's length, inside the tag, so that offsets are preserved."""
    if escape[2]:
        return ">".rjust(len(escape[0]))
    return ("<" if escape[1] else '"').ljust(len(escape[0]))
