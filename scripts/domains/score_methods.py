"""Score similarity, hypernyms and sense induction as Jurafsky and Martin (20.7-20.10) describe."""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from statistics import fmean

from nltk.corpus import wordnet
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score, rand_score
from sklearn.preprocessing import normalize

from literalize.analyze.analyzer import Analyzer
from literalize.analyze.terms import get_content_words
from literalize.batching import iter_batches
from literalize.evaluation.judging import compute_wilson_interval
from literalize.io.inputs import open_input
from literalize.model.loader import Model
from literalize.training import hypernyms, similarity, word_features
from literalize.training.corpus_counts import CorpusCounts
from literalize.training.knowledge import MAX_NOUN_VECTORS
from literalize.training.noun_pairs import HEARST_PATTERNS
from scripts.compile_knowledge import count_corpus_sample, is_held_out, label_hypernym_pairs
from scripts.locations import CORPUS, DATA

SAMPLE_SIZE = 1000
MIN_USES_PER_LABEL = 3


def get_related_words(word: str, part_of_speech: str) -> set[str]:
    """Return synonyms, hypernyms, hyponyms and the words that share a hypernym."""
    synsets = wordnet.synsets(word, part_of_speech)
    parents = [parent for synset in synsets for parent in synset.hypernyms()]
    children = [child for synset in synsets + parents for child in synset.hyponyms()]
    return {name for synset in synsets + parents + children for name in synset.lemma_names()} - {
        word
    }


def score_similarity(model: Model) -> None:
    counts = model.counts
    for part_of_speech, (words, table), neighbors, vectors in (
        (wordnet.NOUN, word_features.build_noun_matrix(counts, MAX_NOUN_VECTORS),
         model.neighbors.nouns, model.noun_vectors),
        (wordnet.VERB, word_features.build_verb_matrix(counts),
         model.neighbors.verbs, model.verb_vectors),
    ):  # fmt: skip
        vocabulary = set(words)
        sampled_rows = random.Random(0).sample(range(len(words)), SAMPLE_SIZE)
        gold = {
            row: expected
            for row in sampled_rows
            if (expected := get_related_words(words[row], part_of_speech) & vocabulary)
        }
        pmi = csr_array(normalize(word_features.compute_positive_pmi(table)))
        cosines = (pmi[list(gold)] @ pmi.T).toarray()
        systems: dict[str, Sequence[Sequence[str]]] = {
            "t-test, Dice": [neighbors.get(words[row], []) for row in gold],
            "PMI, cosine": [
                similarity.select_nearest(words, *pair) for pair in zip(gold, cosines, strict=True)
            ],
            "PMI, SVD, cosine": [
                vectors.find_nearest(words[row], similarity.NEIGHBOR_COUNT)[:10] for row in gold
            ],
        }
        for name, predictions in systems.items():
            pairs = list(zip(map(set, predictions), gold.values(), strict=True))
            precision = fmean(
                len(predicted & expected) / max(len(predicted), 1) for predicted, expected in pairs
            )
            recall = fmean(
                len(predicted & expected) / len(expected) for predicted, expected in pairs
            )
            print(
                f"{part_of_speech} ({len(gold)}) {name}: "
                f"precision {precision:.3f}, recall {recall:.3f}"
            )


def score_hypernyms(model: Model, corpus_counts: CorpusCounts) -> None:
    pattern_counts = hypernyms.count_patterns(corpus_counts.noun_pairs)
    print("bootstrapped:", hypernyms.bootstrap_patterns(pattern_counts))
    features = hypernyms.extract_features(pattern_counts)
    labels = label_hypernym_pairs(filter(is_held_out, features))
    weights = model.hypernyms.pattern_weights
    probabilities = {
        pair: hypernyms.predict_probability(features[pair], weights) for pair in labels
    }
    hearst = [pair for pair in labels if not HEARST_PATTERNS.isdisjoint(features[pair])]
    systems = {
        "any pattern": list(labels),
        "Hearst": hearst,
        "bootstrapped": {
            *hearst,
            *(pair for pair in labels if features[pair]["bootstrapped patterns"]),
        },
        "classifier, as many as Hearst": sorted(labels, key=lambda pair: -probabilities[pair])[
            : len(hearst)
        ],
    } | {
        f"classifier at {threshold}": [pair for pair in labels if probabilities[pair] >= threshold]
        for threshold in (0.2, 0.4)
    }
    for name, pairs in systems.items():
        hits = sum(labels[pair] for pair in pairs)
        value, low, high = compute_wilson_interval(hits, len(pairs))
        recall = hits / sum(labels.values())
        print(
            f"{name}: {len(pairs)} pairs, {value:.3f} ({low:.2f}-{high:.2f}), recall {recall:.2f}"
        )


def iter_labeled_uses(model: Model, path: Path) -> Iterator[tuple[str, int, int]]:
    """Yield a noun, its induced sense, and whether VUA's linguists found it metaphorical."""
    with open_input(path) as file:
        rows = [row for row in map(json.loads, file) if row["pos"]]
    batches = iter_batches(row["sentence"] for row in rows)
    lines = chain.from_iterable(map(Analyzer(model).analyze_lines, batches))
    for row, line in zip(rows, lines, strict=True):
        context = [word for sentence in line.sentences for word in get_content_words(sentence)]
        for word, tag, label in zip(
            row["sentence"].split(), row["pos"], row["labels"], strict=False
        ):
            noun = model.morphology.get_lemma(word.lower(), "NOUN")
            if (
                tag == "NOUN"
                and (sense := model.noun_senses.choose_sense(noun, context)) is not None
            ):
                yield noun, sense, label


def score_senses(model: Model, paths: Sequence[Path]) -> None:
    uses = defaultdict(list)
    for noun, sense, label in (use for path in paths for use in iter_labeled_uses(model, path)):
        uses[noun].append((sense, label))
    ambiguous = [
        tuple(zip(*noun_uses, strict=True))
        for noun_uses in uses.values()
        if min(sum(label == label_value for _, label in noun_uses) for label_value in (0, 1))
        >= MIN_USES_PER_LABEL
    ]
    rng = random.Random(0)
    print(f"{len(ambiguous)} nouns, {sum(len(labels) for _, labels in ambiguous)} uses")
    systems: dict[str, Sequence[Sequence[Sequence[int]]]] = {
        "induced": ambiguous,
        "shuffled": [(rng.sample(senses, len(senses)), labels) for senses, labels in ambiguous],
        "one sense": [([0] * len(labels), labels) for _, labels in ambiguous],
    }
    for name, clusterings in systems.items():
        agreement = fmean(rand_score(*pair) for pair in clusterings)
        adjusted = fmean(adjusted_rand_score(*pair) for pair in clusterings)
        print(f"{name}: pairwise agreement {agreement:.3f}, adjusted for chance {adjusted:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path)
    model = Model(parser.parse_args().model)
    score_similarity(model)
    score_hypernyms(model, count_corpus_sample(model, sorted(CORPUS.glob("*.txt.xz"))))
    score_senses(model, [DATA / "vua" / f"allpos_{split}.jsonl.xz" for split in ("train", "val")])


if __name__ == "__main__":
    main()
