"""The edit classifier's features. Their names are stored keys in a model's `scorer.json`."""

from math import log, log1p

from literalize.analyze.clauses import Argument, Clause, Form, Role
from literalize.detect.cooccurrences import count_cooccurrences, get_corpus_key
from literalize.detect.detection import Detection
from literalize.detect.genre import compute_genre_probability
from literalize.detect.noun_cues import Exactness
from literalize.detect.sense_matcher import SenseMatch, SenseMatcher
from literalize.lexicon.schema import Pattern
from literalize.model.loader import Model

type Features = dict[str, float]

DENSE_FEATURES = frozenset({
    # The clause
    "context", "context is literal", "tag confidence", "frame confidence", "verb frequency",
    "coordinated", "has adverb", "length", "short", "tense doubt", "no arguments", "narrative",
    "sps", "own pair", "distance", "vague argument", "fronted object", "technical",
    # The sense or link
    "vivid", "conditions", "rival senses", "rival frames", "fixed words", "context, loose cue",
    "carried to a class", "literal likeness", "nearest listed noun", "likeness", "carried, vivid",
    "carried, concrete", "link", "verb link", "narrative, loose cue", "narrative, person",
    "narrative, literal",
    # The paraphrase
    "rank", "from corpus", "corpus share", "verb likeness", "repeats a word", "adds words",
    "adds adverb", "adds words, passive", "pair", "pair unseen", "association",
    "preposition misfit", "next to a preposition",
})  # fmt: skip
FEATURE_TEMPLATES = frozenset({
    "form=", "verb=", "cue=", "slot=", "sense=", "loose=", "noun=", "carry=", "narrative=",
    "choice=", "paraphrase=", "swap=", "preposition=", "technical=",
})  # fmt: skip
"""The prefixes of lexicalized features."""
LINK_FEATURES = {"verb link": 1.0}

_VAGUE_HEADS = ("@it", "@they", "@thing", "@number", "@action")


def _compute_clipped_logit(probability: float) -> float:
    clipped = min(max(probability, 0.002), 0.998)
    return log(clipped / (1 - clipped))


