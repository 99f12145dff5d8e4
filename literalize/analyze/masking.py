"""Mask markup and placeholders before analysis, preserving every offset."""

import re
from collections.abc import Iterator, Sequence

INVISIBLE = "\x00"
"""Replaces inline markup, which is not a word boundary."""
OPAQUE = "\x01"
"""Replaces a placeholder, URL or code, which is tokenized as one name."""

_FORMAT_CHARACTERS = r"\ufeff\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069"

# Every quantifier is bounded or possessive, so that matching stays linear on adversarial input.
_MARKUP = re.compile(
    r"""
    (?P<opaque>
        <(?P<element>code|pre|kbd|samp|var|script|style)\b[^<>]{0,500}+>.{0,2000}?</(?P=element)>
      | `[^`]{1,500}+`
      | \$?\{\{[^{}]{0,500}+\}\} | \{%[^{}]{0,500}+\} | [$%\#]?\{(?!\\)[^{}]{0,500}+\}
      | \[\[[^\[\]]{1,500}+\]\]
      | %(?:\d++\$)?\#@\w++@                                       # Apple's plural variables
      | %(?:\(\w++\)|\d++\$)?[-+\#0]?\d*+(?:\.\d++)?(?:ll?|z)?[sdfiux@](?!\w) | %\w++%
      | \$t\([^()]{0,500}+\)                                       # i18next's nested keys
      | \$[a-z_]\w*+(?:\$(?![\w{]))?
      | (?<![\w+.-])(?:[a-z][a-z+.-]{1,15}+://|www\.|mailto:)[^\s<>"]*[^\s<>".,;:!?)]
    )
  | (?P<boundary></?(?:p|div|li|ul|ol|t[dhr]|table|h[1-6]|title|seg)\b[^<>]{0,2000}+>)
  | (?P<space><br\s*+/?> | <(?!wbr\b)[a-z][^<>]{0,2000}+(?<=/)> | &nbsp; | \\[nN] | \*++)
  | (?P<invisible>
        </?[a-z0-9](?:[^<>"\s]|\s(?=[\w:-]++\s?=|[\s>])|"[^"]{0,2000}+"){0,2000}+>
      | </?[a-z][^<>]{0,2000}+>
      | <!--.{0,2000}?-->
      | &lt;/?[a-z][^<>;]{0,200}+(?:(?<=&quot);[^<>;]{0,200}+){0,20}+(?<=&gt);
      | \{\\[^{}]{0,200}+\}
      | \[/?(?:b|i|u|s|url|color|size|quote)(?:=[^\[\]]{0,500}+)?\]
      | &(?:amp;)?(?:shy|zwn?j|lrm|rlm|NoBreak|ZeroWidthSpace
          |\#0*+(?:173|820[3-7]|8288|65279)|\#x0*+(?:ad|200[b-f]|2060|feff));
      | (?<=[a-z])\\(?:-|u00ad|xad|u200[b-d]|u2060)(?=[a-z])
      | ["""
    + _FORMAT_CHARACTERS
    + "])",
    re.VERBOSE | re.IGNORECASE,
)
_MARKUP_TRIGGER = re.compile(rf"[<`{{\[%$&\\*{_FORMAT_CHARACTERS}]")
_MASK_CHARACTERS = {"opaque": OPAQUE, "boundary": "\t", "space": " ", "invisible": INVISIBLE}


def _may_have_markup(line: str) -> bool:
    # One pattern with these alternatives is slower.
    has_address = "://" in line or "www." in line or "mailto:" in line
    return has_address or _MARKUP_TRIGGER.search(line) is not None


def iter_markup(line: str) -> Iterator[re.Match[str]]:
    """Yield each match; its `lastgroup` is "opaque", "boundary", "space" or "invisible"."""
    return _MARKUP.finditer(line) if _may_have_markup(line) else iter(())


def _mask_match(match: re.Match[str]) -> str:
    return _MASK_CHARACTERS[match.lastgroup or ""] * len(match[0])


def mask_markup(line: str, protected_patterns: Sequence[re.Pattern[str]] = ()) -> str:
    """Return `line` at the same length, with markup and matches of `protected_patterns` masked."""
    masked = _MARKUP.sub(_mask_match, line) if _may_have_markup(line) else line
    if not protected_patterns:
        return masked
    spans = [match.span() for pattern in protected_patterns for match in pattern.finditer(line)]
    if not spans:
        return masked
    characters = list(masked)
    for start, end in spans:
        characters[start:end] = OPAQUE * (end - start)
    return "".join(characters)
