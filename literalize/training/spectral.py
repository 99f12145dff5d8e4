"""Spectral clustering by MNCut (Meila and Shi 2001) over Jensen-Shannon similarity."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigh
from scipy.sparse import csr_array
from scipy.special import xlogy
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from literalize.model.clusters import Clusters


def compute_jensen_shannon(counts: csr_array) -> NDArray[np.float64]:
    """Return the divergence, in nats, between every two rows taken as distributions."""
    rows = csr_array(normalize(counts.astype(np.float64), norm="l1"))
    columns = rows.tocsc()
    row_count = rows.shape[0]
    divergences = np.empty((row_count, row_count))
    for row in range(row_count):
        row_slice = slice(rows.indptr[row], rows.indptr[row + 1])
        # Only shared features bring the divergence below its maximum of log 2.
        shared = columns[:, rows.indices[row_slice]]
        p, q = np.repeat(rows.data[row_slice], np.diff(shared.indptr)), shared.data
        overlap = xlogy(p + q, p + q) - xlogy(p, p) - xlogy(q, q)
        divergences[row] = np.log(2) - np.bincount(shared.indices, overlap, row_count) / 2
    return divergences


def cluster_words(
    words: Sequence[str], counts: csr_array, cluster_count: int, seed: int
) -> Clusters:
    """Cluster words by their rows of feature counts. Members keep the order of `words`."""
    similarity = np.exp(-compute_jensen_shannon(counts))
    scale = similarity.sum(axis=1) ** -0.5
    # This symmetric matrix has the eigenvectors of the random walk's, each row rescaled.
    leading_indices = [len(words) - cluster_count, len(words) - 1]
    _, eigenvectors = eigh(similarity * np.outer(scale, scale), subset_by_index=leading_indices)
    labels = KMeans(cluster_count, n_init=5, random_state=seed).fit_predict(normalize(eigenvectors))
    members: dict[int, list[str]] = {}
    for word, label in zip(words, labels.tolist(), strict=True):
        members.setdefault(label, []).append(word)
    return Clusters(list(members.values()))
