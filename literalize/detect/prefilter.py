"""Find editable positions from word forms alone, so that other sentences skip the network."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from literalize.analyze.screening import Selection
from literalize.analyze.word_lists import ARTICLES, POSSESSIVE_DETERMINERS
from literalize.detect.frames import WORD_VARIANTS
from literalize.lexicon.schema import Pattern, Sense
from literalize.model.morphology import Inflection, Morphology

_NOUN_PHRASE_CUES = frozenset(
    # "Her" is also an object pronoun: "let her fuel the debate".
    {
        *ARTICLES,
        *POSSESSIVE_DETERMINERS - {"her"},
        *"every any no of in for with from into at".split(),
    }
)
_RARE_VERBS = frozenset("can could down still up".split())
_INFINITIVE_CUES = frozenset("to will would should must might may can could".split())
_UNLIMITED_DISTANCE = 1000


class _FormRules(NamedTuple):
    """What one spelling needs in order to be an editable verb."""

    is_present_tense: bool
    is_unconditional: bool
    """Whether its verb has a frame with no fixed word."""
    max_distances: dict[str, int]
    """A fixed word from each other frame, and its maximum distance after the verb."""


class LexicalPrefilter:
    def __init__(
        self,
        senses: Iterable[Sense],
        morphology: Morphology,
        find_idioms: Callable[[Sequence[str]], Collection[int]],
    ) -> None:
        self._find_idioms = find_idioms
        self._morphology = morphology
        self._frames: dict[str, list[Pattern]] = {}
        for sense in senses:
            if any(rule.paraphrases for rule in sense.rules):
                self._frames.setdefault(sense.frame.verb, []).append(sense.frame)
        self.verbs_by_form: dict[str, list[str]] = {}
        """The verbs with a paraphrase, by each of their spellings."""
        for verb, spellings in morphology.get_spellings(self._frames).items():
            for spelling in spellings:
                self.verbs_by_form.setdefault(spelling, []).append(verb)
        self._get_rules = cache(self._build_rules)

    def _build_rules(self, form: str) -> _FormRules:
        verbs = self.verbs_by_form[form]
        is_present_tense = any(
            form in (forms[Inflection.BASE], forms[Inflection.THIRD_PERSON])
            and form != forms[Inflection.PARTICIPLE]
            for forms in map(self._morphology.get_forms, verbs)
        )
        required_words = [
            list_required_words(frame, self._morphology)
            for verb in verbs
            for frame in self._frames[verb]
        ]
        by_distance = sorted(chain.from_iterable(required_words), key=lambda each: each[1])
        return _FormRules(is_present_tense, not all(required_words), dict(by_distance))

    def __call__(self, forms: Sequence[str], selection: Selection) -> list[int]:
        """Return the positions of the selected words that some sense or idiom could replace."""
        verb_forms = self.verbs_by_form
        positions = [
            at for at in selection.verbs if forms[at] in verb_forms and self._is_editable(forms, at)
        ]
        idiom_positions = self._find_idioms(forms) if selection.idiom_words else ()
        return sorted({*positions, *idiom_positions}) if idiom_positions else positions

    def _is_editable(self, forms: Sequence[str], position: int) -> bool:
        form, previous_form = forms[position], forms[position - 1] if position else ""
        is_present_tense, is_unconditional, max_distances = self._get_rules(form)
        if previous_form in _NOUN_PHRASE_CUES and is_present_tense:
            return False
        if form in _RARE_VERBS and previous_form not in _INFINITIVE_CUES:
            return False
        if is_unconditional:
            return True
        following_forms = forms[position + 1 :]
        return any(
            following_forms.index(word) < max_distances[word]
            for word in max_distances.keys() & following_forms
        )


def list_required_words(frame: Pattern, morphology: Morphology) -> list[tuple[str, int]]:
    """Return the spellings of the frame's longest fixed word, each with its maximum distance."""
    fixed_words = frame.tail + frame.preposition + ("to",) * (frame.complement == "to VERB")
    if not fixed_words:
        return []
    word = max(fixed_words, key=len)
    # An adverb may come before a preposition.
    distance = _UNLIMITED_DISTANCE if frame.has_object or frame.complement else len(fixed_words) + 1
    variants = WORD_VARIANTS.get(word, (word, morphology.british.get(word, word)))
    return [(variant, distance) for variant in variants]
