"""Bind a frame's fixed words and slots to a clause."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from literalize.analyze.clauses import Argument, Clause, Role, Sentence
from literalize.analyze.word_lists import ARTICLES, POSSESSIVE_CLITICS, POSSESSIVE_DETERMINERS
from literalize.lexicon.schema import POSSESSIVE, Pattern, Slot

_QUANTITY_NOUNS = frozenset(
    "lot number series string wave kind sort type range variety couple dozen hundred thousand "
    "handful host spate flurry bit part some many much most all any one none each both several "
    "plenty rest".split()
)
_MEASURE_NOUNS = frozenset({"@number", "percent", "cent", "point", "time", "third", "half", "fold"})
_ADVERBIAL_NOUNS = frozenset("day week month year morning evening night bit little lot".split())
_NOUN_TAGS = ("NOUN", "PROPN")
_PREMODIFIER_TAGS = ("DET", "ADJ", "NUM", "ADV", "SYM")
_DETERMINERS = ARTICLES | POSSESSIVE_DETERMINERS
_POSSESSIVE_MARKERS = POSSESSIVE_DETERMINERS | POSSESSIVE_CLITICS
WORD_VARIANTS: dict[str, Collection[str]] = {
    POSSESSIVE: POSSESSIVE_DETERMINERS,
    "toward": ("toward", "towards"),
    "on": ("on", "upon"),
}


class Binding(NamedTuple):
    """The positions of a frame's fixed words in a clause, and the arguments in its slots."""

    frame: Pattern
    tail: tuple[int, ...]
    preposition: tuple[int, ...]
    slots: dict[Slot, Sequence[Argument]]


