"""Score detection and paraphrasing against labeled verbs."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from literalize.evaluation.judging import compute_wilson_interval
from literalize.evaluation.labeled import LabeledVerb, iter_clauses
from literalize.model.loader import Model
from literalize.pipeline import Pipeline


def score_detection(pipeline: Pipeline, verbs: Sequence[LabeledVerb]) -> dict[str, Any]:
    predictions = (
        clause is not None and pipeline.scorer.is_metaphor(pipeline.propose_edits(clause))
        for clause in iter_clauses(pipeline.analyzer, verbs)
    )
    confusion = Counter(zip(predictions, (bool(verb.gold) for verb in verbs), strict=True))
    true_positives = confusion[True, True]
    predicted_count = true_positives + confusion[True, False]
    gold_count = true_positives + confusion[False, True]
    return {
        "verbs": len(verbs),
        "precision": compute_wilson_interval(true_positives, max(predicted_count, 1)),
        "recall": compute_wilson_interval(true_positives, max(gold_count, 1)),
        "f1": 2 * true_positives / max(predicted_count + gold_count, 1),
    }


def get_gold_lemmas(model: Model, verb: LabeledVerb) -> set[str]:
    """Gold paraphrases may be inflected, and may join their words with hyphens."""
    phrases = (paraphrase.lower().replace("-", " ").split() for paraphrase in verb.gold)
    lemmatize = model.morphology.get_lemma
    return {" ".join([lemmatize(words[0], "VERB"), *words[1:]]) for words in phrases if words}


def score_paraphrases(pipeline: Pipeline, verbs: Sequence[LabeledVerb]) -> dict[str, Any]:
    """A verb with no candidate scores zero; one with no gold paraphrase is excluded."""
    reciprocal_ranks, average_precisions = [], []
    for verb, clause in zip(verbs, iter_clauses(pipeline.analyzer, verbs), strict=True):
        if gold := get_gold_lemmas(pipeline.model, verb):
            ranking = pipeline.paraphraser.rank_substitutes(clause) if clause else []
            ranks = [rank for rank, paraphrase in enumerate(ranking, 1) if paraphrase in gold]
            reciprocal_ranks.append(1 / ranks[0] if ranks else 0.0)
            average_precisions.append(sum(n / rank for n, rank in enumerate(ranks, 1)) / len(gold))
    return {
        "verbs": len(reciprocal_ranks),
        "p@1": compute_wilson_interval(reciprocal_ranks.count(1), max(len(reciprocal_ranks), 1)),
        "map": fmean(average_precisions or [0]),
        "mrr": fmean(reciprocal_ranks or [0]),
    }
