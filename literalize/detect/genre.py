"""The genre classifiers, which are logistic regressions over the words of a sentence.

In fiction, verbs keep their physical sense more often. In technical text, many are terms.
"""

from collections.abc import Iterable, Mapping

from literalize.model.logistic import compute_sigmoid

PRIOR_KEY = ""
"""The key of the intercept among the word weights."""
MAX_FICTION_PROBABILITY = 0.3
MAX_TECHNICAL_PROBABILITY = 0.5
"""The classifier's intercept is fitted to this cutoff."""


def compute_genre_probability(word_weights: Mapping[str, float], forms: Iterable[str]) -> float:
    """Return 0 if `word_weights` is empty, as in a model without this genre's classifier."""
    if not word_weights:
        return 0.0
    logit = sum(filter(None, map(word_weights.get, dict.fromkeys((PRIOR_KEY, *forms)))))
    return compute_sigmoid(logit)
