"""Parse a sample of the corpus with spaCy, as silver training data for the analyzer."""

import io
import random
import re
from collections import Counter
from pathlib import Path

import spacy
from spacy.tokens import DocBin

from literalize.io.inputs import open_input
from scripts.locations import CORPUS, WORKSPACE

SILVER = WORKSPACE / "silver"
SHARD_SIZE = 10_000
SHARD_COUNT = 40
# News, reviews and fiction are more frequent in the filter's input than in the corpus.
GENRE_WEIGHTS = {"magazine": 4.0, "news": 2.0, "blog": 2.0, "fiction": 1.5, "politics": 0.5}
VERB_LIKE = re.compile(r"\b[a-z]{2,}(?:ed|ing)\b")
SENTENCES_PER_RARE_VERB = 4


def sample_sentences(seed: int = 0) -> list[str]:
    """Take `SENTENCES_PER_RARE_VERB` for each verb-like word, then sample by genre weight."""
    rng = random.Random(seed)
    keyed_sentences = []
    for path in sorted(CORPUS.glob("*.txt.xz")):
        weight = GENRE_WEIGHTS.get(path.name.split("-")[0], 1.0)
        with io.TextIOWrapper(open_input(path), "utf-8") as lines:
            keyed_sentences += [(rng.expovariate(weight), line.strip()) for line in lines]
    keyed_sentences.sort()
    word_counts: Counter[str] = Counter()
    with_rare_verbs: list[str] = []
    others: list[str] = []
    for _, sentence in keyed_sentences:
        words = VERB_LIKE.findall(sentence)
        is_needed = any(word_counts[word] < SENTENCES_PER_RARE_VERB for word in words)
        if is_needed:
            word_counts.update(words)
        (with_rare_verbs if is_needed else others).append(sentence)
    sample = (with_rare_verbs + others)[: SHARD_SIZE * SHARD_COUNT]
    rng.shuffle(sample)
    return sample


def load_sentences() -> list[str]:
    """Return the sample, which is cached in the workspace."""
    path = SILVER / "sentences.txt"
    if not path.exists():
        SILVER.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(sample_sentences()), encoding="utf-8")
    return path.read_text(encoding="utf-8").split("\n")


def get_shard_path(shard_index: int) -> Path:
    return SILVER / f"{shard_index:02}.spacy"


def main() -> None:
    sentences = load_sentences()
    parser = spacy.load("en_core_web_md")
    for shard_index in range(SHARD_COUNT):
        path = get_shard_path(shard_index)
        if path.exists():
            continue
        shard = sentences[shard_index * SHARD_SIZE : (shard_index + 1) * SHARD_SIZE]
        DocBin(docs=parser.pipe(shard, batch_size=128)).to_disk(path.with_suffix(".part"))
        path.with_suffix(".part").rename(path)
        print(f"parsed shard {shard_index + 1} of {SHARD_COUNT}", flush=True)


if __name__ == "__main__":
    main()
