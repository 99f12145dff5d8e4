"""The default method's scorer: the calibrated probability that an edit is good."""

from collections.abc import Iterable
from math import inf

from literalize.analyze.clauses import Clause
from literalize.detect.detection import Detection
from literalize.detect.idiom_index import PatternMatch
from literalize.detect.sense_matcher import SenseMatcher
from literalize.model.loader import Model
from literalize.paraphrase.candidates import Candidate, Candidates
from literalize.score.calibration import compute_probability
from literalize.score.classifier import EditClassifier
from literalize.score.context import (
    build_idiom_keys,
    compute_idiom_score,
)
from literalize.score.features import LINK_FEATURES, FeatureExtractor, Features
from literalize.score.proposals import CandidateSource, Proposal, ScoredCandidate, apply_threshold

MAX_LITERAL_LOGIT = -3.0
MIN_LINK_METAPHORICITY = 0.8
MAX_CORPUS_LOGIT_GAIN = 1.5
"""The most that a corpus paraphrase's own features are expected to add to the harmless logit."""


class EditScorer:
    def __init__(self, model: Model, matcher: SenseMatcher, threshold: float | None) -> None:
        self.threshold = model.scorer.threshold if threshold is None else threshold
        self.detection_threshold = model.scorer.detection_threshold
        self._calibration = model.scorer.calibration
        self._model = model
        self._extractor = FeatureExtractor(model, matcher)
        self._classifier = EditClassifier(model)

    def score(self, detection: Detection, candidates: Candidates) -> Proposal:
        if detection.idiom_match:
            return self._score_idiom(detection, detection.idiom_match, candidates.from_lexicon[0])
        if detection.is_trusted:
            # The classifier has no weights for a user's sense.
            scored = [
                ScoredCandidate(c.paraphrase, 1.0, "seed", {}) for c in candidates.from_lexicon
            ]
            return apply_threshold(detection, scored, self.threshold)
        shared = self._extractor.extract_detection_features(detection)
        scored = self._score_candidates(detection, candidates.from_lexicon, "seed", shared)
        best_score = max((candidate.score for candidate in scored), default=0.0)
        # Lexicalized weights were learned on the sense's own paraphrases, and apply to no others.
        dense = {name: value for name, value in shared.items() if "=" not in name}
        if self._can_corpus_reach(dense, max(best_score, self.threshold)):
            scored += self._score_candidates(detection, candidates.from_corpus, "corpus", dense)
        scored.sort(key=lambda candidate: -candidate.score)
        return apply_threshold(detection, scored, self.threshold)

    def is_metaphor(self, proposal: Proposal) -> bool:
        if proposal.detection and proposal.detection.idiom_match:
            return proposal.is_figurative_idiom
        # A detection is evidence too, so it halves the required metaphoricity.
        min_metaphoricity = self.detection_threshold / (2 if proposal.detection else 1)
        return proposal.clause.metaphoricity >= min_metaphoricity or bool(proposal.accepted)

    def can_link_reach_threshold(self, clause: Clause) -> bool:
        """Return whether a cluster link for this clause could lead to an edit."""
        if clause.metaphoricity < MIN_LINK_METAPHORICITY or clause.is_modifier:
            return False
        features = self._extractor.extract_clause_features(clause, None) | LINK_FEATURES
        return self._can_corpus_reach(features, self.threshold)

    def _score_idiom(
        self, detection: Detection, match: PatternMatch, candidate: Candidate
    ) -> Proposal:
        scored, logit = ScoredCandidate(candidate.paraphrase, 1.0, "seed", {}), inf
        if not detection.is_trusted:
            forms, network = detection.clause.sentence.forms, self._model.context_network
            logits = network.predict(forms, match.positions, build_idiom_keys(match))
            offset = network.idiom_offsets.get(match.idiom.name, 0.0)
            score = compute_idiom_score(logits, network.idiom_calibration, offset)
            margin, logit = score - self.threshold, logits.figurative
            scored = ScoredCandidate(candidate.paraphrase, score, "seed", logits._asdict(), margin)
        if reason := detection.rejection_reason:
            proposal = Proposal(detection.clause, detection, rejection_reason=reason)
        else:
            proposal = apply_threshold(detection, [scored], self.threshold)
        return proposal._replace(
            is_figurative_idiom=bool(proposal.accepted) or (logit > 0 and not reason),
            is_literal_idiom=logit < MAX_LITERAL_LOGIT and not proposal.accepted,
        )

    def _can_corpus_reach(self, features: Features, score: float) -> bool:
        harmless, figurative = self._classifier.compute_logits(features | {"from corpus": 1.0})
        upper_bound = harmless + MAX_CORPUS_LOGIT_GAIN, figurative
        return compute_probability(upper_bound, self._calibration) >= score

    def _score_candidates(
        self,
        detection: Detection,
        candidates: Iterable[Candidate],
        source: CandidateSource,
        shared: Features,
    ) -> list[ScoredCandidate]:
        shared_logits = self._classifier.compute_logits(shared)
        scored = []
        for paraphrase, source_features in candidates:
            features = self._extractor.extract_paraphrase_features(detection, paraphrase)
            features |= source_features
            logits = self._classifier.compute_logits(features, shared_logits)
            score = compute_probability(logits, self._calibration)
            margin = score - self.threshold
            scored.append(ScoredCandidate(paraphrase, score, source, shared | features, margin))
        return scored
