"""The interface and output values of the detect stage."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from literalize.analyze.clauses import Argument, Clause
from literalize.detect.frames import Binding
from literalize.detect.idiom_index import PatternMatch
from literalize.detect.sense_matcher import SenseMatch


class Detection(NamedTuple):
    """A verb that matches a sense or a cluster link, or words that match an idiom."""

    clause: Clause
    binding: Binding
    arguments: Sequence[Argument]
    """The arguments that matched, the deciding one first."""
    name: str
    """The sense's name, or the seed phrase."""
    explanation: str
    """How the sense or seed matched, for `explain`."""
    sense_match: SenseMatch | None = None
    """`None` for a cluster link or an idiom."""
    bound_frame_count: int = 0
    is_trusted: bool = False
    """Whether a user's sense lists the argument, so that its paraphrases need no score."""
    idiom_match: PatternMatch | None = None
    rejection_reason: str = ""
    """Why an idiom's pattern match cannot be replaced."""

    @property
    def headword(self) -> str:
        """The dictionary form of the detected words."""
        if self.idiom_match:
            return self.idiom_match.idiom.phrase
        return " ".join((self.clause.lemma, *self.binding.frame.tail))

    @property
    def grade(self) -> str | None:
        if self.idiom_match:
            return "idiom"
        return self.sense_match.sense.grade if self.sense_match else None

    @property
    def argument(self) -> Argument | None:
        return self.arguments[0] if self.arguments else None


class Abstention(NamedTuple):
    reason: str


class Detector(Protocol):
    def detect(self, clause: Clause) -> Detection | Abstention: ...
