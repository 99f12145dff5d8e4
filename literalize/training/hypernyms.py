"""Hypernyms from patterns: Hearst's, more from bootstrapping, and a classifier over them all."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import log, log1p

from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from literalize.model.relations import BIAS, Hypernyms
from literalize.training.noun_pairs import HEARST_PATTERNS, NounPair, get_directed_pairs

type HypernymPair = tuple[str, str]
"""A term and a possible hypernym."""
type PatternCounts = Mapping[HypernymPair, Counter[str]]
"""How often each pattern matches each pair."""
type PatternFeatures = dict[str, float]

BOOTSTRAP_ROUNDS = 3
PATTERNS_PER_ROUND = 3
MIN_KNOWN_HYPERNYMS = 5
MIN_KNOWN_FRACTION = 0.02
"""Limits semantic drift: this fraction of a new pattern's pairs must already be known."""
MIN_PROBABILITY = 0.2
MAX_HYPERNYMS_PER_TERM = 3
DEFAULT_WEIGHTS = {BIAS: -4.0} | dict.fromkeys(HEARST_PATTERNS, 4.0)
"""For a base without a classifier: one match of a Hearst pattern reaches `MIN_PROBABILITY`."""


def count_patterns(pairs: Mapping[NounPair, int]) -> PatternCounts:
    pattern_counts: dict[HypernymPair, Counter[str]] = defaultdict(Counter)
    for pair, count in pairs.items():
        for term, pattern, hypernym in get_directed_pairs(pair):
            if hypernym.islower():
                pattern_counts[term, hypernym][pattern] += count
    return pattern_counts


def bootstrap_patterns(pattern_counts: PatternCounts) -> list[str]:
    """Return new patterns that match the same pairs as the known ones, by Riloff's RlogF score."""
    pairs_by_pattern = defaultdict(set)
    for pair, patterns in pattern_counts.items():
        for pattern in patterns:
            pairs_by_pattern[pattern].add(pair)
    accepted_patterns = sorted(HEARST_PATTERNS)
    for _ in range(BOOTSTRAP_ROUNDS):
        known_pairs = {
            pair for pattern in accepted_patterns for pair in pairs_by_pattern.get(pattern, ())
        }
        scores = {}
        for pattern in pairs_by_pattern.keys() - accepted_patterns:
            matched = pairs_by_pattern[pattern]
            # Counting hypernyms, not pairs, prevents one long list from promoting a pattern.
            hypernym_count = len({hypernym for _, hypernym in matched & known_pairs})
            known_fraction = len(matched & known_pairs) / len(matched)
            if hypernym_count >= MIN_KNOWN_HYPERNYMS and known_fraction >= MIN_KNOWN_FRACTION:
                scores[pattern] = known_fraction * log(hypernym_count)
        accepted_patterns += sorted(scores, key=lambda p: (-scores[p], p))[:PATTERNS_PER_ROUND]
    return accepted_patterns[len(HEARST_PATTERNS) :]


def extract_features(pattern_counts: PatternCounts) -> dict[HypernymPair, PatternFeatures]:
    """Return each pair's log pattern counts and summary features. The names are stored keys."""
    bootstrapped = set(bootstrap_patterns(pattern_counts))
    hyponym_counts = Counter(
        hypernym
        for (_, hypernym), counts in pattern_counts.items()
        if not HEARST_PATTERNS.isdisjoint(counts)
    )
    pair_counts = Counter(hypernym for _, hypernym in pattern_counts)
    return {
        pair: {pattern: log1p(count) for pattern, count in counts.items()}
        | {
            "Hearst patterns": len(HEARST_PATTERNS.intersection(counts)),
            "bootstrapped patterns": len(bootstrapped.intersection(counts)),
            "names a class": 3 * hyponym_counts[pair[1]] / (pair_counts[pair[1]] + 20),
        }
        for pair, counts in pattern_counts.items()
    }


def fit_classifier(
    features: Mapping[HypernymPair, PatternFeatures], labels: Mapping[HypernymPair, bool]
) -> dict[str, float]:
    """Fit the classifier of Snow, Jurafsky and Ng (2005), and return its weights."""
    vectorizer = DictVectorizer()
    rows = vectorizer.fit_transform(features[pair] for pair in labels)
    classifier = LogisticRegression(max_iter=300).fit(rows, list(labels.values()))
    weights = zip(vectorizer.feature_names_, classifier.coef_[0].round(2).tolist(), strict=True)
    kept = {name: weight for name, weight in weights if abs(weight) >= 0.1}
    return kept | {BIAS: round(float(classifier.intercept_[0]), 2)}


def predict_probability(features: PatternFeatures, weights: Mapping[str, float]) -> float:
    return float(expit(weights[BIAS] + sum(weights.get(f, 0) * v for f, v in features.items())))


def find_hypernyms(pairs: Mapping[NounPair, int], weights: dict[str, float]) -> Hypernyms:
    candidates_by_term = defaultdict(list)
    for (term, hypernym), features in extract_features(count_patterns(pairs)).items():
        if (probability := predict_probability(features, weights)) >= MIN_PROBABILITY:
            candidates_by_term[term].append((-round(probability, 2), hypernym))
    terms = {
        term: {
            hypernym: -probability
            for probability, hypernym in sorted(candidates)[:MAX_HYPERNYMS_PER_TERM]
        }
        for term, candidates in candidates_by_term.items()
    }
    return Hypernyms(weights, terms)
