"""The substitute ranker: a pool of verbs for each verb, ranked in context by a softmax model."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from math import log, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from literalize.analyze.clauses import Clause
from literalize.detect.arguments import get_main_context
from literalize.lexicon.schema import Lexicon, Pattern
from literalize.model.loader import Model
from literalize.model.scorer import check_feature_names

NEIGHBOR_COUNT = 25
FEATURE_NAMES = (
    "seed paraphrase", "shares a seed paraphrase", "synonym", "hypernym", "hyponym",
    "verb likeness", "frequency", "frequency squared", "likelihood", "attested", "association",
    "other arguments", "frame", "first choice of the sense", "choice of the sense",
    "likeness to the sense", "people's swap", "people's favourite",
)  # fmt: skip
"""Stored keys of `substitute_weights`, in column order."""


class _VerbPool(NamedTuple):
    verbs: list[str]
    features: NDArray[np.float64]
    """The leading columns, which do not depend on the sentence."""


class SubstituteRanker:
    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        self._model = model
        self._lexicon = lexicon
        weights = model.scorer.substitute_weights
        check_feature_names(model.directory, "substitute_weights", weights.keys() - FEATURE_NAMES)
        self._weights = [weights.get(name, 0.0) for name in FEATURE_NAMES]
        self._get_pool = lru_cache(maxsize=1 << 9)(self._build_pool)

    @cached_property
    def _lexicon_index(self) -> tuple[Mapping[str, Counter[str]], Mapping[str, set[str]]]:
        """Each verb's paraphrases in the lexicon, and the verbs that each paraphrase replaces."""
        paraphrases: dict[str, Counter[str]] = defaultdict(Counter)
        replaced_verbs = defaultdict(set)
        for sense in self._lexicon.senses:
            for paraphrase in (p for rule in sense.rules for p in rule.paraphrases):
                paraphrases[sense.frame.verb][paraphrase.verb] += 1
                replaced_verbs[paraphrase.verb].add(sense.frame.verb)
        return dict(paraphrases), dict(replaced_verbs)

    @cached_property
    def _gold_type_counts(self) -> Counter[str]:
        """For each verb, the number of verbs for which it is a gold substitute."""
        return Counter(other for swaps in self._model.scorer.swaps.values() for other in swaps)

    def _build_pool(self, verb: str) -> _VerbPool:
        model, lemma = self._model, verb.partition(" ")[0]
        paraphrases, replaced_verbs = self._lexicon_index
        listed = paraphrases.get(lemma, Counter())
        siblings = Counter(other for paraphrase in listed for other in replaced_verbs[paraphrase])
        synonyms, hypernyms, hyponyms = model.wordnet.find_relatives(verb)
        neighbors = model.verb_vectors.find_nearest(verb, NEIGHBOR_COUNT)
        pool = {*listed, *synonyms, *hypernyms, *neighbors, *model.scorer.swaps.get(lemma, ())}
        if "similarity" in model.enabled_tables and not synonyms:
            pool.update(model.neighbors.verbs.get(verb, ()))
        pool.update(other for other, shared_count in siblings.items() if shared_count > 1)
        verbs = sorted(
            other
            for other in pool - {lemma}
            if " " not in other and other in model.verb_vectors
            if other in listed or not model.wordnet.are_antonyms(lemma, other)
        )
        cosines = model.verb_vectors.compute_cosines(verb, model.verb_vectors.get_rows(verbs))
        frequency = np.array([log(model.counts.frequencies[other]) / 5 for other in verbs])
        columns = [
            [log1p(listed[other]) for other in verbs],
            [log1p(siblings[other]) for other in verbs],
            *(
                [related.get(other, 0) ** 0.5 for other in verbs]
                for related in (synonyms, hypernyms, hyponyms)
            ),
            cosines or [0.0] * len(verbs),
            frequency,
            frequency**2,
        ]
        return _VerbPool(verbs, np.array(columns).T)

    def extract_features(
        self, clause: Clause, sense_paraphrases: Sequence[Pattern]
    ) -> tuple[list[str], NDArray[np.float64]]:
        """Return the pool's verbs, and a row of `FEATURE_NAMES` for each."""
        model, counts = self._model, self._model.counts
        verbs, static_features = self._get_pool(clause.verb)
        contexts = get_main_context(clause)
        others = {(noun.slot, noun.head) for noun in clause.nouns}.difference(contexts)
        main_counts = sum(
            (counts.get_pair_counts(verbs, *c) for c in contexts), np.zeros(len(verbs))
        )
        listed = [paraphrase.verb for paraphrase in sense_paraphrases]
        cosines = model.verb_vectors.compute_cosines(
            "".join(listed[:1]), model.verb_vectors.get_rows(verbs)
        )
        swaps, frame = model.scorer.swaps.get(clause.lemma, {}), clause.frame
        columns = [
            np.log1p(main_counts),
            main_counts > 0,
            [
                sum(model.preferences.get_association(other, *c) for c in contexts)
                for other in verbs
            ],
            sum(
                (np.log1p(counts.get_pair_counts(verbs, *c)) for c in sorted(others)),
                np.zeros(len(verbs)),
            ),
            [log(0.002 + counts.frames[v].get(frame, 0) / counts.frequencies[v]) for v in verbs],
            [[other] == listed[:1] for other in verbs],
            [other in listed for other in verbs],
            cosines or [0.0] * len(verbs),
            [log1p(swaps.get(other, 0)) for other in verbs],
            [log1p(self._gold_type_counts[other]) for other in verbs],
        ]
        return verbs, np.hstack([static_features, np.array(columns).T])

    def rank_verbs(
        self, clause: Clause, sense_paraphrases: Sequence[Pattern]
    ) -> list[tuple[str, float]]:
        """Return the pool's verbs with their probabilities, best first."""
        verbs, features = self.extract_features(clause, sense_paraphrases)
        odds = np.exp((features * self._weights).sum(axis=1))
        probabilities = (odds / odds.sum()).tolist() if verbs else []
        return sorted(zip(verbs, probabilities, strict=True), key=lambda pair: -pair[1])
