"""Match a clause to a sense of the lexicon, by a listed noun or by similarity to listed nouns."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from literalize.analyze.clauses import Argument, Clause, Form
from literalize.detect.frames import Binding, FrameBinder
from literalize.detect.genre import (
    MAX_FICTION_PROBABILITY,
    MAX_TECHNICAL_PROBABILITY,
    compute_genre_probability,
)
from literalize.detect.noun_cues import Exactness, NounCues
from literalize.lexicon.phrases import PhraseSet
from literalize.lexicon.schema import ABSENT, Condition, Lexicon, Pattern, Rule, Sense, Slot
from literalize.model.loader import Model

type Slots = Mapping[Slot, Sequence[Argument]]
type BoundFrames = list[tuple[Binding, list[Sense]]]

MIN_SIMILARITY = {"worn": 0.45, "vivid": 0.15}
"""By grade: the cosine that a noun outside the listed nouns' clusters needs with one of them."""

_ACTOR_CLASSES = frozenset({"@person", "@organisation", "@place", "@thing", "@they"})
_MODIFIER_FLAGS = {Form.ACTIVE_MODIFIER: "+ing-modifier", Form.PASSIVE_MODIFIER: "+ed-modifier"}


class Similarity(NamedTuple):
    """Between a noun and a list of nouns."""

    max_cosine: float = 0.0
    top_three_cosine: float = 0.0
    """The mean of the three highest cosines."""
    same_cluster_count: int = 0


class SenseMatch(NamedTuple):
    sense: Sense
    rule: Rule
    binding: Binding
    exactness: Exactness
    """`NONE` for a match by similarity."""
    competing_sense_count: int = 0
    backoff_source: str = ""
    """The listed word that substituted for the noun, such as its hypernym."""

    @property
    def argument(self) -> Argument | None:
        arguments = self.binding.slots[self.rule.conditions[0].slot]
        return arguments[0] if arguments else None


def _get_voice_flag(clause: Clause) -> str:
    """Return the `forms:` flag that excludes the clause's voice."""
    return "-passive" if clause.is_passive else "-active"


