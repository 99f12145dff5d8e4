"""Compile the lexicon into the gate's vocabulary and cue tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from literalize.analyze.tokens import is_abbreviation
from literalize.detect.form_ids import SpecialId
from literalize.detect.noun_cues import NounCues
from literalize.detect.prefilter import LexicalPrefilter, list_required_words
from literalize.lexicon.schema import ANYTHING, BUILT_IN_CLASSES, Lexicon, Sense
from literalize.model.gate import GateTables, compute_cue_keys
from literalize.model.loader import Model
from literalize.model.morphology import Morphology, get_regular_forms

EMBEDDED_FORM_COUNT = 16_000
"""The most frequent forms have an embedding. Others are only verbs or cues."""


class CueRole(IntEnum):
    S = 0
    X = auto()
    Y = auto()
    UNPARAPHRASED = auto()
    LITERAL = auto()
    REQUIRED = auto()
    OPEN_REQUIRED = auto()
    """A required word of a sense that also matches nouns by class."""


type Cue = frozenset[tuple[CueRole, int]]
"""Roles, each with the index of its sense."""


class CompiledGate(NamedTuple):
    forms: list[str]
    tables: GateTables
    cues: list[Cue]
    verbs: list[tuple[str, ...]]
    """By verb row: the lemmas that share a spelling, such as *find* and *found*."""
    verb_features: list[list[bool]]
    """By verb row: whether a sense with no required word matches a class as S, and as X."""


def _list_open_slots(sense: Sense) -> set[str]:
    """Return the deciding slots that a noun can fill without being listed."""
    deciding = (rule.conditions[0] for rule in sense.rules if rule.paraphrases)
    return {slot for slot, cues in deciding if cues & {ANYTHING, *BUILT_IN_CLASSES}}


def _iter_roles(
    sense: Sense, noun_cues: NounCues, morphology: Morphology
) -> Iterator[tuple[str, CueRole]]:
    required_role = CueRole.OPEN_REQUIRED if _list_open_slots(sense) else CueRole.REQUIRED
    yield from ((word, required_role) for word, _ in list_required_words(sense.frame, morphology))
    conditions = [(each.cues, CueRole.LITERAL) for each in sense.literal] + [
        (cues, CueRole[slot] if rule.paraphrases else CueRole.UNPARAPHRASED)
        for rule in sense.rules
        for slot, cues in rule.conditions
    ]
    yield from ((noun, role) for cues, role in conditions for noun in noun_cues.list_nouns(cues))


def _build_mask(sense_indices: Iterable[int]) -> int:
    """A collision only keeps a cue that could have been dropped."""
    return sum({1 << index % 64 for index in sense_indices})


def _index_cues(
    row_senses: Sequence[Sequence[int]], lexicon: Lexicon, model: Model
) -> Mapping[tuple[int, str], Cue]:
    """Return the cue of each verb row and word."""
    noun_cues, morphology = NounCues(lexicon.groups, model.noun_classes), model.morphology
    roles = defaultdict(set)
    for row, indices in enumerate(row_senses):
        for index in indices:
            for word, role in _iter_roles(lexicon.senses[index], noun_cues, morphology):
                for key in word, morphology.get_lemma(word, "NOUN"):
                    roles[row, key].add((role, index))
    return {key: frozenset(roles[key]) for key in sorted(roles)}


def compile_gate(model: Model, lexicon: Lexicon) -> CompiledGate:
    morphology, senses = model.morphology, lexicon.senses
    verbs_by_form = LexicalPrefilter(senses, morphology, lambda _: ()).verbs_by_form
    verbs = [(), *sorted(set(map(tuple, verbs_by_form.values())))]
    rows = {lemmas: row for row, lemmas in enumerate(verbs)}
    indices_by_verb = defaultdict(list)
    for index, sense in enumerate(senses):
        indices_by_verb[sense.frame.verb].append(index)
    row_senses = [[index for verb in each for index in indices_by_verb[verb]] for each in verbs]
    cues_by_key = _index_cues(row_senses, lexicon, model)
    words = sorted({word for _, word in cues_by_key})
    columns = {word: column for column, word in enumerate(words, start=1)}
    cue_ids = {cue: n for n, cue in enumerate(dict.fromkeys([frozenset(), *cues_by_key.values()]))}

    def get_column(form: str) -> int:
        return columns.get(morphology.get_lemma(form, "NOUN")) or columns.get(form, 0)

    vocabulary = model.network.vocabulary
    spellings = (form for word in words for form in (word, get_regular_forms(word)[1]))
    nouns = filter(get_column, [*vocabulary, *spellings, *morphology.american])
    forms = list(dict.fromkeys([*vocabulary[:EMBEDDED_FORM_COUNT], *sorted(verbs_by_form), *nouns]))
    padding = [0] * len(SpecialId)
    unconditional = [
        [index for index in each if not list_required_words(senses[index].frame, morphology)]
        for each in row_senses
    ]
    required_roles = CueRole.REQUIRED, CueRole.OPEN_REQUIRED
    tables = GateTables(
        verb_rows=np.array(padding + [rows[tuple(verbs_by_form.get(f, ()))] for f in forms], "i4"),
        word_columns=np.array(padding + list(map(get_column, forms)), "i4"),
        is_abbreviation=np.array(
            [each is SpecialId.ABBREVIATION for each in SpecialId] + [*map(is_abbreviation, forms)]
        ),
        cue_keys=compute_cue_keys(*np.array([(r, columns[w]) for r, w in cues_by_key], "i4").T),
        cues=np.array([cue_ids[cue] for cue in cues_by_key.values()], "u2"),
        cue_senses=np.array([_build_mask(index for _, index in cue) for cue in cue_ids], "u8"),
        enabled_senses=np.array(
            [_build_mask(i for role, i in cue if role in required_roles) for cue in cue_ids], "u8"
        ),
        unconditional_senses=np.array(list(map(_build_mask, unconditional)), "u8"),
    )
    features = [
        [any(slot in _list_open_slots(senses[index]) for index in each) for slot in "SX"]
        for each in unconditional
    ]
    return CompiledGate(forms, tables, list(cue_ids), verbs, features)
