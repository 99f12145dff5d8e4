"""Find the parts of a text that a translation must contain verbatim, and check that it does."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from literalize.analyze.masking import iter_markup
from literalize.analyze.untranslatable import find_untranslatable_spans
from literalize.segments import Span

# Emphasis marks and invisible characters may be dropped or moved.
_OPTIONAL_MARKUP = re.compile(r"\*++|.|(?:&(?!lt;|nbsp;)|\\(?![nN])).*", re.DOTALL)
_TAG = re.compile(r"(?:<|&lt;|\[)(?P<slash>/?)(?P<name>\w[\w:-]*+)[^<>]*?(?:>|&gt;|\])")
_BARE_TAG = re.compile(r"</?\w++\s*+/?>")
_UNNUMBERED_PLACEHOLDER = re.compile(r"%[-+#\d.]*+[a-z@]|\{(?:[:!][^{}]*+)?\}")
_PATH_OR_EMAIL = re.compile(
    r"""(?<![^\s("'“>])(?: [A-Za-z]:\\ | (?:~|\.\.?|/\w++)/ | [\w.+-]++@[\w-]++\. )[\w./\\-]*\w""",
    re.VERBOSE,
)
_BRACE = re.compile(r"[{}]")


def find_verbatim_spans(text: str, extra_spans: Iterable[Span] = ()) -> list[Span]:
    """Return the sorted, disjoint spans of tags, placeholders, paths, code and `extra_spans`."""
    spans = [each.span() for each in iter_markup(text) if not _OPTIONAL_MARKUP.fullmatch(each[0])]
    if "/" in text or "\\" in text or "@" in text:
        spans += (match.span() for match in _PATH_OR_EMAIL.finditer(text))
    spans += [*_iter_brace_spans(text), *find_untranslatable_spans(text), *extra_spans]
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif start < end:
            merged.append((start, end))
    return merged


def _iter_brace_spans(text: str) -> Iterator[Span]:
    """Nested braces are an ICU message, whose keywords must not be translated."""
    starts = []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            starts.append(brace.start())
        elif starts:
            yield starts.pop(), brace.end()


def is_tag(markup: str) -> bool:
    return _TAG.fullmatch(markup) is not None


def preserves_markup(source: str, translation: str) -> bool:
    """Tags must nest as in `source`, and unnumbered placeholders such as `%s` keep their order."""
    if not (expected := _list_markup(source)):
        return True
    known = set(expected)
    actual = [markup for markup in _list_markup(translation) if markup in known]
    return _compute_signature(actual) == _compute_signature(expected)


def _list_markup(text: str) -> list[str]:
    items = (text[start:end] for start, end in find_verbatim_spans(text))
    return [item.lower() if _BARE_TAG.fullmatch(item) else item for item in items]


def _compute_signature(items: list[str]) -> tuple[Counter[str], list[str], list[str]]:
    tags = [tag for tag in map(_TAG.fullmatch, items) if tag]
    closed_names = {tag["name"] for tag in tags if tag["slash"]}
    unpaired: list[str] = []
    for tag in tags:
        if tag["slash"] and unpaired[-1:] == [tag["name"]]:
            unpaired.pop()
        elif tag["name"] in closed_names:
            unpaired.append(tag["slash"] + tag["name"])
    return Counter(items), unpaired, list(filter(_UNNUMBERED_PLACEHOLDER.fullmatch, items))
