"""Two logistic regressions over the same features.

An edit fails either by doing harm or by replacing a literal verb. A feature often predicts the two
with opposite signs, so each has its own regression.
"""

from collections.abc import Mapping

from literalize.model.loader import Model
from literalize.model.scorer import BIAS, Logits, check_feature_names
from literalize.score.features import DENSE_FEATURES, FEATURE_TEMPLATES


def is_known_feature(name: str) -> bool:
    return name in DENSE_FEATURES or name.partition("=")[0] + "=" in FEATURE_TEMPLATES


class EditClassifier:
    def __init__(self, model: Model) -> None:
        self._weights = model.scorer.weights
        unknown = [name for name in self._weights if name != BIAS and not is_known_feature(name)]
        check_feature_names(model.directory, "weights", unknown)

    def compute_logits(self, features: Mapping[str, float], start: Logits | None = None) -> Logits:
        """Add the weighted `features` to `start`, or to the bias. Pruned weights are zero."""
        weights = self._weights
        harmless_logit, figurative_logit = start or weights.get(BIAS, (0.0, 0.0))
        for name, value in features.items():
            if pair := weights.get(name):
                harmless_logit += pair[0] * value
                figurative_logit += pair[1] * value
            elif not is_known_feature(name):
                raise KeyError(f"feature {name!r} is not in DENSE_FEATURES or FEATURE_TEMPLATES")
        return harmless_logit, figurative_logit
