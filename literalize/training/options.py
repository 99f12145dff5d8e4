"""The settings of a training run, which the model's manifest records."""

from dataclasses import dataclass

from literalize.errors import SettingsError

MAX_CLUSTERED_WORDS = 8000
"""Clustering holds several square matrices of this order: about 2.5 GB."""


@dataclass(frozen=True)
class TrainingOptions:
    """The field names are stored keys."""

    nouns: int = 4000
    noun_clusters: int = 300
    verbs: int = 2400
    verb_clusters: int = 300
    sps_threshold: float | None = None
    """`None` inherits the threshold of the base model."""
    seed: int = 0

    def __post_init__(self) -> None:
        sizes = ("noun", self.nouns, self.noun_clusters), ("verb", self.verbs, self.verb_clusters)
        for word_class, word_count, cluster_count in sizes:
            if not 1 <= cluster_count <= word_count <= MAX_CLUSTERED_WORDS:
                raise SettingsError(
                    f"--{word_class}s is {word_count} and --{word_class}-clusters is "
                    f"{cluster_count}; give at least one cluster, no fewer {word_class}s than "
                    f"clusters, and at most {MAX_CLUSTERED_WORDS} {word_class}s"
                )
        if not 0 <= self.seed < 2**32:
            raise SettingsError(f"--seed is {self.seed}; give an integer from 0 to {2**32 - 1}")
        if self.sps_threshold is not None and not self.sps_threshold >= 0:
            raise SettingsError(f"--sps-threshold is {self.sps_threshold}; give 0 or more")
