"""Distributional similarity by t-test weights and the Dice coefficient (Curran 2003)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from literalize.model.clusters import Clusters
from literalize.training.word_features import FeatureMatrix

NEIGHBOR_COUNT = 10
MAX_FEATURES_PER_WORD = 400
"""Comparing only each word's strongest features is several times faster."""


def compute_t_test_weights(counts: csr_array) -> csr_array:
    """Weight each count by (P(w,f) - P(w)P(f)) / sqrt(P(w)P(f)), and keep the positive ones."""
    cells, total = counts.tocoo(copy=True), counts.sum()
    expected = counts.sum(axis=1)[cells.row] * counts.sum(axis=0)[cells.col] / total**2
    cells.data = ((cells.data / total - expected) / np.sqrt(expected)).clip(min=0)
    return _prune_features(csr_array(cells))


def _prune_features(weights: csr_array) -> csr_array:
    for row in np.flatnonzero(np.diff(weights.indptr) > MAX_FEATURES_PER_WORD):
        values = weights.data[weights.indptr[row] : weights.indptr[row + 1]]
        values[values < np.partition(values, -MAX_FEATURES_PER_WORD)[-MAX_FEATURES_PER_WORD]] = 0
    weights.eliminate_zeros()
    return weights


def iter_dice_coefficients(weights: csr_array) -> Iterator[NDArray[np.float64]]:
    """Yield each row's coefficient with every row. Jaccard's would rank them the same way."""
    columns, sums = weights.tocsc(), weights.sum(axis=1)
    for row in range(weights.shape[0]):
        row_slice = slice(weights.indptr[row], weights.indptr[row + 1])
        shared = columns[:, weights.indices[row_slice]]
        minimums = np.minimum(
            np.repeat(weights.data[row_slice], np.diff(shared.indptr)), shared.data
        )
        yield 2 * np.bincount(shared.indices, minimums, len(sums)) / (sums + sums[row] + 1e-12)


def select_nearest(words: Sequence[str], row: int, scores: NDArray[np.float64]) -> list[str]:
    count = min(NEIGHBOR_COUNT + 1, len(scores))
    top_rows = np.sort(np.argpartition(-scores, count - 1)[:count])
    ranked = top_rows[np.argsort(-scores[top_rows], kind="stable")].tolist()
    return [words[other] for other in ranked if other != row and scores[other] > 0][:NEIGHBOR_COUNT]


def find_neighbors(feature_matrix: FeatureMatrix) -> dict[str, list[str]]:
    """Return the words most similar to each word, nearest first."""
    words, counts = feature_matrix
    rows = enumerate(iter_dice_coefficients(compute_t_test_weights(counts)))
    return {
        words[row]: neighbors
        for row, scores in rows
        if (neighbors := select_nearest(words, row, scores))
    }


def assign_to_clusters(
    words: Sequence[str], clusters: Clusters, neighbors: Mapping[str, Sequence[str]]
) -> Clusters:
    """Add each word to the cluster that holds most of its neighbors, if at least two agree."""
    members = [list(cluster) for cluster in clusters.members]
    for word in (word for word in words if word not in clusters.cluster_indices):
        votes = Counter(
            clusters.cluster_indices[n]
            for n in neighbors.get(word, ())
            if n in clusters.cluster_indices
        )
        for cluster_index, count in votes.most_common(1):
            if count > 1:
                members[cluster_index].append(word)
    return Clusters(members)
