"""The interface and output values of the paraphrase stage."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from literalize.analyze.clauses import Clause
from literalize.detect.detection import Detection
from literalize.lexicon.schema import Pattern


class Candidate(NamedTuple):
    paraphrase: Pattern
    features: Mapping[str, float]
    """The source's evidence for the paraphrase, such as its rank."""


class Candidates(NamedTuple):
    from_lexicon: Sequence[Candidate] = ()
    from_corpus: Iterable[Candidate] = ()
    """Lazy: the corpus search is slow, so a scorer iterates only if the result could be used."""


class Paraphraser(Protocol):
    def paraphrase(self, detection: Detection) -> Candidates: ...

    def rank_substitutes(self, clause: Clause) -> list[str]:
        """Rank verbs for a clause that is known to be a metaphor, without safety checks."""
