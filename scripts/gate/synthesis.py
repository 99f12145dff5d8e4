"""Insert each sense's verb and nouns into corpus sentences, so that rare senses have examples.

The sentences need not make sense, since the pipeline labels them like any other text.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from literalize.analyze.clauses import INFLECTIONS, Argument, Clause, Role
from literalize.batching import iter_batches
from literalize.detect.noun_cues import NounCues
from literalize.lexicon.schema import POSSESSIVE, Condition, Pattern, Rule, Slot
from literalize.model.morphology import Inflection, get_regular_forms
from literalize.pipeline import Pipeline

MAX_HOST_TRIES = 12
NOUN_SUBSTITUTION_RATE = 0.8
SPLIT_PARTICLE_RATE = 0.35

type Shape = tuple[bool, bool, str]
"""See `Pattern.slots`."""


class Host(NamedTuple):
    """A clause whose words are replaced."""

    clause: Clause
    slots: dict[Slot, Argument]


def _classify_clause(clause: Clause) -> Iterator[tuple[Shape, Host]]:
    if clause.particle or clause.get_arguments(Role.RECIPIENT):
        return
    agents, patients = clause.get_arguments(Role.AGENT), clause.get_arguments(Role.PATIENT)
    slots: dict[Slot, Argument] = {}
    slots.update(("S", each) for each in agents[:1])
    slots.update(("X", each) for each in patients[:1])
    complement = "CLAUSE" if clause.get_arguments(Role.CLAUSE) else ""
    complement = "to VERB" if clause.get_arguments(Role.COMPLEMENT) else complement
    has_object = bool(patients) or clause.is_passive
    yield (has_object, False, complement), Host(clause, slots)
    end = max([clause.position, *(each.position for each in patients[:1])])
    for oblique in clause.get_arguments(Role.OBLIQUE):
        if oblique.preposition == end + 1:
            yield (has_object, True, complement), Host(clause, slots | {"Y": oblique})


class SentenceSynthesizer:
    def __init__(self, pipeline: Pipeline, texts: Sequence[str], seed: int) -> None:
        self._rng = random.Random(seed)
        self._senses = pipeline.lexicon.senses
        self._morphology = pipeline.model.morphology
        self._cues = NounCues(pipeline.lexicon.groups, pipeline.model.noun_classes)
        self._hosts: dict[Shape, list[Host]] = defaultdict(list)
        for batch in iter_batches(texts):
            for line in pipeline.analyzer.analyze_lines(batch):
                for clause in line.clauses:
                    for shape, host in _classify_clause(clause):
                        self._hosts[shape].append(host)

    def iter_sentences(self, count_per_rule: int) -> Iterator[str]:
        for sense in self._senses:
            for rule in sense.rules:
                if rule.paraphrases and self._hosts[sense.frame.slots]:
                    yield from (self._fill_host(sense.frame, rule) for _ in range(count_per_rule))

    def _choose_host(self, frame: Pattern, condition: Condition) -> Host:
        """Prefer a host that has the slot; half the time, one whose noun already matches."""
        hosts = self._rng.choices(self._hosts[frame.slots], k=MAX_HOST_TRIES)
        hosts = [host for host in hosts if condition.slot in host.slots] or hosts
        matching = [host for host in hosts if self._matches(host, condition)]
        return matching[0] if matching and self._rng.random() < 0.5 else hosts[0]

    def _matches(self, host: Host, condition: Condition) -> bool:
        argument = host.slots.get(condition.slot)
        return bool(argument and self._cues.get_exactness(argument.head, condition.cues))

    def _fill_host(self, frame: Pattern, rule: Rule) -> str:
        host, rng = self._choose_host(frame, rule.conditions[0]), self._rng
        clause, sentence = host.clause, host.clause.sentence
        words = sentence.words.copy()
        for condition in rule.conditions:
            argument, nouns = host.slots.get(condition.slot), self._cues.list_nouns(condition.cues)
            is_replaced = rng.random() < NOUN_SUBSTITUTION_RATE
            if argument and nouns and is_replaced and not self._matches(host, condition):
                noun, is_plural = rng.choice(nouns), sentence.forms[argument.position].endswith("s")
                plural = get_regular_forms(noun)[Inflection.THIRD_PERSON]
                words[argument.position] = plural if is_plural else noun
        words[clause.position] = self._morphology.get_forms(frame.verb)[INFLECTIONS[clause.form]]
        if (oblique := host.slots.get("Y")) and oblique.preposition:
            words[oblique.preposition] = " ".join(frame.preposition)
        tail_position = clause.position
        if "X" in host.slots and (frame.is_split or rng.random() < SPLIT_PARTICLE_RATE):
            tail_position = max(tail_position, host.slots["X"].position)
        tail = (rng.choice(("his", "their")) if each == POSSESSIVE else each for each in frame.tail)
        words[tail_position] = " ".join((words[tail_position], *tail))
        return " ".join(words)
