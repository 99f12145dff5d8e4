"""Fit the substitute ranker to the gold substitutes of MUNCH, CoInCo and Swords."""

import copy
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from literalize.analyze.analyzer import Analyzer
from literalize.analyze.clauses import Clause
from literalize.detect.sense_matcher import SenseMatcher
from literalize.evaluation.labeled import iter_clauses, read_labeled_verbs
from literalize.evaluation.metrics import get_gold_lemmas
from literalize.lexicon.loading import read_shipped_lexicon
from literalize.model.loader import Model
from literalize.paraphrase.from_lexicon import LexiconParaphraser
from literalize.paraphrase.substitutes import FEATURE_NAMES, SubstituteRanker
from scripts.locations import DATA
from scripts.scorer.model_updates import update_scorer
from scripts.sources import check_permitted

FOLD_COUNT = 8
SOURCES: tuple[tuple[str, dict[str, str]], ...] = (
    ("munch/verbs.jsonl", {"vua_split": "train"}),
    ("munch/verbs.jsonl", {"vua_split": "val"}),
    ("coinco/verbs_dev.jsonl", {}),
    ("swords/verbs_dev.jsonl", {}),
)


class SubstitutionExample(NamedTuple):
    clause: Clause
    gold: set[str]
    is_metaphor: bool
    fold: int


class Ranking(NamedTuple):
    features: np.ndarray
    is_gold: np.ndarray


def read_examples(model: Model) -> Iterator[SubstitutionExample]:
    check_permitted(f"data/{name}" for name, _ in SOURCES)
    for name, row_filter in SOURCES:
        targets = list(read_labeled_verbs(DATA / name, "gold", row_filter))
        for index, clause in enumerate(iter_clauses(Analyzer(model), targets)):
            if clause and (gold := get_gold_lemmas(model, targets[index])):
                # Adjacent rows come from one document, so they share a fold.
                yield SubstitutionExample(
                    clause, gold, "munch" in name, index * FOLD_COUNT // len(targets)
                )


def count_swaps(examples: Iterable[SubstitutionExample]) -> dict[str, dict[str, int]]:
    swaps: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        swaps[example.clause.lemma].update(verb for verb in example.gold if verb.isalpha())
    return {verb: dict(counts) for verb, counts in swaps.items()}


def iter_held_out_rankings(examples: list[SubstitutionExample]) -> Iterator[Ranking]:
    """Extract each metaphor's features with `swaps` counted on the other folds."""
    for fold in range(FOLD_COUNT):
        model = Model()
        swaps = count_swaps(example for example in examples if example.fold != fold)
        model.scorer = copy.replace(model.scorer, swaps=swaps)
        lexicon = read_shipped_lexicon(model.morphology)
        ranker = SubstituteRanker(model, lexicon)
        paraphraser = LexiconParaphraser(model, SenseMatcher(model, lexicon), ranker)
        for clause, gold, is_metaphor, example_fold in examples:
            if is_metaphor and example_fold == fold:
                verbs, features = ranker.extract_features(
                    clause, paraphraser.get_sense_paraphrases(clause)
                )
                yield Ranking(features, np.array([verb in gold for verb in verbs], dtype=bool))


def fit_weights(rankings: list[Ranking]) -> np.ndarray:
    """Maximize the probability that a verb drawn by softmax is a gold one."""
    solvable = [ranking for ranking in rankings if ranking.is_gold.any()]

    def compute_loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = weights @ weights / 2, weights.copy()
        for features, is_gold in solvable:
            scores = features @ weights
            value += logsumexp(scores) - logsumexp(scores[is_gold])
            gradient += softmax(scores) @ features - softmax(scores[is_gold]) @ features[is_gold]
        return value, gradient

    result = minimize(
        compute_loss, np.zeros(len(FEATURE_NAMES)), jac=True, tol=1e-5, method="L-BFGS-B"
    )
    weights: np.ndarray = result.x
    return weights


def compute_reciprocal_rank(ranking: Ranking, weights: np.ndarray) -> float:
    hits = np.flatnonzero(ranking.is_gold[np.argsort(-ranking.features @ weights)])
    return 1 / (hits[0] + 1) if len(hits) else 0.0


def main() -> None:
    examples = list(read_examples(Model()))
    rankings = list(iter_held_out_rankings(examples))
    weights = fit_weights(rankings)
    mrr = np.mean([compute_reciprocal_rank(ranking, weights) for ranking in rankings])
    print(f"MRR {mrr:.3f} on {len(rankings)} MUNCH development verbs, with held-out swaps")
    named_weights = dict(zip(FEATURE_NAMES, weights.round(3).tolist(), strict=True))
    update_scorer(substitute_weights=named_weights, swaps=count_swaps(examples))


if __name__ == "__main__":
    main()