class SenseMatcher:
    def __init__(self, model: Model, lexicon: Lexicon) -> None:
        self._model = model
        self.user_sense_names = lexicon.user_sense_names
        self.cues = NounCues(lexicon.groups, model.noun_classes)
        self._frames_by_verb: dict[str, dict[Pattern, list[Sense]]] = {}
        morphology = model.morphology
        for sense in lexicon.senses:
            verb = morphology.american.get(sense.frame.verb, sense.frame.verb)
            frames = self._frames_by_verb.setdefault(verb, {})
            frames.setdefault(sense.frame, []).append(sense)
            if not morphology.is_verb(verb):
                # The spelling rules may map the forms of an unknown verb to another lemma.
                for form in morphology.get_forms(verb):
                    self._frames_by_verb.setdefault(morphology.get_lemma(form, "VERB"), frames)
        self._compile_phrases = lru_cache(1 << 9)(lambda phrases: PhraseSet(phrases, morphology))
        self._encode_cues = lru_cache(1 << 10)(self._encode_cues_uncached)
        self.compute_similarity = lru_cache(1 << 12)(self._compute_similarity)

    def bind_frames(self, clause: Clause) -> BoundFrames:
        """Return each of the verb's frames that the clause matches, with its senses."""
        frames = self._frames_by_verb.get(clause.lemma)
        if frames is None:
            return []
        binder = FrameBinder(clause)
        bindings = ((binder.bind(f), senses) for f, senses in frames.items() if binder.may_match(f))
        # A sense that excludes this voice must not shadow another sense that allows it.
        voice_flag = _get_voice_flag(clause)
        return [
            (binding, [sense for sense in senses if voice_flag not in sense.forms] or senses)
            for binding, senses in bindings
            if binding
        ]

    def match_listed_noun(self, bound_frames: BoundFrames) -> SenseMatch | None:
        matches = [
            SenseMatch(sense, rule, binding, exactness)
            for binding, senses in bound_frames
            for sense in senses
            for rule in sense.rules
            if (exactness := self._match_conditions(rule.conditions, binding.slots))
            and not self._is_literal(sense, rule.conditions, binding.slots)
        ]
        if not matches:
            return None
        best = max(matches, key=self._get_precedence)
        return best._replace(competing_sense_count=len({m.sense.name for m in matches}) - 1)

    def _get_precedence(self, match: SenseMatch) -> tuple[int, ...]:
        is_user_sense = match.sense.name in self.user_sense_names
        frame = match.binding.frame
        fixed_word_count = len(frame.tail) + len(frame.preposition)
        return is_user_sense, fixed_word_count, match.exactness, len(match.rule.conditions)

    def match_by_similarity(self, bound_frames: BoundFrames) -> SenseMatch | None:
        """Find the rule whose nouns share the argument's cluster, or are most similar to it."""
        scored = list(self._iter_similar_matches(bound_frames))
        if not scored:
            return None
        best = max(scored, key=lambda pair: pair[0])[1]
        return best._replace(competing_sense_count=len({m.sense.name for _, m in scored}) - 1)

    def _iter_similar_matches(self, bound: BoundFrames) -> Iterator[tuple[float, SenseMatch]]:
        for binding, senses in bound:
            for sense in senses:
                for rule in sense.rules:
                    slot, cues = rule.conditions[0]
                    if not binding.slots[slot]:
                        continue
                    similarity = self.compute_similarity(binding.slots[slot][0].head, cues)
                    shares_cluster = bool(similarity.same_cluster_count)
                    if (
                        (shares_cluster or similarity.max_cosine >= MIN_SIMILARITY[sense.grade])
                        and self._match_conditions(rule.conditions[1:], binding.slots)
                        and not self._is_literal(sense, (), binding.slots)
                    ):
                        score = similarity.top_three_cosine + 0.1 * shares_cluster
                        yield score, SenseMatch(sense, rule, binding, Exactness.NONE)

    @cached_property
    def _genre_classifiers(self) -> list[tuple[str, str, Mapping[str, float], float]]:
        """Each genre's `forms:` flag, name, word weights and cutoff."""
        scorer = self._model.scorer
        return [
            ("-fiction", "fiction", scorer.narrative_words, MAX_FICTION_PROBABILITY),
            ("-technical", "technical text", scorer.technical_words, MAX_TECHNICAL_PROBABILITY),
        ]

    def get_exclusion_reason(self, clause: Clause, sense: Sense) -> str:
        """Return why the sense's `forms:` or `keep:` line excludes the clause, or ""."""
        if (
            _get_voice_flag(clause) in sense.forms
            or (clause.form is Form.GERUND and "-ing" in sense.forms)
            or (clause.is_modifier and _MODIFIER_FLAGS[clause.form] not in sense.forms)
        ):
            return f"{sense.name} does not cover the {clause.form} form"
        sentence = clause.sentence
        for flag, genre, word_weights, cutoff in self._genre_classifiers:
            if (
                flag in sense.forms
                and compute_genre_probability(word_weights, sentence.forms) > cutoff
            ):
                return f"the sentence is classified as {genre}, which {sense.name} does not cover"
        if sense.kept_phrases and any(
            self._compile_phrases(sense.kept_phrases).find_matches(sentence.stems)
        ):
            return f"the sentence has a phrase that {sense.name} keeps"
        return ""

    def is_figurative(self, paraphrase: Pattern, slots: Slots) -> bool:
        """Return whether a second pass would replace `paraphrase` with these arguments."""
        if (frames := self._frames_by_verb.get(paraphrase.verb)) is None:
            return False
        return any(
            self._match_conditions(rule.conditions, slots)
            and not self._is_literal(sense, rule.conditions, slots)
            for sense in frames.get(paraphrase._replace(adverb_before="", adverb_after=""), ())
            for rule in sense.rules
        )

    def _match_condition(self, condition: Condition, slots: Slots) -> Exactness:
        arguments = slots[condition.slot]
        return self.cues.get_exactness(arguments[0].head if arguments else ABSENT, condition.cues)

    def _match_conditions(self, conditions: Sequence[Condition], slots: Slots) -> Exactness:
        """Return the first condition's exactness, or `NONE` unless all conditions hold."""
        exactness = Exactness.ANYTHING
        for condition in reversed(conditions):
            if not (exactness := self._match_condition(condition, slots)):
                break
        return exactness

    def _is_literal(self, sense: Sense, conditions: Sequence[Condition], slots: Slots) -> bool:
        """A `literal` line applies unless a condition matches its slot more exactly."""
        for slot, cues in sense.literal:
            heads = [argument.head for argument in slots[slot]] or [ABSENT]
            if literal_exactness := max(self.cues.get_exactness(head, cues) for head in heads):
                figurative = (self._match_condition(c, slots) for c in conditions if c.slot == slot)
                if literal_exactness >= max(figurative, default=Exactness.NONE):
                    return True
        return False

    def _encode_cues_uncached(
        self, cues: frozenset[str]
    ) -> tuple[NDArray[np.int8], list[int | str]]:
        """Return the vectors and the cluster keys of the nouns that `cues` list."""
        nouns = self.cues.list_nouns(cues)
        return self._model.noun_vectors.get_rows(nouns), list(
            map(self._model.noun_clusters.get_cluster_key, nouns)
        )

    def _compute_similarity(self, noun: str, cues: frozenset[str]) -> Similarity:
        if noun[0] == "@":
            # Name classes are often confused: a team is named like a place, a firm like a person.
            is_actor = noun in _ACTOR_CLASSES and not _ACTOR_CLASSES.isdisjoint(cues)
            return Similarity(0.5, 0.5) if is_actor else Similarity()
        vectors, cluster_keys = self._encode_cues(cues)
        cosines = sorted(self._model.noun_vectors.compute_cosines(noun, vectors))[-3:] or [0.0]
        same_cluster_count = cluster_keys.count(self._model.noun_clusters.get_cluster_key(noun))
        return Similarity(cosines[-1], sum(cosines) / len(cosines), same_cluster_count)
