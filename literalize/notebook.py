"""HTML for notebooks: a text with highlighted spans."""

from collections.abc import Iterable
from html import escape
from typing import Literal

from literalize.segments import Replacement

# Translucent colors work in light and dark themes.
_STYLES = {
    "del": "background: rgba(230, 70, 70, 0.25)",
    "ins": "background: rgba(50, 180, 90, 0.3); text-decoration: none",
    "mark": "background: rgba(240, 190, 40, 0.4); color: inherit",
}
# Without these classes, Jupyter renders text between two dollar signs as mathematics.
_CONTAINER = '<div class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">{}</div>'


def render_element(tag: Literal["del", "ins", "mark"], title: str, text: str) -> str:
    if not text:
        return ""
    return f'<{tag} style="{_STYLES[tag]}" title="{escape(title)}">{escape(text)}</{tag}>'


def render_html(text: str, highlights: Iterable[Replacement] = ()) -> str:
    """Escape `text`, and put the HTML of each highlight in place of its span."""
    pieces = []
    copied_end = 0
    for start, end, markup in highlights:
        pieces += [escape(text[copied_end:start]), markup]
        copied_end = end
    pieces.append(escape(text[copied_end:]))
    # A notebook cannot be saved with the surrogates that represent undecodable bytes.
    return _CONTAINER.format("".join(pieces)).encode(errors="replace").decode()
