"""Fit the genre classifiers: `narrative_words` and `technical_words` in `scorer.json`."""

import random
import sys
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import logit
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from literalize.analyze.tokens import split_forms
from literalize.detect.genre import (
    MAX_FICTION_PROBABILITY,
    MAX_TECHNICAL_PROBABILITY,
    PRIOR_KEY,
    compute_genre_probability,
)
from scripts.locations import SHARED
from scripts.scorer.judgments import TECHNICAL_PREFIX, read_lines
from scripts.scorer.model_updates import update_scorer
from scripts.sources import check_permitted
from scripts.technical_corpus import TRAINING_SOURCES

FICTION_VOCABULARY_SIZE, TECHNICAL_VOCABULARY_SIZE = 8000, 5000
FICTION_LINES, NONFICTION_LINES = 40_000, 8000
"""Sample sizes per corpus file."""
NEWS_FILES = (
    "data/wmt_dev/news2016.en", "data/ntrex/dev.en", "data/ud_ewt/train.conllu.xz",
    "labeled_data/sentences/news-dev.txt", "labeled_data/sentences/vivid-dev.txt",
    "labeled_data/sentences/vivid-dev-3.txt",
)  # fmt: skip
NEWS_WEIGHT = 5
"""The corpus has few news reports; without these, "he said" would be classified as fiction."""
TECHNICAL_FILES = tuple(f"{TECHNICAL_PREFIX}{source.name}.txt" for source in TRAINING_SOURCES)
HELD_OUT_MODULUS = 10
CALIBRATION_FILES = (
    "labeled_data/sentences/news-dev-2.txt", "data/newsmet/headlines.jsonl",
    "corpus_dev/news-congresspress-01.txt.xz", "corpus_dev/business-beigebook-01.txt.xz",
    "corpus_dev/business-federalreserve-01.txt.xz",
)  # fmt: skip
MAX_FALSE_POSITIVE_RATE = 0.01
"""The fraction of each calibration file that may be classified as technical."""
HELD_OUT_FILES = (
    "labeled_data/sentences/news-dev-3.txt", "corpus_dev/magazine-slate-01.txt.xz",
    "corpus_dev/fiction-standardebooks1950s-01.txt.xz",
)  # fmt: skip

type Genre = Literal["fiction", "technical", "other"]


class GenreExample(NamedTuple):
    words: list[str]
    genre: Genre
    weight: int = 1


def extract_words(line: str) -> list[str]:
    # Punctuation is left out, so that tokenizing a text or curling its quotes changes nothing.
    return [sys.intern(form) for form in split_forms(line) if form.isalpha()]


def read_sentences(file: str) -> list[list[str]]:
    return [extract_words(line) for line in read_lines(file).values()]


def read_technical_sentences(file: str, *, is_held_out: bool) -> list[list[str]]:
    return [
        extract_words(line)
        for line in read_lines(file).values()
        if (zlib.crc32(line.encode()) % HELD_OUT_MODULUS == 0) == is_held_out
    ]


def iter_examples() -> Iterator[GenreExample]:
    for path in sorted(SHARED.glob("corpus/*.xz")):
        genre: Genre = "fiction" if path.name.startswith("fiction") else "other"
        lines = list(read_lines.__wrapped__(f"corpus/{path.name}").values())
        count = min(FICTION_LINES if genre == "fiction" else NONFICTION_LINES, len(lines))
        for line in random.Random(0).sample(lines, count):
            yield GenreExample(extract_words(line), genre)
    for file in NEWS_FILES:
        yield from (GenreExample(words, "other", NEWS_WEIGHT) for words in read_sentences(file))
    for file in TECHNICAL_FILES:
        for words in read_technical_sentences(file, is_held_out=False):
            yield GenreExample(words, "technical")


def fit_word_weights(
    examples: Sequence[GenreExample], genre: Genre, vocabulary_size: int
) -> dict[str, float]:
    vectorizer = CountVectorizer(analyzer=iter, max_features=vocabulary_size, binary=True)
    model = LogisticRegression(alpha=10, max_iter=1000).fit(
        vectorizer.fit_transform(example.words for example in examples),
        [example.genre == genre for example in examples],
        sample_weight=[example.weight for example in examples],
    )
    weights = zip(vectorizer.get_feature_names_out(), model.coef_[0].round(1).tolist(), strict=True)
    intercept = round(model.intercept_.item(), 1)
    return {word: weight for word, weight in weights if weight} | {PRIOR_KEY: intercept}


def compute_probabilities(
    word_weights: Mapping[str, float], sentences: Iterable[list[str]]
) -> np.ndarray:
    return np.array([compute_genre_probability(word_weights, words) for words in sentences])


def calibrate_intercept(word_weights: dict[str, float]) -> dict[str, float]:
    """Shift the intercept so that the worst calibration file has `MAX_FALSE_POSITIVE_RATE`."""
    quantile = 1 - MAX_FALSE_POSITIVE_RATE
    cutoff = max(
        np.quantile(compute_probabilities(word_weights, read_sentences(file)), quantile)
        for file in CALIBRATION_FILES
    )
    shift = float(logit(MAX_TECHNICAL_PROBABILITY) - logit(cutoff))
    # Word weights are multiples of 0.1, so the offset keeps every logit off the cutoff.
    return word_weights | {PRIOR_KEY: round(round(word_weights[PRIOR_KEY] + shift, 1) - 0.05, 2)}


def print_report(fiction_words: Mapping[str, float], technical_words: Mapping[str, float]) -> None:
    texts = {file: read_sentences(file) for file in CALIBRATION_FILES + HELD_OUT_FILES}
    texts |= {file: read_technical_sentences(file, is_held_out=True) for file in TECHNICAL_FILES}
    for file, sentences in texts.items():
        is_fiction = compute_probabilities(fiction_words, sentences) > MAX_FICTION_PROBABILITY
        is_technical = compute_probabilities(technical_words, sentences) > MAX_TECHNICAL_PROBABILITY
        print(
            f"{file}: of {len(sentences)} sentences, {is_fiction.mean():.1%} are classified as "
            f"fiction and {is_technical.mean():.1%} as technical"
        )


def main() -> None:
    check_permitted(NEWS_FILES + TECHNICAL_FILES + CALIBRATION_FILES)
    examples = list(iter_examples())
    general = [example for example in examples if example.genre != "technical"]
    fiction_words = fit_word_weights(general, "fiction", FICTION_VOCABULARY_SIZE)
    technical_words = calibrate_intercept(
        fit_word_weights(examples, "technical", TECHNICAL_VOCABULARY_SIZE)
    )
    print_report(fiction_words, technical_words)
    update_scorer(narrative_words=fiction_words, technical_words=technical_words)


if __name__ == "__main__":
    main()
