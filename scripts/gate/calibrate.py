"""Set the gate's cutoff for each edit threshold, on text that it was not trained on."""

from math import inf

import numpy as np

from literalize.model.gate import GateModel
from literalize.model.loader import Model
from scripts.gate.examples import load_examples
from scripts.gate.labels import CALIBRATION_NAMES
from scripts.locations import GATE_MODEL

THRESHOLD_OFFSETS = 0.0, -0.02, -0.04, -0.07, -0.12, -0.17, -0.22
"""From the default threshold, in descending order."""
MAX_MISS_RATE = 0.0012
"""Most calibration text resembles the training text. Other text loses several times as much."""


def main() -> None:
    gate, default_threshold = GateModel.load(GATE_MODEL), Model().scorer.threshold
    metadata = gate.metadata
    sets = [load_examples(metadata.forms, gate.tables, [name]) for name in CALIBRATION_NAMES]
    logits = [gate.compute_logits(examples.inputs) for examples in sets]
    metadata.cutoffs, cutoff = [], inf
    for threshold in (round(default_threshold + offset, 3) for offset in THRESHOLD_OFFSETS):
        edits = [each[e.scores >= threshold] for each, e in zip(logits, sets, strict=True)]
        # A lower threshold must keep every edit of a higher one.
        cutoff = min(cutoff, round(float(np.quantile(np.concatenate(edits), MAX_MISS_RATE)), 3))
        metadata.cutoffs.append((threshold, cutoff))
        print(f"threshold {threshold}, cutoff {cutoff}")
        for name, verbs, accepted in zip(CALIBRATION_NAMES, logits, edits, strict=True):
            print(
                f"  {name}: passes {np.mean(verbs >= cutoff):.1%} of {len(verbs):,} verbs, "
                f"misses {np.sum(accepted < cutoff)} of {len(accepted):,} edits"
            )
    metadata.save(GATE_MODEL)


if __name__ == "__main__":
    main()
