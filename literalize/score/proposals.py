"""The interface and output values of the score stage."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from math import inf
from typing import Literal, NamedTuple, Protocol

from literalize.analyze.clauses import Clause
from literalize.analyze.screening import Gate, Prefilter
from literalize.detect.detection import Detection, Detector
from literalize.detect.idiom_detector import IdiomDetector
from literalize.lexicon.schema import Pattern
from literalize.paraphrase.candidates import Candidates, Paraphraser

type CandidateSource = Literal["seed", "corpus"]


class ScoredCandidate(NamedTuple):
    paraphrase: Pattern
    score: float
    source: CandidateSource
    features: Mapping[str, float]
    margin: float = inf
    """`score` minus the threshold, if the score is a probability that depends on the context."""


class Proposal(NamedTuple):
    clause: Clause
    detection: Detection | None = None
    candidates: Sequence[ScoredCandidate] = ()
    """Best first."""
    accepted: Sequence[ScoredCandidate] = ()
    """The leading `candidates` that reach the threshold."""
    rejection_reason: str = ""
    """Why `accepted` is empty."""
    is_figurative_idiom: bool = False
    is_literal_idiom: bool = False
    """Neither is set if the context network is unsure."""


def apply_threshold(
    detection: Detection, candidates: Sequence[ScoredCandidate], threshold: float
) -> Proposal:
    accepted = list(takewhile(lambda candidate: candidate.score >= threshold, candidates))
    reason = f"no paraphrase scores {threshold} or more" if candidates else "it has no paraphrase"
    return Proposal(detection.clause, detection, candidates, accepted, "" if accepted else reason)


class Scorer(Protocol):
    @property
    def threshold(self) -> float: ...

    def score(self, detection: Detection, candidates: Candidates) -> Proposal: ...

    def is_metaphor(self, proposal: Proposal) -> bool:
        """The decision that `--detect-only` reports."""


class MethodStages(NamedTuple):
    """The stages that differ between methods."""

    detector: Detector
    paraphraser: Paraphraser
    scorer: Scorer
    prefilter: Prefilter | None = None
    idiom_detector: IdiomDetector | None = None
    gate: Gate | None = None
