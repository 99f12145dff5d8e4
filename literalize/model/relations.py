"""Neighbors and hypernyms learned from raw text. Both tables are optional."""

import sys
from pathlib import Path
from typing import Annotated, Self

import msgspec

from literalize.model.decoding import Probability, Word, decode_json, write_json

NEIGHBORS_FILE = "neighbours.json"
HYPERNYMS_FILE = "hypernyms.json"
BIAS = "bias"

_FiniteFloat = Annotated[float, msgspec.Meta(ge=-sys.float_info.max, le=sys.float_info.max)]


class Neighbors(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The words most similar to each word, nearest first. The field names are stored keys."""

    nouns: dict[str, list[Word]] = {}
    verbs: dict[str, list[Word]] = {}

    @classmethod
    def load(cls, directory: Path) -> Self:
        return decode_json(directory / NEIGHBORS_FILE, cls)

    def save(self, directory: Path) -> None:
        write_json(directory / NEIGHBORS_FILE, self)


class Hypernyms(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The field names are stored keys."""

    pattern_weights: dict[str, _FiniteFloat] = {}
    """The pattern classifier's weights, stored so that training does not need WordNet."""
    terms: dict[str, dict[Word, Probability]] = {}
    """The hypernyms of each noun or name, with their probabilities."""

    @classmethod
    def load(cls, directory: Path) -> Self:
        return decode_json(directory / HYPERNYMS_FILE, cls)

    def save(self, directory: Path) -> None:
        write_json(directory / HYPERNYMS_FILE, self)

    def get_hypernyms(self, term: str) -> list[str]:
        """Return the hypernyms of `term`, most probable first."""
        probabilities = self.terms.get(term, {})
        return sorted(probabilities, key=lambda hypernym: -probabilities[hypernym])
