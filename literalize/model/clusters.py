"""Clusters of nouns or of verbs, stored one per line."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

NOUNS_FILE = "noun-clusters.txt"
VERBS_FILE = "verb-clusters.txt"


class Clusters:
    def __init__(self, members: Sequence[Sequence[str]]) -> None:
        self.members = members
        self.cluster_indices = {
            word: index for index, words in enumerate(members) for word in words
        }

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls([line.split(", ") for line in path.read_text(encoding="utf-8").splitlines()])

    def save(self, path: Path) -> None:
        path.write_bytes("".join(", ".join(words) + "\n" for words in self.members).encode())

    def get_cluster_key(self, word: str) -> int | str:
        """Identify the cluster of `word`. An unclustered word is a singleton cluster."""
        return self.cluster_indices.get(word, word)

    def get_cluster_members(self, word: str) -> Sequence[str]:
        return self.members[self.cluster_indices[word]] if word in self.cluster_indices else [word]
