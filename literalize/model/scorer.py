"""`scorer.json`: weights of the edit classifier, substitute ranker and genre classifiers."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Self

import msgspec

from literalize.errors import ModelError
from literalize.model.decoding import Probability, decode_json, write_json

FILE_NAME = "scorer.json"
BIAS = "bias"
MAX_WEIGHT = 100

_Weight = Annotated[float, msgspec.Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]
_Count = Annotated[int, msgspec.Meta(ge=0)]
Logits = tuple[float, float]
"""That an edit is harmless; and that a harmless edit makes a figurative verb literal."""


class ScorerParameters(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The field names are stored keys."""

    weights: dict[str, tuple[_Weight, _Weight]]
    """The edit classifier's, by feature name."""
    calibration: tuple[_Weight, _Weight]
    """The slope and intercept of Platt scaling."""
    threshold: Probability
    """The default minimum score of an edit."""
    detection_threshold: Probability
    """The minimum metaphoricity at which context alone marks a verb as a metaphor."""
    substitute_weights: dict[str, _Weight]
    """The substitute ranker's, by feature name."""
    swaps: dict[str, dict[str, _Count]]
    """How often each verb is a gold substitute for another in the ranker's training data."""
    narrative_words: dict[str, _Weight]
    """The fiction classifier's weights, by word."""
    technical_words: dict[str, _Weight] = msgspec.field(default_factory=dict)
    """The technical-text classifier's weights, by word. Older models have none."""

    @classmethod
    def load(cls, directory: Path) -> Self:
        return decode_json(directory / FILE_NAME, cls)

    def save(self, directory: Path) -> None:
        write_json(directory / FILE_NAME, self)


def check_feature_names(directory: Path, table: str, unknown_names: Collection[str]) -> None:
    """A weight that no feature uses would silently change every score."""
    if unknown_names:
        raise ModelError(
            f"{directory / FILE_NAME}: '{table}' has the unknown feature {min(unknown_names)!r}; "
            "upgrade literalize, or train the model again with this release"
        )
