"""Lemmas and verb inflections, from tables checked against the corpus and from suffix rules."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Self

import msgspec

from literalize.model.decoding import Word, decode_json

FILE_NAME = "morphology.json"

_SUFFIX_RULES = {
    "NOUN": ((r"(?<=..)ies$", "y"), (r"(?<=ss|sh|ch|.x)es$", ""), (r"(?<=..[^sui])s$", "")),
    "VERB": (
        (r"(?<=..)ie[sd]$", "y"),
        (r"(?<=ss|sh|ch|.x)es$", ""),
        (r"(?<=..[^su])s$", ""),
        (r"(?<=..)([bdgmnprt])\1(?:ed|ing)$", r"\1"),
        (r"(?<=.)(i[sz]|at|[cgv]|[^aeiou][aiou][bdkmp])(?:ed|ing)$", r"\1e"),
        (r"(?<=...)(?:ed|ing)$", ""),
    ),
}
_INFLECTION_SUFFIXES = "s", "ed", "ing"
"""Every match of a suffix rule ends in one of these."""
_Y_AFTER_CONSONANT = re.compile(r"(?<=[^aeiou])y$")
_SHORT_SYLLABLE = re.compile(r"(?:.*-)?[^aeiou]+[aeiou][^aeiouwxy]")
_SILENT_E = re.compile(r"(?<=[^eoy])e$")
_COMPILED_SUFFIX_RULES = {
    tag: [(re.compile(suffix), replacement) for suffix, replacement in rules]
    for tag, rules in _SUFFIX_RULES.items()
}


class Inflection(IntEnum):
    BASE = 0
    THIRD_PERSON = 1
    PAST = 2
    PARTICIPLE = 3
    GERUND = 4


_INFLECTION_COUNT = len(Inflection)
_Forms = Annotated[
    list[Word], msgspec.Meta(min_length=_INFLECTION_COUNT, max_length=_INFLECTION_COUNT)
]


class _MorphologyFile(msgspec.Struct, forbid_unknown_fields=True):
    verbs: dict[str, _Forms]
    lemmas: dict[str, dict[str, Word]]
    british: dict[Word, Word]


def get_regular_lemma(form: str, tag: str) -> str:
    if not form.endswith(_INFLECTION_SUFFIXES):
        return form
    for suffix, replacement in _COMPILED_SUFFIX_RULES.get(tag, ()):
        if suffix.search(form):
            return suffix.sub(replacement, form)
    return form


def get_regular_forms(lemma: str) -> tuple[str, ...]:
    """Return a regular verb's forms in the order of `Inflection`."""
    i_stem = _Y_AFTER_CONSONANT.sub("i", lemma)
    takes_es = i_stem != lemma or lemma.endswith(("s", "sh", "ch", "x", "z", "o"))
    extra_consonant = lemma[-1] if _SHORT_SYLLABLE.fullmatch(lemma) else ""
    past = i_stem.removesuffix("e") + extra_consonant + "ed"
    gerund = _SILENT_E.sub("", lemma) + extra_consonant + "ing"
    return lemma, i_stem + ("es" if takes_es else "s"), past, past, gerund


class Morphology:
    """The forms of every known verb, and the lemmas that are exceptions to the suffix rules."""

    def __init__(
        self,
        verbs: Mapping[str, Sequence[str]],
        lemmas: Mapping[str, Mapping[str, str]],
        british: Mapping[str, str],
    ) -> None:
        self._verbs = verbs
        self._lemmas = lemmas
        self.british = british
        """American spellings with their British counterparts, for every inflected form."""
        self.american = {spelling: american for american, spelling in british.items()}
        self.get_lemma = lru_cache(maxsize=1 << 13)(self._compute_lemma)
        self.get_stem = lru_cache(maxsize=1 << 13)(self._compute_stem)

    @classmethod
    def load(cls, directory: Path) -> Self:
        return cls(**msgspec.structs.asdict(decode_json(directory / FILE_NAME, _MorphologyFile)))

    def _compute_lemma(self, form: str, tag: str) -> str:
        """Return the lemma of a lower-case word, in American spelling."""
        form = self.american.get(form, form)
        exceptions = self._lemmas.get(tag)
        return (exceptions and exceptions.get(form)) or get_regular_lemma(form, tag)

    def _compute_stem(self, form: str) -> str:
        """Lemmatize without a tag, so that a listed phrase matches however it is tagged."""
        if self._compute_lemma(form, "AUX") == "be":
            return "be"
        verb = self._compute_lemma(form, "VERB")
        return verb if self.is_verb(verb) else self._compute_lemma(form, "NOUN")

    def get_verb_lemma(self, form: str, inflection: Inflection) -> str:
        """Like `get_lemma`, but `inflection` separates "they found a firm" from "they found it"."""
        if inflection is Inflection.BASE and form in self._verbs:
            return form
        if "-" not in form:
            return self.get_lemma(form, "VERB")
        prefix, hyphen, last_part = form.rpartition("-")
        return prefix + hyphen + self.get_lemma(last_part, "VERB")

    def list_verbs(self) -> list[str]:
        return list(self._verbs)

    def is_verb(self, lemma: str) -> bool:
        return lemma in self._verbs

    def get_forms(self, lemma: str) -> Sequence[str]:
        """Return the verb's forms in the order of `Inflection`, in American spelling."""
        return self._verbs.get(lemma) or get_regular_forms(lemma)

    def get_spellings(self, verbs: Iterable[str]) -> dict[str, set[str]]:
        """Return every spelling of each verb: inflected, irregular and British."""
        variants: dict[str, list[str]] = {}
        for form, lemma in self._lemmas.get("VERB", {}).items():
            variants.setdefault(lemma, []).append(form)
        spellings = {}
        for verb in verbs:
            lemma = self.american.get(verb, verb)
            forms = {*self.get_forms(lemma), *get_regular_forms(lemma), *variants.get(lemma, ())}
            # Doubling of a final consonant depends on stress, which the rules do not model.
            forms |= {lemma + lemma[-1] + suffix for suffix in ("ed", "ing")}
            spellings[verb] = forms | {self.british.get(form, form) for form in forms}
        return spellings
