"""Word links in Pharaoh format: from a rewrite, and composed with an aligner's."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import product, zip_longest
from pathlib import Path

from literalize.edits import Rewrite
from literalize.errors import InputError
from literalize.io.inputs import open_input
from literalize.segments import Span

type WordLink = tuple[int, int]

# ASCII only: aligners do not split at a no-break space.
_WORD = re.compile(r"\S+", re.ASCII)
_LINK = re.compile(rb"(\d{1,9})-(\d{1,9})")


def find_word_spans(text: str) -> list[Span]:
    return [match.span() for match in _WORD.finditer(text)]


def compute_pharaoh_links(
    rewrite: Rewrite, find_spans: Callable[[str], list[Span]] | None = None
) -> str:
    """Link each word of the source to the corresponding words of the output."""
    if not rewrite.edits:
        return _format_identity_links(len((find_spans or _WORD.findall)(rewrite.source)))
    source_words, target_words = (
        _map_offsets_to_words(text, (find_spans or find_word_spans)(text))
        for text in (rewrite.source, rewrite.text)
    )
    links: set[WordLink] = set()
    verb_edits = {e.group: e for e in rewrite.edits if e.start <= e.metaphor.start < e.end}
    source_offset = target_offset = 0
    for edit in rewrite.edits:
        links.update(
            zip(
                source_words[source_offset : edit.start],
                target_words[target_offset : edit.out_start],
                strict=True,
            )
        )
        # A dropped particle or an added adverb is linked to the verb of its rewrite.
        verb_edit = verb_edits.get(edit.group, edit)
        old_words = {*source_words[edit.start : edit.end]} - {-1}
        old_words = old_words or {*source_words[verb_edit.start : verb_edit.end]}
        new_words = {*target_words[edit.out_start : edit.out_end]} - {-1}
        new_words = new_words or {*target_words[verb_edit.out_start : verb_edit.out_end]}
        links.update(product(old_words, new_words))
        source_offset, target_offset = edit.end, edit.out_end
    links.update(zip(source_words[source_offset:], target_words[target_offset:], strict=True))
    return _format_links(link for link in links if -1 not in link)


def _map_offsets_to_words(text: str, spans: list[Span]) -> list[int]:
    words = [-1] * len(text)
    for word, (start, end) in enumerate(spans):
        words[start:end] = [word] * (end - start)
    return words


@lru_cache(maxsize=128)
def _format_identity_links(word_count: int) -> str:
    return _format_links((word, word) for word in range(word_count))


def _format_links(links: Iterable[WordLink]) -> str:
    return " ".join(f"{source}-{target}" for source, target in sorted(links))


def project_links(filter_links_path: Path, translation_links_path: Path) -> Iterator[str]:
    """Compose original-to-literal links with literal-to-translation links, line by line."""
    lines = zip_longest(_iter_links(filter_links_path), _iter_links(translation_links_path))
    for line_number, (filter_links, translation_links) in enumerate(lines, 1):
        if filter_links is None or translation_links is None:
            shorter_path, longer_path = (
                (filter_links_path, translation_links_path)
                if filter_links is None
                else (translation_links_path, filter_links_path)
            )
            raise InputError(
                f"{shorter_path} ends after line {line_number - 1} but {longer_path} continues; "
                "give links for the same text"
            )
        origins = defaultdict(list)
        for original, literal in filter_links:
            origins[literal].append(original)
        last_word = max((literal for literal, _ in translation_links), default=-1)
        if origins and last_word > max(origins):
            raise InputError(
                f"{translation_links_path}, line {line_number}: a link starts at word {last_word}, "
                f"but the filtered line ends at word {max(origins)}; align the filter's "
                "unmodified output, source first, counting words (not subwords) from 0"
            )
        yield _format_links(
            {(word, target) for literal, target in translation_links for word in origins[literal]}
        )


def _iter_links(path: Path) -> Iterator[list[WordLink]]:
    with open_input(path) as file:
        for line_number, line in enumerate(file, 1):
            links = []
            for field in line.removeprefix("\ufeff".encode()).split():
                if not (match := _LINK.fullmatch(field)):
                    raise InputError(
                        f"{path}, line {line_number}: '{field[:40].decode(errors='replace')}' "
                        "is not a word link; give Pharaoh links such as 0-0 1-2"
                    )
                links.append((int(match[1]), int(match[2])))
            yield links
