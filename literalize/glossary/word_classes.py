"""Guess the part of speech and the number of a glossary's words, which have no context."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from literalize.analyze.clauses import NAME_CLASSES
from literalize.analyze.tagger import Tagger
from literalize.lexicon.patterns import PREPOSITIONS
from literalize.model.loader import Model

MAX_UNCOUNTABLE_RANK = 6000
"""A noun this frequent is uncountable if the vocabulary has no plural for it."""
MIN_VERB_FREQUENCY = 5

_POSTMODIFIER_STARTS = PREPOSITIONS | frozenset("that which who whose where when".split())
_PLURAL_ENDING = re.compile(r"(?:s|men|children|people|feet|teeth|geese|mice|ria|mena|[^t]i)$")
# The suffix rules and the lemma table do not relate these.
_IRREGULAR_PLURALS = {"person": "people"} | {
    noun: noun for noun in "sheep fish deer series species aircraft".split()
}
_IRREGULAR_SINGULARS = {"people": "person", "bases": "base", "analyses": "analysis"}


class WordClasses:
    def __init__(self, model: Model) -> None:
        self.morphology = model.morphology
        self._model = model

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self._model.network)

    @cached_property
    def _noun_frequencies(self) -> dict[str, float]:
        counts = self._model.counts
        totals = np.bincount(counts.pair_nouns, counts.pair_counts, len(counts.nouns))
        return dict(zip(counts.nouns, totals.tolist(), strict=True))

    @property
    def _ranks(self) -> dict[str, int]:
        """The most frequent word has rank 1."""
        return self._model.network.form_rows

    @cached_property
    def _attested_plurals(self) -> dict[str, str]:
        """The most frequent plural of each noun: "indexes" or "indices", "stadiums" or "stadia"."""
        plurals = {
            self._get_noun_lemma(word): word
            for word in reversed(self._ranks)
            if self.is_plural(word)
        }
        return plurals | _IRREGULAR_PLURALS

    def tag_words(self, words: Sequence[str]) -> list[str]:
        """Tag in lower case, because a spreadsheet's capitals do not mark names."""
        (prediction,) = self._tagger.predict_batch([[word.lower() for word in words]], [()])
        return ["PROPN" if tag in NAME_CLASSES else tag for tag in prediction.tags]

    def get_verb_frequency(self, word: str) -> int:
        return self._model.counts.frequencies.get(self.morphology.american.get(word, word), 0)

    def get_noun_frequency(self, word: str) -> float:
        return self._noun_frequencies.get(self.morphology.get_lemma(word, "NOUN"), 0)

    def is_base_verb(self, word: str) -> bool:
        verb = self.morphology.american.get(word, word)
        return (
            verb in ("be", "do", "have")
            or self.morphology.is_verb(verb)
            or self.get_verb_frequency(verb) >= MIN_VERB_FREQUENCY
        )

    def is_unknown(self, word: str) -> bool:
        return word not in self._ranks and not self.is_base_verb(word)

    def is_plural(self, noun: str) -> bool:
        return self._get_noun_lemma(noun) != self.morphology.american.get(noun, noun)

    def _get_noun_lemma(self, noun: str) -> str:
        """Avoid the lemma table's rare readings: "dive" is not the plural of "diva"."""
        if noun in _IRREGULAR_SINGULARS or not _PLURAL_ENDING.search(noun):
            return _IRREGULAR_SINGULARS.get(noun, self.morphology.american.get(noun, noun))
        return self.morphology.get_lemma(noun, "NOUN")

    def switch_number(self, noun: str) -> str | None:
        """Return the plural of a singular or the singular of a plural; `None` if it has none."""
        prefix, hyphen, last_part = noun.rpartition("-")
        if self.is_plural(last_part):
            return prefix + hyphen + self._get_noun_lemma(last_part)
        if hyphen and last_part in PREPOSITIONS:
            return noun + "s"
        if plural := self._attested_plurals.get(last_part):
            return prefix + hyphen + plural
        if self._ranks.get(last_part, MAX_UNCOUNTABLE_RANK + 1) <= MAX_UNCOUNTABLE_RANK:
            return None
        if last_part.endswith(("ing", "ness", "ics")):
            return None
        stem = re.sub(r"(?<=[^aeiou])y$", "ie", noun)
        return stem + ("es" if noun.endswith(("s", "sh", "ch", "x", "z")) else "s")


def find_head_index(words: Sequence[str]) -> int:
    """Return the index of a noun phrase's head: the "rule" of "rule of thumb"."""
    starts = (i for i, word in enumerate(words[1:-1]) if word in _POSTMODIFIER_STARTS)
    return next(starts, len(words) - 1)
