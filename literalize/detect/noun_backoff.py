"""Match a noun that no sense lists, through its similarity, neighbors, hypernym and senses."""

from literalize.analyze.clauses import Argument, Clause
from literalize.analyze.terms import get_content_words, get_term
from literalize.detect.cooccurrences import count_cooccurrences
from literalize.detect.noun_cues import Exactness
from literalize.detect.sense_matcher import BoundFrames, SenseMatch, SenseMatcher
from literalize.model.loader import Model

MIN_LISTED_NEIGHBORS = 2
MIN_PARAPHRASE_COOCCURRENCES = 3
MIN_HYPERNYM_PROBABILITY = 0.4
WRONG_SENSE_MARGIN = 0.3
"""The cosine by which another sense of the noun must be closer to the listed nouns."""


class NounBackoff:
    """Neighbors, hypernyms and senses apply only if the model's manifest lists them in `uses`."""

    def __init__(self, model: Model, matcher: SenseMatcher) -> None:
        self._model = model
        self._matcher = matcher

    def match_unlisted_noun(self, clause: Clause, bound_frames: BoundFrames) -> SenseMatch | None:
        uses = self._model.enabled_tables
        match = self._matcher.match_by_similarity(bound_frames)
        if match and "similarity" in uses:
            match = self._promote_by_neighbors(match)
        if not (match and match.backoff_source) and "hypernyms" in uses:
            match = self._match_by_hypernym(clause, bound_frames) or match
        return None if match and "senses" in uses and self._is_wrong_sense(clause, match) else match

    def _promote_by_neighbors(self, match: SenseMatch) -> SenseMatch:
        """Raise the exactness if the noun has listed neighbors and occurs with the paraphrase."""
        argument, paraphrases = match.argument, match.rule.paraphrases
        if argument is None or not paraphrases:
            return match
        cues = match.rule.conditions[0].cues
        listed = [
            neighbor
            for neighbor in self._model.neighbors.nouns.get(argument.head, ())
            if self._matcher.cues.get_exactness(neighbor, cues) >= Exactness.GROUP
        ]
        count = count_cooccurrences(self._model.counts, paraphrases[0], match.binding, argument)
        if len(listed) < MIN_LISTED_NEIGHBORS or count < MIN_PARAPHRASE_COOCCURRENCES:
            return match
        return match._replace(exactness=Exactness.CLASS, backoff_source=f"neighbor '{listed[0]}'")

    def _find_hypernym(self, clause: Clause, argument: Argument) -> str | None:
        """Return the hypernym of a name, or of a noun that has no WordNet class."""
        head, table = argument.head, self._model.hypernyms
        if head != "@thing" and (head[0] == "@" or head in self._model.noun_classes):
            return None
        term = get_term(clause.sentence, argument.position)
        likely = (
            h for h in table.get_hypernyms(term) if table.terms[term][h] >= MIN_HYPERNYM_PROBABILITY
        )
        return next(likely, None)

    def _match_by_hypernym(self, clause: Clause, bound_frames: BoundFrames) -> SenseMatch | None:
        for argument in clause.nouns:
            if (hypernym := self._find_hypernym(clause, argument)) is None:
                continue
            match = self._matcher.match_listed_noun(_replace_head(bound_frames, argument, hypernym))
            if match and match.argument == argument._replace(head=hypernym):
                exactness = min(match.exactness, Exactness.CLASS)
                return match._replace(exactness=exactness, backoff_source=f"hypernym '{hypernym}'")
        return None

    def _is_wrong_sense(self, clause: Clause, match: SenseMatch) -> bool:
        """Return whether the noun resembles the listed nouns only in another of its senses."""
        if match.argument is None:
            return False
        senses, noun = self._model.noun_senses, clause.sentence.get_head(match.argument.position)
        sense_index = senses.choose_sense(noun, get_content_words(clause.sentence))
        if sense_index is None:
            return False
        cosines = senses.compute_sense_cosines(
            noun, self._matcher.cues.list_nouns(match.rule.conditions[0].cues)
        )
        return bool(len(cosines) and cosines.max() - cosines[sense_index] > WRONG_SENSE_MARGIN)


def _replace_head(bound_frames: BoundFrames, argument: Argument, head: str) -> BoundFrames:
    replacement = argument._replace(head=head)
    updated: BoundFrames = []
    for binding, senses in bound_frames:
        slots = {
            slot: [replacement if each == argument else each for each in arguments]
            for slot, arguments in binding.slots.items()
        }
        updated.append((binding._replace(slots={**slots}), senses))
    return updated