class FrameBinder:
    """A clause's dependents, indexed by role once so that many frames can be tested."""

    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.sentence = clause.sentence
        self._following_forms = clause.sentence.forms[clause.position + 1 :]
        self._arguments_by_role: dict[Role, list[Argument]] = {}
        for argument in clause.arguments:
            self._arguments_by_role.setdefault(argument.role, []).append(argument)

    def _get_arguments(self, role: Role) -> Sequence[Argument]:
        return self._arguments_by_role.get(role, ())

    def may_match(self, frame: Pattern) -> bool:
        """A fast test that excludes most frames; some verbs have dozens."""
        if fixed_words := frame.tail or frame.preposition:
            return fixed_words[0] in self._following_forms or fixed_words[0] in WORD_VARIANTS
        return True

    def bind(self, frame: Pattern) -> Binding | None:
        tail = self._find_tail(frame)
        if tail is None or Role.RECIPIENT in self._arguments_by_role:
            return None
        if tail and not frame.preposition and self.sentence.get_form(tail[-1] + 1) == "of":
            # "Pull out of" is not "pull out", and an idiom's noun is inseparable from its "of".
            return None
        if tail and frame.slots == (False, False, "") and self._has_object_after(tail[-1]):
            return None
        patients = self._find_patients(frame, tail)
        preposition: tuple[int, ...] = ()
        obliques: Sequence[Argument] = ()
        if frame.has_oblique:
            preposition, obliques = self._find_oblique(frame, tail, patients)
            if not obliques:
                return None
            patients = [patient for patient in patients if patient.position < preposition[0]]
        is_transitive = bool(patients) or self.clause.is_passive
        fixed_positions = tail + preposition
        if (
            is_transitive != frame.has_object
            or any(
                particle.position not in fixed_positions
                for particle in self._get_arguments(Role.PARTICLE)
            )
            or self._classify_complement(frame, tail) != frame.complement
        ):
            return None
        slots: dict[Slot, Sequence[Argument]] = {
            "S": self._get_arguments(Role.AGENT), "X": patients, "Y": obliques,
        }  # fmt: skip
        return Binding(
            frame, tail, preposition, {s: self._resolve_quantifier(a) for s, a in slots.items()}
        )

    def _has_object_after(self, particle: int) -> bool:
        """Distinguish "stepped down the street" from "stepped down the same day"."""
        if self.sentence.get_form(particle + 1) not in _DETERMINERS:
            return False
        noun = _find_next_head(self.sentence, particle)
        return (
            noun is not None
            and self.sentence.get_head(noun) not in _MEASURE_NOUNS | _ADVERBIAL_NOUNS
        )

    def _matches_words(self, start: int, words: tuple[str, ...]) -> bool:
        american = self.sentence.morphology.american
        for position, word in enumerate(words, start):
            form = self.sentence.get_form(position)
            if word != american.get(form, form) and form not in WORD_VARIANTS.get(word, (word,)):
                return False
        return True

    def _find_tail(self, frame: Pattern) -> tuple[int, ...] | None:
        next_position = self.clause.position + 1
        if self._matches_words(next_position, frame.tail):
            return tuple(range(next_position, next_position + len(frame.tail)))
        if frame.has_object and Role.PATIENT in self._arguments_by_role:
            first_object = self._arguments_by_role[Role.PATIENT][0].position
            for word in self.clause.arguments:
                start = word.position if word.preposition is None else word.preposition
                # A lone preposition with an object of its own is not a particle.
                may_start = word.role is not Role.OBLIQUE or len(frame.tail) > 1
                if (
                    may_start
                    and start > first_object >= next_position
                    and self._matches_words(start, frame.tail)
                ):
                    return tuple(range(start, start + len(frame.tail)))
        return None

    def _find_patients(self, frame: Pattern, tail: tuple[int, ...]) -> list[Argument]:
        patients = [p for p in self._get_arguments(Role.PATIENT) if p.position not in tail]
        if not frame.has_object and not self.clause.is_passive:
            # Treebanks disagree on whether "soared 20%" has an object.
            return [p for p in patients if p.head not in _MEASURE_NOUNS or frame.has_oblique]
        if tail and not patients and not self.clause.is_passive:
            # Parsers also confuse particles with prepositions.
            return [
                o
                for o in self._get_arguments(Role.OBLIQUE)
                if o.preposition == tail[-1] < o.position
            ]
        return patients

    def _find_oblique(
        self, frame: Pattern, tail: tuple[int, ...], patients: Sequence[Argument]
    ) -> tuple[tuple[int, ...], Sequence[Argument]]:
        verb_end = max((self.clause.position, *tail)) + 1
        if frame.has_object:
            objects_end = max((verb_end, *(patient.position + 1 for patient in patients[:1])))
            markers = {oblique.preposition or 0 for oblique in self._get_arguments(Role.OBLIQUE)}
            # A phrase directly after the object is often attached to it by mistake.
            markers |= {objects_end} if frame.preposition != ("of",) else set()
            starts = sorted(marker for marker in markers if marker >= objects_end)
        else:
            starts = (
                [verb_end, verb_end + 1] if self.sentence.get_pos(verb_end) == "ADV" else [verb_end]
            )
        for start in starts:
            if self._matches_words(start, frame.preposition):
                words = tuple(range(start, start + len(frame.preposition)))
                obliques = [o for o in self._get_arguments(Role.OBLIQUE) if o.preposition in words]
                if not obliques and (noun := _find_next_head(self.sentence, words[-1])) is not None:
                    head, slot = self.sentence.get_head(noun), frame.preposition[0]
                    obliques = [Argument(Role.OBLIQUE, noun, head, slot, start)]
                return words, obliques
        return (), ()

    def _classify_complement(self, frame: Pattern, tail: tuple[int, ...]) -> str:
        if Role.CLAUSE in self._arguments_by_role:
            return "CLAUSE"
        next_position = self.clause.position + len(tail) + 1
        is_infinitive = (
            self.sentence.get_form(next_position) == "to"
            and self.sentence.get_pos(next_position) == "PART"
        )
        # The infinitive of "take pains to explain" is often attached to the noun.
        if is_infinitive and frame.complement == "to VERB" and not frame.has_object:
            return "to VERB"
        for complement in self._get_arguments(Role.COMPLEMENT):
            if complement.position not in tail:
                between = range(self.clause.position + 1, complement.position)
                return "to VERB" if "to" in map(self.sentence.get_form, between) else "predicate"
        return ""

    def _resolve_quantifier(self, arguments: Sequence[Argument]) -> Sequence[Argument]:
        """Replace a quantity noun, as in "a series of problems", with the quantified noun."""
        if not arguments or self.sentence.get_form(arguments[0].position + 1) != "of":
            return arguments
        first = arguments[0]
        is_quantity = (
            first.head in _QUANTITY_NOUNS
            or self.sentence.get_form(first.position) in _QUANTITY_NOUNS
        )
        if is_quantity and (noun := _find_next_head(self.sentence, first.position + 1)) is not None:
            return [
                first._replace(position=noun, head=self.sentence.get_head(noun)),
                *arguments[1:],
            ]
        return arguments


def _find_next_head(sentence: Sentence, preposition: int) -> int | None:
    """Return the head of the simple noun phrase that follows a preposition."""
    head = None
    for position in range(preposition + 1, len(sentence.words)):
        pos = sentence.get_pos(position)
        if sentence.get_form(position) in _POSSESSIVE_MARKERS:
            head = None
        elif pos in _NOUN_TAGS:
            head = position
        elif head is not None or pos not in _PREMODIFIER_TAGS:
            return position if pos == "PRON" and position == preposition + 1 else head
    return head
