"""Refit the scorer without each feature group, and compare on the last round of judging."""

import numpy as np
from sklearn.metrics import roc_auc_score

from literalize import Literalizer
from literalize.detect.sense_matcher import MIN_SIMILARITY
from literalize.model.loader import Model
from scripts.scorer.fit import (
    JudgedExample,
    build_pipeline_without_sps,
    fit_classifier,
    read_examples,
    select_last_round_edits,
)

LEXICALIZED_PREFIXES = (
    "sense=",
    "loose=",
    "carry=",
    "noun=",
    "choice=",
    "verb=",
    "swap=",
    "paraphrase=",
)


def is_backoff(example: JudgedExample) -> bool:
    return "cue=none" in example.features or "verb link" in example.features


def requires_cluster_link(example: JudgedExample) -> bool:
    min_similarity = MIN_SIMILARITY["vivid" if example.features.get("vivid") else "worn"]
    is_dissimilar = example.features.get("nearest listed noun", 3) / 3 < min_similarity
    return "verb link" in example.features or is_dissimilar


def main() -> None:
    all_examples = list(read_examples(Literalizer(threshold=0).pipeline))
    variants = {
        "everything": (all_examples, ()),
        "no cluster links": (
            [example for example in all_examples if not requires_cluster_link(example)],
            ("link",),
        ),
        "no noun backoff": ([example for example in all_examples if not is_backoff(example)], ()),
        "no SPS": (list(read_examples(build_pipeline_without_sps())), ("sps",)),
        "no context score": (all_examples, ("context",)),
        "no weights by sense or word": (all_examples, LEXICALIZED_PREFIXES),
    }
    threshold = Model().scorer.threshold
    print("| Evidence | Edits | Good | Harmful | AUC |")
    for name, (examples, excluded_prefixes) in variants.items():
        held_out_scores = fit_classifier(examples, excluded_prefixes).held_out_scores
        scores, labels = select_last_round_edits(examples, held_out_scores)
        kept = labels[scores >= threshold]
        auc = roc_auc_score(labels == "good", scores)
        good, harmful = np.sum(kept == "good"), np.sum(kept == "harmful")
        print(f"| {name} | {len(kept)} | {good} | {harmful} | {auc:.3f} |")


if __name__ == "__main__":
    main()
