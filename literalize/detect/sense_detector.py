"""The default method's detector: a sense that lists the argument, or backs off to it."""

from os.path import basename

from literalize.analyze.clauses import Clause
from literalize.detect.cluster_links import describe_link
from literalize.detect.detection import Abstention, Detection, Detector
from literalize.detect.noun_backoff import NounBackoff
from literalize.detect.noun_cues import Exactness
from literalize.detect.sense_matcher import SenseMatch, SenseMatcher
from literalize.detect.sps import SpsFilter
from literalize.model.loader import Model

MIN_BACKOFF_METAPHORICITY = 0.4


class SenseDetector:
    def __init__(
        self,
        model: Model,
        matcher: SenseMatcher,
        sps_filter: SpsFilter,
        fallback: Detector | None = None,
    ) -> None:
        """`fallback` gets the clauses that match no frame of the lexicon."""
        self._model = model
        self._matcher = matcher
        self._backoff = NounBackoff(model, matcher)
        self._sps_filter = sps_filter
        self._fallback = fallback

    def detect(self, clause: Clause) -> Detection | Abstention:
        bound_frames = self._matcher.bind_frames(clause)
        if not bound_frames:
            if self._fallback:
                return self._fallback.detect(clause)
            return Abstention("no sense has this verb in this frame")
        match = self._matcher.match_listed_noun(bound_frames)
        if match is None and clause.metaphoricity >= MIN_BACKOFF_METAPHORICITY:
            match = self._backoff.match_unlisted_noun(clause, bound_frames)
        if match is None:
            return Abstention("its arguments match none of its senses")
        sense, argument = match.sense, match.argument
        if reason := self._matcher.get_exclusion_reason(clause, sense):
            return Abstention(reason)
        is_backoff = match.exactness is Exactness.NONE or bool(match.backoff_source)
        if is_backoff and argument and not self._sps_filter.accepts(clause, argument):
            return Abstention(
                f"its SPS is too low for {sense.name} to back off to an unlisted noun"
            )
        return Detection(
            clause,
            match.binding,
            [argument] if argument else [],
            sense.name,
            self._explain_match(clause, match),
            match,
            len(bound_frames),
            is_trusted=sense.name in self._matcher.user_sense_names and not is_backoff,
        )

    def _explain_match(self, clause: Clause, match: SenseMatch) -> str:
        if match.backoff_source:
            return f"the noun's {match.backoff_source}"
        if match.exactness is not Exactness.NONE or match.argument is None:
            path, line_number = match.rule.location
            return f"the nouns listed at {basename(path)}:{line_number}"
        head = match.argument.head
        if self._matcher.compute_similarity(head, match.rule.conditions[0].cues).same_cluster_count:
            return describe_link(self._model, clause.verb, head)
        return f"the similarity of '{head}' to its nouns"