class FeatureExtractor:
    def __init__(self, model: Model, matcher: SenseMatcher) -> None:
        self._model = model
        self._matcher = matcher

    def extract_detection_features(self, detection: Detection) -> Features:
        """Return the features that all paraphrases of the verb share."""
        clause, match = detection.clause, detection.sense_match
        features = self.extract_clause_features(clause, detection.argument)
        if match is None:
            return features | LINK_FEATURES
        features |= self._extract_match_features(clause, match, detection.bound_frame_count)
        features[f"technical={match.sense.name}"] = features["technical"]
        return features | _extract_fiction_features(clause, match, features["narrative"])

    def extract_clause_features(self, clause: Clause, argument: Argument | None) -> Features:
        counts, sentence = self._model.counts, clause.sentence
        context_logit = _compute_clipped_logit(clause.metaphoricity)
        scorer = self._model.scorer
        features = {
            "context": context_logit / 3,
            "context is literal": max(-context_logit, 0) / 3,
            "tag confidence": _compute_clipped_logit(clause.confidence) / 3,
            "frame confidence": _compute_clipped_logit(clause.frame_confidence) / 3,
            "verb frequency": log1p(counts.frequencies.get(clause.lemma, 0)) / 5,
            "coordinated": float(bool(clause.get_arguments(Role.CONJUNCT))),
            "has adverb": float(bool(clause.get_arguments(Role.ADVERB))),
            "length": log(len(sentence.words)) / 2,
            "short": float(len(sentence.words) <= 14),
            "tense doubt": min(10 * (1 - clause.confidence), 2),
            "no arguments": float(not clause.nouns),
            "narrative": compute_genre_probability(scorer.narrative_words, sentence.forms),
            "technical": compute_genre_probability(scorer.technical_words, sentence.forms),
            f"form={clause.form}": 1.0,
            f"verb={clause.lemma}": 1.0,
        }
        if argument is not None:
            strength = self._model.preferences.get_strength(clause.verb, argument.slot)
            features |= {
                "sps": min(strength, 4) / 2,
                "own pair": log1p(counts.get_pair_count(clause.verb, argument.slot, argument.head))
                / 3,
                "distance": log(abs(argument.position - clause.position) or 1) / 2,
                "vague argument": float(argument.head in _VAGUE_HEADS),
                "fronted object": float(_is_fronted_object(clause, argument)),
            }
        return features

    def _extract_match_features(
        self, clause: Clause, match: SenseMatch, frame_count: int
    ) -> Features:
        sense, (slot, cues) = match.sense, match.rule.conditions[0]
        features = {
            f"cue={match.exactness.name.lower()}": 1.0,
            f"slot={slot}": 1.0,
            f"sense={sense.name}": 1.0,
            "vivid": float(sense.grade == "vivid"),
            "conditions": len(match.rule.conditions) - 1.0,
            "rival senses": min(match.competing_sense_count, 2),
            "rival frames": min(frame_count - 1, 2),
            "fixed words": min(len(sense.frame.tail), 2),
        }
        if match.exactness < Exactness.GROUP:
            features["context, loose cue"] = _compute_clipped_logit(clause.metaphoricity) / 3
            features[f"loose={sense.name}"] = 1.0
        if match.argument is None:
            return features
        head = match.argument.head
        features[f"noun={sense.name} {head}"] = 1.0
        if head[0] == "@":
            return features | {"carried to a class": float(match.exactness is Exactness.NONE)}
        if match.exactness < Exactness.GROUP:
            compute_similarity = self._matcher.compute_similarity
            literal = (compute_similarity(head, c) for s, c in sense.literal if s == slot)
            features["literal likeness"] = max((each.max_cosine for each in literal), default=0.0)
            if match.exactness is Exactness.NONE:
                similarity = compute_similarity(head, cues)
                is_abstract = "@abstract" in dict(self._matcher.cues.get_matching_cues(head))
                features |= {
                    f"carry={sense.name}": 1.0,
                    "nearest listed noun": 3 * similarity.max_cosine,
                    "likeness": 3 * similarity.top_three_cosine,
                    "carried, vivid": features["vivid"],
                    "carried, concrete": float(not is_abstract),
                    "link": log1p(similarity.same_cluster_count),
                }
        return features

    def extract_paraphrase_features(self, detection: Detection, paraphrase: Pattern) -> Features:
        clause, binding, argument = detection.clause, detection.binding, detection.argument
        counts = self._model.counts
        verb = get_corpus_key(counts, paraphrase)[0]
        features = {
            f"paraphrase={paraphrase.verb}": 1.0,
            f"swap={clause.lemma} {paraphrase.verb}": 1.0,
            "verb likeness": 2 * self._model.verb_vectors.compute_cosine(clause.verb, verb),
            "repeats a word": float(paraphrase.verb in clause.sentence.stems),
            "adds words": float(bool(paraphrase.tail)),
            "adds adverb": float(bool(paraphrase.adverb_before or paraphrase.adverb_after)),
            "adds words, passive": float(bool(paraphrase.tail) and clause.form is Form.PASSIVE),
        }
        if argument is not None and argument.head[0] != "@":
            pair_count = count_cooccurrences(counts, paraphrase, binding, argument)
            association = self._model.preferences.get_association(
                verb, argument.slot, argument.head
            )
            features["pair"] = log1p(pair_count) / 3
            features["pair unseen"] = float(not pair_count)
            features["association"] = 5 * min(association, 0.2)
        replaced_positions = (None, *binding.tail, *binding.preposition)
        for other in clause.nouns:
            if other.position > clause.position and other.preposition not in replaced_positions:
                features["preposition misfit"] = self._compute_mismatch(clause.verb, verb, other)
                features[f"preposition={other.slot}"] = 1.0
                features["next to a preposition"] = float(other.preposition == clause.position + 1)
                break
        return features

    def _compute_mismatch(self, old_verb: str, new_verb: str, oblique: Argument) -> float:
        """Return how much more often `old_verb` takes the oblique's preposition, on a log scale."""
        counts = self._model.counts

        def compute_rate(verb: str) -> float:
            frames = counts.frames.get(verb, {})
            names = (oblique.slot, f"patient+{oblique.slot}")
            return 0.002 + sum(frames.get(n, 0) for n in names) / counts.frequencies.get(verb, 1)

        return max(log(compute_rate(old_verb) / compute_rate(new_verb)), 0) / 2


def _extract_fiction_features(clause: Clause, match: SenseMatch, probability: float) -> Features:
    """In fiction, *step in* and *look into* are often literal, so some cues are weaker there."""
    is_person = match.argument is not None and match.argument.head == "@person"
    return {
        f"narrative={match.sense.name}": probability,
        "narrative, loose cue": probability * (match.exactness < Exactness.GROUP),
        "narrative, person": probability * is_person,
        "narrative, literal": probability * (1 - clause.metaphoricity),
    }


def _is_fronted_object(clause: Clause, argument: Argument) -> bool:
    is_object = argument.role is not Role.AGENT and not clause.is_passive
    return is_object and argument.position < clause.position
