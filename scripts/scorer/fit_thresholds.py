"""Set the SPS threshold or the detection threshold on the model-labeled verbs."""

import argparse
from typing import Literal

import numpy as np
from sklearn.metrics import f1_score, matthews_corrcoef

from literalize import Literalizer
from literalize.analyze.analyzer import Analyzer
from literalize.detect.cluster_links import ClusterLinks
from literalize.evaluation.labeled import LabeledVerb, iter_clauses
from literalize.lexicon.loading import get_shipped_seeds_path
from literalize.lexicon.parser import read_lexicon
from literalize.model.loader import Model
from literalize.score.edit_scorer import EditScorer
from literalize.settings import Method
from scripts.scorer.model_updates import update_scorer, update_settings
from scripts.teachers.metaphoricity import read_labeled_verbs


def read_targets(split: Literal["train", "validation"]) -> list[LabeledVerb]:
    return [
        LabeledVerb(text, start, label)
        for text, spans, labels in read_labeled_verbs(split)
        for (start, _), label in zip(spans, labels, strict=True)
    ]


def fit_sps_threshold(model: Model) -> float:
    """Maximize the Matthews correlation among the verbs that match a cluster link."""
    # The starter seeds alone match only a few of the labeled verbs.
    links = ClusterLinks(model, read_lexicon(map(get_shipped_seeds_path, reversed(Method))))
    targets = read_targets("train") + read_targets("validation")
    rows = []
    for target, clause in zip(targets, iter_clauses(Analyzer(model), targets), strict=True):
        if clause is None:
            continue
        if slots := [
            noun.slot for noun in clause.nouns if links.find_seed(clause.verb, noun.slot, noun.head)
        ]:
            strength = max(model.preferences.get_strength(clause.verb, slot) for slot in slots)
            rows.append((strength, target.gold))
    strengths, labels = np.array(rows).T
    # The paper's threshold keeps 69% of its candidates; a far stricter one is another method.
    thresholds = [
        threshold
        for threshold in np.arange(0.3, 2.5, 0.05).round(2)
        if np.mean(strengths >= threshold) >= 0.6
    ]
    best = max(thresholds, key=lambda threshold: matthews_corrcoef(labels, strengths >= threshold))
    is_kept = strengths >= best
    print(
        f"SPS threshold {best}: drops {1 - is_kept.mean():.0%} of {len(rows)} candidates; "
        f"precision {labels.mean():.3f} before, {labels[is_kept].mean():.3f} after"
    )
    return float(best)


def fit_detection_threshold() -> float:
    pipeline, targets = Literalizer().pipeline, read_targets("validation")
    scorer = pipeline.scorer
    assert isinstance(scorer, EditScorer)
    proposals = [
        clause and pipeline.propose_edits(clause)
        for clause in iter_clauses(pipeline.analyzer, targets)
    ]
    labels = [target.gold for target in targets]

    def compute_f1(threshold: float) -> float:
        scorer.detection_threshold = threshold
        predicted = [bool(proposal and scorer.is_metaphor(proposal)) for proposal in proposals]
        return float(f1_score(labels, predicted))

    best = max(np.arange(0.2, 0.7, 0.05).round(2).tolist(), key=compute_f1)
    print(
        f"detection threshold {best}: F1 {compute_f1(best):.3f} on {len(labels)} validation verbs"
    )
    return float(best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("threshold", choices=["sps", "detection"])
    if parser.parse_args().threshold == "sps":
        update_settings(sps_threshold=fit_sps_threshold(Model()))
    else:
        update_scorer(detection_threshold=fit_detection_threshold())


if __name__ == "__main__":
    main()
