"""Benchmark inputs: distinct lines of several genres and lengths."""

import random
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from literalize.io.inputs import open_input
from scripts.locations import SHARED
from scripts.results.texts import list_test_lines
from scripts.scorer.judgments import read_lines

HELD_OUT = sorted(SHARED.glob("corpus_dev/*.xz"))
NEWS_PATTERNS = (
    "data/wmt_dev/news*.en", "data/ntrex/dev.en", "corpus_dev/news-*", "corpus_dev/magazine-*",
)  # fmt: skip
MAX_SHORT_LINE_WORDS, MIN_LONG_LINE_WORDS = 12, 30
SENTENCES_PER_PARAGRAPH = 6


def read_bytes(path: Path) -> bytes:
    with open_input(path) as file:
        return file.read()


def read_shuffled_lines(paths: Iterable[Path]) -> list[bytes]:
    lines = list(dict.fromkeys(line for path in paths for line in read_bytes(path).splitlines()))
    random.Random(1).shuffle(lines)
    return lines


def read_news() -> list[bytes]:
    """Return the test and development news, none of which trained the gate."""
    genres = list_test_lines()
    test_locations = genres["news: NTREX"] + genres["news: other"]
    lines = [read_lines(file)[number].encode() for file, number in test_locations]
    paths = (path for pattern in NEWS_PATTERNS for path in sorted(SHARED.glob(pattern)))
    return lines + read_shuffled_lines(paths)


def truncate_to_word_count(lines: Sequence[bytes], max_words: int) -> list[bytes]:
    totals = accumulate(len(line.split()) for line in lines)
    return [line for line, total in zip(lines, totals, strict=True) if total <= max_words]


def build_workloads(paths: Iterable[Path], max_words: int) -> dict[str, list[bytes]]:
    lines, size = read_shuffled_lines(paths), SENTENCES_PER_PARAGRAPH
    workloads = {
        "mixed": lines,
        "short": [line for line in lines if len(line.split()) <= MAX_SHORT_LINE_WORDS],
        "long": [line for line in lines if len(line.split()) >= MIN_LONG_LINE_WORDS],
        "paragraphs": [
            b" ".join(lines[start : start + size]) for start in range(0, len(lines), size)
        ],
    }
    return {
        name: truncate_to_word_count(workload, max_words) for name, workload in workloads.items()
    }


def write_lines(path: Path, lines: Iterable[bytes]) -> Path:
    path.write_bytes(b"".join(line + b"\n" for line in lines))
    return path
