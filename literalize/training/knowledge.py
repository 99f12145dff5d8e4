"""Write the tables of lexical knowledge: vectors, neighbors, hypernyms and senses."""

from collections.abc import Container
from pathlib import Path

from literalize.model import vectors
from literalize.model.counts import Counts
from literalize.model.noun_senses import NounSenses
from literalize.model.relations import Hypernyms, Neighbors
from literalize.training import word_features
from literalize.training.corpus_counts import CorpusCounts
from literalize.training.hypernyms import DEFAULT_WEIGHTS, find_hypernyms
from literalize.training.progress import ProgressCallback
from literalize.training.sense_induction import induce_senses
from literalize.training.similarity import find_neighbors

MAX_NOUN_VECTORS = 16_000


def write_vectors_and_neighbors(
    counts: Counts,
    domain_nouns: Container[str],
    directory: Path,
    seed: int,
    report_progress: ProgressCallback,
) -> Neighbors:
    report_progress("computing word vectors")
    nouns = word_features.build_noun_matrix(counts, MAX_NOUN_VECTORS, domain_nouns)
    verbs = word_features.build_verb_matrix(counts)
    word_features.compute_dense_vectors(nouns, seed).save(directory / vectors.NOUNS_FILE)
    word_features.compute_dense_vectors(verbs, seed).save(directory / vectors.VERBS_FILE)
    report_progress("finding neighbors")
    neighbors = Neighbors(find_neighbors(nouns), find_neighbors(verbs))
    neighbors.save(directory)
    return neighbors


def write_hypernyms_and_senses(
    corpus_counts: CorpusCounts,
    hypernyms: Hypernyms,
    senses: NounSenses,
    directory: Path,
    seed: int,
    report_progress: ProgressCallback,
) -> None:
    """Write `hypernyms` and `senses`, extended with those found in `corpus_counts`."""
    report_progress("finding hypernyms")
    new_hypernyms = find_hypernyms(
        corpus_counts.noun_pairs, hypernyms.pattern_weights or DEFAULT_WEIGHTS
    )
    # The base's probabilities take precedence over a domain's "kit (United States)".
    terms = dict(hypernyms.terms)
    for term, probabilities in new_hypernyms.terms.items():
        terms[term] = {**probabilities, **terms.get(term, {})}
    Hypernyms(new_hypernyms.pattern_weights, terms).save(directory)
    report_progress("inducing senses")
    induce_senses(corpus_counts.sample_contexts(), senses, seed).save(directory)
