"""Induce the senses of nouns by clustering second-order context vectors (Schütze 1998)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from literalize.analyze.terms import NON_NOUN_PREFIX
from literalize.model.noun_senses import MAX_SENSES, NounSenses, format_sense_key
from literalize.model.vectors import Vectors
from literalize.training.word_features import compute_dense_vectors

MAX_VOCABULARY_SIZE = 12_000
CONTEXT_FEATURE_COUNT = 2000
VECTOR_WIDTH = 64
MIN_WORD_COUNT = 8
CONTEXTS_PER_SENSE = 25
"""A noun gets one sense per this many contexts, up to `MAX_SENSES`."""
MAX_CONTEXTS_PER_NOUN = 400


def induce_senses(contexts: Sequence[str], base: NounSenses, seed: int) -> NounSenses:
    """Nouns that are frequent in `contexts` get new senses; all others keep the base's."""
    if len(contexts) < 2 * CONTEXTS_PER_SENSE:
        return base
    vectorizer = CountVectorizer(analyzer=str.split, dtype=np.float32)
    term_matrix = csr_array(vectorizer.fit_transform(contexts))
    word_counts = term_matrix.sum(axis=0)
    columns = np.argsort(-word_counts, kind="stable")[:MAX_VOCABULARY_SIZE]
    columns = columns[word_counts[columns] >= MIN_WORD_COUNT]
    if len(columns) <= VECTOR_WIDTH:
        return base
    words, term_matrix = (
        vectorizer.get_feature_names_out()[columns].tolist(),
        term_matrix[:, columns],
    )
    vectors = (
        _extend_vectors(base.words, words, term_matrix)
        if base.words.words
        else _train_vectors(words, term_matrix, seed)
    )
    rows = vectors.get_rows(words).astype(np.float32)
    context_vectors, occurrences = term_matrix @ rows, term_matrix.tocsc()
    senses = dict(zip(base.senses.words, base.senses.get_rows(base.senses.words), strict=True))
    for column, noun in enumerate(words):
        sentences = occurrences.indices[
            occurrences.indptr[column] : occurrences.indptr[column + 1]
        ][:MAX_CONTEXTS_PER_NOUN]
        if not noun.startswith(NON_NOUN_PREFIX) and len(sentences) >= 2 * CONTEXTS_PER_SENSE:
            for sense_index in range(MAX_SENSES):
                senses.pop(format_sense_key(noun, sense_index), None)
            centroids = _compute_centroids(
                normalize(context_vectors[sentences] - rows[column]), seed
            )
            senses |= {
                format_sense_key(noun, sense_index): row
                for sense_index, row in enumerate(centroids)
            }
    matrix = np.array(list(senses.values()), np.float32).reshape(-1, rows.shape[1])
    return NounSenses(vectors, Vectors.from_floats(list(senses), matrix))


def _train_vectors(words: list[str], term_matrix: csr_array, seed: int) -> Vectors:
    cooccurrences = csr_array(term_matrix.T @ term_matrix[:, :CONTEXT_FEATURE_COUNT])
    cooccurrences.setdiag(0)
    cooccurrences.eliminate_zeros()
    rows = (
        compute_dense_vectors((words, cooccurrences), seed, VECTOR_WIDTH)
        .get_rows(words)
        .astype(np.float32)
    )
    # Center the vectors: their common component would make all contexts similar.
    return Vectors.from_floats(words, rows - rows[:CONTEXT_FEATURE_COUNT].mean(axis=0))


def _extend_vectors(known: Vectors, words: list[str], term_matrix: csr_array) -> Vectors:
    """Embed each new word as the centroid of the known words that co-occur with it."""
    is_known = np.array([word in known for word in words])
    sentences = term_matrix[:, is_known] @ known.get_rows(words).astype(np.float32)
    new_rows = term_matrix[:, ~is_known].T @ sentences
    new_words = [word for word in words if word not in known]
    return Vectors.from_floats(
        [*known.words, *new_words], np.vstack([known.get_rows(known.words), new_rows])
    )


def _compute_centroids(context_vectors: NDArray[np.float32], seed: int) -> NDArray[np.float32]:
    sense_count = min(MAX_SENSES, len(context_vectors) // CONTEXTS_PER_SENSE)
    clustering = KMeans(sense_count, n_init=2, random_state=seed).fit(context_vectors)
    sizes = np.bincount(clustering.labels_, minlength=sense_count)
    return np.asarray(clustering.cluster_centers_[np.argsort(-sizes, kind="stable")])
