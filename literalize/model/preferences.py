"""Resnik's selectional preference strength and association, with noun clusters as the classes."""

from bisect import bisect_left
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from literalize.model.clusters import Clusters
from literalize.model.counts import Counts

FILE_NAME = "preferences.npz"


def count_noun_classes(counts: Counts, noun_clusters: Clusters, slot: str) -> NDArray[np.float64]:
    """Count, for each verb (row), the nouns of each cluster (column) in `slot`."""
    table = np.zeros((len(noun_clusters.members), len(counts.verbs)))
    for noun, cluster_index in noun_clusters.cluster_indices.items():
        verbs, pair_counts = counts.get_verb_counts(slot, noun)
        table[cluster_index, verbs] += pair_counts
    return table.T


def _compute_divergence_terms(table: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return P(c|v) log(P(c|v) / P(c)) for each verb and class."""
    prior = table.sum(axis=0) / max(table.sum(), 1)
    posterior = table / np.maximum(table.sum(axis=1, keepdims=True), 1)
    ratio = np.divide(posterior, prior, out=np.ones_like(posterior), where=posterior > 0)
    return np.asarray(posterior * np.log(ratio))


class Preferences:
    """Precomputed from the counts at training time, to reduce start-up time."""

    def __init__(
        self, counts: Counts, noun_clusters: Clusters, arrays: Mapping[str, NDArray[Any]]
    ) -> None:
        self._counts = counts
        self._clusters = noun_clusters
        self.arrays = arrays
        self._strengths, self._terms = arrays["strengths"], arrays["terms"]
        # Flat indices into a slot x verb x class array, delta-encoded to compress better.
        self._cells = arrays["gaps"].cumsum(dtype=np.int64)

    @classmethod
    def estimate(cls, counts: Counts, noun_clusters: Clusters) -> Self:
        strengths, cells, terms = [], [], []
        for slot_index, slot in enumerate(counts.slots):
            table = _compute_divergence_terms(count_noun_classes(counts, noun_clusters, slot))
            strengths.append(table.sum(axis=1))
            cells.append(np.flatnonzero(table) + slot_index * table.size)
            terms.append(table[table != 0])
        arrays: dict[str, NDArray[Any]] = {
            "strengths": np.array(strengths, dtype=np.float32),
            "gaps": np.diff(np.concatenate(cells), prepend=0).astype(np.uint32),
            "terms": np.concatenate(terms).astype(np.float16),
        }
        return cls(counts, noun_clusters, arrays)

    @classmethod
    def load(cls, directory: Path, counts: Counts, noun_clusters: Clusters) -> Self:
        with np.load(directory / FILE_NAME) as arrays:
            return cls(counts, noun_clusters, dict(arrays))

    def save(self, directory: Path) -> None:
        np.savez_compressed(directory / FILE_NAME, allow_pickle=False, **self.arrays)

    def get_strength(self, verb: str, slot: str) -> float:
        """Return the selectional preference strength (SPS) of `verb` for `slot`, in nats."""
        row, column = self._counts.slot_indices.get(slot), self._counts.verb_indices.get(verb)
        return 0.0 if row is None or column is None else float(self._strengths.item(row, column))

    def get_association(self, verb: str, slot: str, noun: str) -> float:
        """Return the fraction of the SPS that the class of `noun` contributes."""
        strength, cluster_index = (
            self.get_strength(verb, slot),
            self._clusters.cluster_indices.get(noun),
        )
        if cluster_index is None or strength <= 0:
            return 0.0
        counts = self._counts
        row = counts.slot_indices[slot] * len(counts.verbs) + counts.verb_indices[verb]
        cell = row * len(self._clusters.members) + cluster_index
        index = bisect_left(self._cells.data, cell)
        is_stored = index < len(self._cells) and self._cells.item(index) == cell
        return float(self._terms.item(index)) / strength if is_stored else 0.0
