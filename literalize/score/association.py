"""The published method's scorer: selectional association, which is not a probability."""

from dataclasses import dataclass

from literalize.detect.detection import Detection
from literalize.paraphrase.candidates import Candidates
from literalize.score.proposals import Proposal, ScoredCandidate, apply_threshold


@dataclass(frozen=True)
class AssociationScorer:
    threshold: float

    def score(self, detection: Detection, candidates: Candidates) -> Proposal:
        scored = [
            ScoredCandidate(
                paraphrase, min(max(features["association"], 0.0), 1.0), "corpus", features
            )
            for paraphrase, features in candidates.from_corpus
        ]
        return apply_threshold(detection, scored, self.threshold)

    def is_metaphor(self, proposal: Proposal) -> bool:
        return proposal.detection is not None
