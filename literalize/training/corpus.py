"""Read a corpus of plain text or CoNLL-U in chunks."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from literalize.analyze.screening import get_skip_reason
from literalize.analyze.units import LocatedTree
from literalize.errors import InputError
from literalize.formats.conllu_sentences import read_sentences
from literalize.io.compression import strip_compression_suffix
from literalize.io.inputs import RawInput, open_input
from literalize.io.text import TextInput
from literalize.segments import MAX_LINE_BYTES

CHUNK_CHARACTERS = 3_000_000

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class SourceStats:
    """A corpus file's entry in the manifest. The field names are stored keys."""

    name: str
    lines: int = 0
    words: int = 0
    skipped_lines: int = 0


class CorpusChunk(NamedTuple):
    lines: list[str]
    trees: list[LocatedTree]
    """Each line's tree, where the corpus is CoNLL-U."""


def read_corpus(
    paths: Sequence[Path], encoding: str
) -> tuple[Iterator[CorpusChunk], list[SourceStats]]:
    """Return the chunks, and each file's statistics, which are updated as its chunks are read."""
    for path in paths:
        # A mistyped name must fail now, not after the preceding files have been processed.
        if not path.is_fifo():
            open_input(path).close()
    sources = [SourceStats(path.name) for path in paths]
    pairs = zip(paths, sources, strict=True)
    chunks = (chunk for path, source in pairs for chunk in _iter_chunks(path, encoding, source))
    return chunks, sources


def format_progress(sources: Sequence[SourceStats]) -> str:
    started_sources = [source for source in sources if source.lines]
    word_count = sum(source.words for source in started_sources)
    return f"reading file {len(started_sources)} of {len(sources)}: {word_count:,} words so far"


def check_readable(sources: Sequence[SourceStats], encoding: str) -> None:
    """Raise `InputError` if most lines of a file were skipped."""
    for source in sources:
        if 2 * source.skipped_lines > source.lines:
            raise InputError(
                f"{source.name} is not readable as {encoding} text: {source.skipped_lines:,} of "
                f"its {source.lines:,} lines contain NUL or exceed 1 MiB; check the file and "
                "--encoding"
            )


def _iter_chunks(path: Path, encoding: str, source: SourceStats) -> Iterator[CorpusChunk]:
    is_conllu = strip_compression_suffix(path).suffix.lower() == ".conllu"
    chunk, character_count = CorpusChunk([], []), 0
    for line, tree in (
        _iter_trees(path, source) if is_conllu else _iter_readable_lines(path, encoding, source)
    ):
        chunk.lines.append(line)
        chunk.trees.extend([tree] if tree else [])
        source.words += len(line.split())
        character_count += len(line) + 1
        # A tree takes about thirty times the memory of its text.
        if character_count >= CHUNK_CHARACTERS // (10 if is_conllu else 1):
            yield chunk
            chunk, character_count = CorpusChunk([], []), 0
    if chunk.lines:
        yield chunk


def _iter_trees(path: Path, source: SourceStats) -> Iterator[tuple[str, LocatedTree]]:
    with open_input(path) as file:
        for sentence in read_sentences(file, path):
            source.lines += 1
            yield sentence.text, LocatedTree(sentence.tree, sentence.spans)


def _iter_readable_lines(
    path: Path, encoding: str, source: SourceStats
) -> Iterator[tuple[str, None]]:
    with RawInput(path) as file:
        for line in _split_lines(TextInput(file, encoding)):
            source.lines += 1
            if get_skip_reason(line):
                source.skipped_lines += 1
                continue
            if not line.isascii():
                # The decoder's escapes for undecodable bytes must not reach the model's files.
                line = _SURROGATE.sub("\ufffd", line.removeprefix("\ufeff"))
            yield line.rstrip(), None


def _split_lines(text_chunks: Iterable[str]) -> Iterator[str]:
    """Split at LF, CRLF or CR. A line over `MAX_LINE_BYTES` may be truncated, but stays over it."""
    newline_decoder = io.IncrementalNewlineDecoder(None, translate=True)
    partial_line = ""
    for text in text_chunks:
        *lines, partial_line = (partial_line + newline_decoder.decode(text)).split("\n")
        yield from lines
        partial_line = partial_line[: MAX_LINE_BYTES + 1]
    if last_line := partial_line + newline_decoder.decode("", final=True):
        yield last_line.removesuffix("\n")
