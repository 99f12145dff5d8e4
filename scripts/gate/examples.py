"""Convert labeled lines to the gate network's inputs."""

from collections.abc import Iterable, Sequence
from itertools import batched
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from literalize.analyze.masking import mask_markup
from literalize.detect.form_ids import FormEncoder
from literalize.detect.gate_inputs import GateFeaturizer
from literalize.model.gate import GateInputs, GateTables
from scripts.gate import labels

NOT_A_VERB = -2.0
"""The score of a word that the pipeline does not analyze as a verb."""
REPEAT_COUNTS = {"examples": 4, "headlines": 2}


class Examples(NamedTuple):
    inputs: GateInputs
    scores: NDArray[np.float32]

    def select(self, rows: NDArray[np.int64]) -> Examples:
        return Examples(GateInputs(*(each[rows] for each in self.inputs)), self.scores[rows])


def concatenate_examples(parts: Sequence[Examples]) -> Examples:
    columns = zip(*(part.inputs for part in parts), strict=True)
    return Examples(
        GateInputs(*map(np.concatenate, columns)), np.concatenate([part.scores for part in parts])
    )


def load_examples(forms: Sequence[str], tables: GateTables, names: Iterable[str]) -> Examples:
    encoder = FormEncoder(forms)
    featurize, parts = GateFeaturizer(tables, encoder), []
    for name in names:
        for batch in batched(labels.read_labeled_lines(name), 20_000, strict=False):
            ids, starts = encoder.encode_lines([mask_markup(line.text) for line in batch])
            scores = np.full(len(ids), NOT_A_VERB, np.float32)
            for start, line in zip(starts.tolist(), batch, strict=True):
                for index, score in line.scores:
                    scores[start + index] = score
            offsets, inputs = featurize(ids)
            parts += REPEAT_COUNTS.get(name, 1) * [Examples(inputs, scores[offsets])]
    return concatenate_examples(parts)
