"""Write the shipped model's hypernyms and noun senses, and fit the pattern classifier.

Patterns and contexts come from a sample of the corpus: all of it would make the tables too large.
"""

import zlib
from collections.abc import Iterable
from functools import cache
from itertools import islice
from pathlib import Path

from nltk.corpus import wordnet

from literalize.io.inputs import open_input
from literalize.model.loader import Model
from literalize.model.noun_senses import NounSenses
from literalize.model.relations import Hypernyms
from literalize.training import hypernyms, knowledge
from literalize.training.corpus_counts import CorpusCounts
from literalize.training.counting import count_corpus
from literalize.training.hypernyms import HypernymPair
from scripts.locations import CORPUS, SHIPPED_MODEL, WORKSPACE
from scripts.scorer.model_updates import update_settings

SAMPLE_STRIDE = 8
MAX_SYNSETS = 3


def count_corpus_sample(model: Model, paths: Iterable[Path]) -> CorpusCounts:
    directory = WORKSPACE / "knowledge"
    directory.mkdir(parents=True, exist_ok=True)
    with (directory / "sample.txt").open("wb") as sample:
        for path in paths:
            with open_input(path) as file:
                sample.writelines(islice(file, 0, None, SAMPLE_STRIDE))
    return count_corpus([directory / "sample.txt"], model, directory, "utf-8", 1, print)[0]


@cache
def _get_synsets_and_ancestors(term: str) -> tuple[frozenset[str], frozenset[str]]:
    """Return the term's most frequent synsets, and their ancestors."""
    synsets = wordnet.synsets(term.replace(" ", "_"), wordnet.NOUN)[:MAX_SYNSETS]
    ancestors = (
        parent for synset in synsets for path in synset.hypernym_paths() for parent in path[:-1]
    )
    return frozenset(synset.name() for synset in synsets), frozenset(
        synset.name() for synset in ancestors
    )


def label_hypernym_pairs(pairs: Iterable[HypernymPair]) -> dict[HypernymPair, bool]:
    """Label the pairs whose words are both in WordNet."""
    return {
        (term, hypernym): not _get_synsets_and_ancestors(term)[1].isdisjoint(
            _get_synsets_and_ancestors(hypernym)[0]
        )
        for term, hypernym in pairs
        if _get_synsets_and_ancestors(term)[0] and _get_synsets_and_ancestors(hypernym)[0]
    }


def is_held_out(pair: HypernymPair) -> bool:
    """A fifth of the terms are excluded from training, to evaluate the classifier."""
    return zlib.crc32(pair[0].lower().encode()) % 5 == 0


def fit_pattern_weights(corpus_counts: CorpusCounts) -> dict[str, float]:
    features = hypernyms.extract_features(hypernyms.count_patterns(corpus_counts.noun_pairs))
    return hypernyms.fit_classifier(
        features, label_hypernym_pairs(pair for pair in features if not is_held_out(pair))
    )


def write_hypernyms_and_senses(corpus_counts: CorpusCounts, directory: Path) -> None:
    classifier = Hypernyms(fit_pattern_weights(corpus_counts))
    knowledge.write_hypernyms_and_senses(
        corpus_counts, classifier, NounSenses.create_empty(), directory, 0, print
    )


def main() -> None:
    corpus_counts = count_corpus_sample(Model(), sorted(CORPUS.glob("*.txt.xz")))
    write_hypernyms_and_senses(corpus_counts, SHIPPED_MODEL)
    update_settings()


if __name__ == "__main__":
    main()
