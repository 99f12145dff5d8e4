"""Detect the lexicon's idioms in a line. The score stage decides which uses are figurative."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from os.path import basename

from literalize.analyze.clauses import Argument, Clause, Form, Role, Sentence
from literalize.analyze.units import AnalyzedLine
from literalize.detect.detection import Detection
from literalize.detect.frames import Binding
from literalize.detect.glossary_context import get_glossary_reason
from literalize.detect.idiom_context import find_noun_phrase_head, get_context_reason
from literalize.detect.idiom_index import IdiomIndex, PatternMatch
from literalize.detect.noun_cues import NounCues
from literalize.glossary.entries import GlossaryEntry
from literalize.lexicon.idioms import ElementType
from literalize.lexicon.phrases import PhraseSet
from literalize.lexicon.schema import ABSENT, Lexicon, Pattern, Slot
from literalize.model.loader import Model

type Slots = dict[Slot, Sequence[Argument]]


class IdiomDetector:
    def __init__(self, model: Model, lexicon: Lexicon, cues: NounCues) -> None:
        morphology = model.morphology
        self.index = IdiomIndex(lexicon.idioms, morphology, model.network.form_rows)
        self._cues = cues
        self._user_names = lexicon.user_sense_names
        self._compile_phrases = lru_cache(1 << 9)(lambda phrases: PhraseSet(phrases, morphology))

    def find_positions(self, forms: Sequence[str]) -> list[int]:
        """The prefilter: return the position of each match's verb, or else its first word."""
        return list(map(_get_anchor, self.index.find_matches(forms)))

    def detect(self, line: AnalyzedLine) -> Iterator[Detection]:
        """Yield the longest of any overlapping matches, with its rejection reason if it has one."""
        clauses_by_sentence: dict[Sentence, dict[int, Clause]] = defaultdict(dict)
        for clause in line.clauses:
            clauses_by_sentence[clause.sentence][clause.position] = clause
        for sentence in line.sentences:
            is_eligible = sentence.tags and sentence.may_have_idiom
            if not is_eligible or not (matches := self.index.find_matches(sentence.forms)):
                continue
            clauses = clauses_by_sentence[sentence]
            detections = [self._build_detection(sentence, match, clauses) for match in matches]
            used_positions: set[int] = set()
            for detection in sorted(detections, key=self._get_precedence, reverse=True):
                positions = {detection.clause.position, *detection.binding.tail}
                if used_positions.isdisjoint(positions):
                    used_positions |= positions
                    yield detection

    def _get_precedence(self, detection: Detection) -> tuple[int, ...]:
        is_usable = not detection.rejection_reason
        has_complement = bool(detection.idiom_match and detection.idiom_match.rule.complement)
        return (
            detection.name in self._user_names,
            is_usable,
            len(detection.binding.tail),
            has_complement,
        )

    def _build_detection(
        self, sentence: Sentence, match: PatternMatch, clauses: dict[int, Clause]
    ) -> Detection:
        idiom, anchor = match.idiom, _get_anchor(match)
        verb_clause = clauses.get(anchor) if match.find_span(ElementType.VERB) else None
        # Later stages locate an edit by its clause, so a verbless idiom gets an empty one.
        clause = verb_clause or Clause(
            sentence, anchor, sentence.stems[anchor], Form.BASE, "", (), has_verb=False
        )
        slots = _bind_slots(clause, match)
        if isinstance(idiom, GlossaryEntry):
            reason = get_glossary_reason(sentence, match, verb_clause, idiom)
        else:
            reason = get_context_reason(sentence, match, verb_clause) or self._check_entry(
                sentence, match, slots
            )
        gap = match.noun_phrase_span or ()
        tail = tuple(at for at in match.positions if at != anchor and at not in gap)
        first_word, *other_words = idiom.phrase.split()
        return Detection(
            clause,
            Binding(Pattern(first_word, tuple(other_words)), tail, (), slots),
            [*slots["X"], *slots["Y"]][:1],
            idiom.name,
            f"the pattern of the idiom at {basename(idiom.location.file)}:{idiom.location.line}",
            is_trusted=idiom.name in self._user_names,
            idiom_match=match,
            rejection_reason=reason,
        )

    def _check_entry(self, sentence: Sentence, match: PatternMatch, slots: Slots) -> str:
        """Apply the entry's `only`, `except` and `keep` lines."""
        idiom, rule = match.idiom, match.rule
        used_slots = {"S"} if not rule.is_passive else {"X", "Y"}
        used_slots |= {"X"} if match.noun_phrase_span else set()
        used_slots |= {"Y"} if rule.complement == "Y" else set()
        is_imperative = set(sentence.forms[: match.positions.start]) <= {"please", ","}
        for conditions, is_required in (idiom.required, True), (idiom.excluded, False):
            for slot, cues in conditions:
                head = slots[slot][0].head if slots[slot] else ABSENT
                # An imperative's subject is a person.
                head = "@person" if slot == "S" and head == ABSENT and is_imperative else head
                if slot in used_slots and bool(self._cues.get_exactness(head, cues)) != is_required:
                    return f"{idiom.name} does not cover '{head}' as {slot}"
        phrases = idiom.kept_phrases
        if phrases and any(
            not set(found) <= set(match.positions)
            for found in self._compile_phrases(phrases).find_matches(sentence.stems)
        ):
            return f"the sentence has a phrase that {idiom.name} keeps"
        return ""


def _get_anchor(match: PatternMatch) -> int:
    return (match.find_span(ElementType.VERB) or match.positions).start


def _bind_slots(clause: Clause, match: PatternMatch) -> Slots:
    def build_arguments(start: int) -> list[Argument]:
        head = find_noun_phrase_head(clause.sentence, start)
        if head is None:
            return []
        return [Argument(Role.PATIENT, head, clause.sentence.get_head(head), Role.PATIENT.value)]

    slots: Slots = {"S": clause.get_arguments(Role.AGENT), "X": (), "Y": ()}
    if match.rule.is_passive:
        return slots | dict.fromkeys(("X", "Y"), clause.get_arguments(Role.PATIENT))
    if span := match.find_span(ElementType.OBJECT):
        slots["X"] = build_arguments(span.start)
    elif span := match.find_span(ElementType.POSSESSOR):
        head = span[-2] if len(span) > 1 else span.start
        pronoun_class = {"its": "@it", "their": "@they"}.get(
            clause.sentence.get_form(head), "@person"
        )
        name = clause.sentence.get_head(head) if len(span) > 1 else pronoun_class
        slots["X"] = [Argument(Role.PATIENT, head, name, Role.PATIENT.value)]
    if match.rule.complement == "Y":
        slots["Y"] = build_arguments(match.positions.stop)
    return slots
