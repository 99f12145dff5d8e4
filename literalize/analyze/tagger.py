"""Run the bundled network: a tag for each token, and the form and dependents of each verb."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from literalize.analyze.clauses import NAME_CLASSES, TAGS, Form, Role, Verb
from literalize.analyze.features import Featurizer
from literalize.model.network import FEATURE_COUNT, Network

FORMS = tuple(Form)
ROLES = (None, *Role)

_TAG_NAMES = np.array(TAGS + NAME_CLASSES, dtype=object)
_ROLE_NAMES = np.array(ROLES, dtype=object)
_MAX_TOKENS_PER_RUN = 1024


class Prediction(NamedTuple):
    """The network's output for one sentence."""

    tags: list[str]
    verbs: list[Verb]


class Tagger:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._featurize = Featurizer(network.form_rows)

    def predict_batch(
        self,
        sentences: Sequence[list[str]],
        positions: Sequence[Collection[int]],
        force_verbs: bool = False,
    ) -> list[Prediction]:
        """Tag `sentences`, and report the verbs at `positions`; with `force_verbs`, every word."""
        predictions = [Prediction([], []) for _ in sentences]
        # Only sentences of equal length share a run, because padding would change the results.
        indices_by_length = defaultdict(list)
        for index, words in enumerate(sentences):
            indices_by_length[len(words)].append(index)
        for length, indices in indices_by_length.items():
            size = max(_MAX_TOKENS_PER_RUN // length, 1)
            for group in (indices[start : start + size] for start in range(0, len(indices), size)):
                words = [word for index in group for word in sentences[index]]
                is_requested = np.zeros((len(group), length), dtype=np.bool_)
                is_requested.put(
                    [
                        row * length + position
                        for row, i in enumerate(group)
                        for position in positions[i]
                    ],
                    True,
                )
                self._fill_predictions(
                    [predictions[index] for index in group], words, is_requested, force_verbs
                )
        return predictions

    def _fill_predictions(
        self,
        predictions: list[Prediction],
        words: list[str],
        is_requested: NDArray[np.bool_],
        force_verbs: bool,
    ) -> None:
        features = self._featurize(words).reshape(*is_requested.shape, FEATURE_COUNT)
        tags, verb_indices, forms, roles, scores = self._network.run(
            features, is_requested, force_verbs
        )
        for prediction, names in zip(predictions, _TAG_NAMES[tags].tolist(), strict=True):
            prediction.tags.extend(names)
        verb_rows, positions = roles.nonzero()
        role_names = _ROLE_NAMES[roles[verb_rows, positions]].tolist()
        dependents = list(zip(positions.tolist(), role_names, strict=True))
        ends = np.bincount(verb_rows, minlength=len(roles)).cumsum().tolist()
        start = 0
        for (row, position), form, end, verb_scores in zip(
            verb_indices.tolist(), forms.tolist(), ends, scores.tolist(), strict=True
        ):
            verb = Verb(position, FORMS[form], dependents[start:end], *verb_scores)
            predictions[row].verbs.append(verb)
            start = end
