"""The default method's paraphraser: the sense's own paraphrases, then ranked substitutes."""

from collections.abc import Iterator, Sequence
from itertools import islice

from literalize.analyze.clauses import Clause
from literalize.detect.detection import Detection
from literalize.detect.sense_matcher import SenseMatcher
from literalize.lexicon.schema import Pattern
from literalize.model.loader import Model
from literalize.paraphrase.candidates import Candidate, Candidates
from literalize.paraphrase.substitutes import SubstituteRanker

MAX_CORPUS_CANDIDATES = 2
MIN_COOCCURRENCES = 3


class LexiconParaphraser:
    def __init__(self, model: Model, matcher: SenseMatcher, ranker: SubstituteRanker) -> None:
        self._model = model
        self._matcher = matcher
        self._ranker = ranker

    def paraphrase(self, detection: Detection) -> Candidates:
        if detection.idiom_match:
            first_word, *other_words = detection.idiom_match.rule.paraphrase
            return Candidates([Candidate(Pattern(first_word, tuple(other_words)), {})])
        if detection.sense_match is None:
            return Candidates(from_corpus=self._iter_corpus_candidates(detection, ()))
        paraphrases = detection.sense_match.rule.paraphrases
        if detection.is_trusted or not paraphrases:
            return Candidates([Candidate(paraphrase, {}) for paraphrase in paraphrases])
        from_lexicon = [
            Candidate(each, {"rank": min(rank, 2), f"choice={detection.name} {each.words}": 1.0})
            for rank, each in enumerate(paraphrases)
            if not self._matcher.is_figurative(each, detection.binding.slots)
        ]
        return Candidates(from_lexicon, self._iter_corpus_candidates(detection, paraphrases))

    def _iter_corpus_candidates(
        self, detection: Detection, sense_paraphrases: Sequence[Pattern]
    ) -> Iterator[Candidate]:
        frame, argument = detection.binding.frame, detection.argument
        if argument is None or argument.head[0] == "@" or len(frame.tail) > 1 or frame.complement:
            return
        attested = (
            (frame._replace(verb=verb, tail=()), probability)
            for verb, probability in self._ranker.rank_verbs(detection.clause, sense_paraphrases)
            if all(verb != paraphrase.verb for paraphrase in sense_paraphrases)
            and self._model.counts.get_pair_count(verb, argument.slot, argument.head)
            >= MIN_COOCCURRENCES
        )
        for paraphrase, probability in islice(attested, MAX_CORPUS_CANDIDATES):
            if not self._matcher.is_figurative(paraphrase, detection.binding.slots):
                yield Candidate(paraphrase, {"from corpus": 1.0, "corpus share": probability**0.5})

    def get_sense_paraphrases(self, clause: Clause) -> Sequence[Pattern]:
        """Return the paraphrases of the best matching sense, without any threshold."""
        matcher = self._matcher
        frames = matcher.bind_frames(clause)
        match = matcher.match_listed_noun(frames) or matcher.match_by_similarity(frames)
        return match.rule.paraphrases if match else ()

    def rank_substitutes(self, clause: Clause) -> list[str]:
        ranked = self._ranker.rank_verbs(clause, self.get_sense_paraphrases(clause))
        return [verb for verb, _ in ranked]
