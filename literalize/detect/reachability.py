"""Find the entries of a valid lexicon that no sentence can match."""

from collections.abc import Iterator

from literalize.analyze.tokens import split_forms
from literalize.analyze.word_lists import PARTICLES
from literalize.detect.idiom_index import IdiomIndex
from literalize.errors import SeedError
from literalize.lexicon.patterns import PREPOSITIONS
from literalize.lexicon.schema import POSSESSIVE, Idiom, Lexicon, Sense
from literalize.model.morphology import Morphology

_IDIOM_ADVICE = "write an 'idiom:' entry instead"


def check_reachability(lexicon: Lexicon, morphology: Morphology) -> None:
    """Raise `SeedError`, with one `FILE:LINE: message` line for each such entry."""
    messages = [
        f"{sense.location}: the sense '{sense.name}' can never apply: {reason}"
        for sense in lexicon.senses
        for reason in _iter_sense_reasons(sense, morphology)
    ]
    messages += [
        f"{idiom.location}: no 'use' line of '{idiom.phrase}' matches the example '{example}'"
        for idiom in lexicon.idioms
        for example in _find_unmatched_examples(idiom, morphology)
    ]
    if messages:
        raise SeedError("\n".join(messages))


def _iter_sense_reasons(sense: Sense, morphology: Morphology) -> Iterator[str]:
    frame = sense.frame
    last_part = frame.verb.rpartition("-")[2]
    if not any(morphology.is_verb(morphology.american.get(w, w)) for w in (frame.verb, last_part)):
        # A new verb is allowed: "greenlight X", "ping out X".
        is_inflected = last_part.endswith(("ing", "ed")) and "-" in frame.verb
        if is_inflected or not PREPOSITIONS.union(PARTICLES).issuperset(frame.tail[:1]):
            yield f"'{frame.verb}' is not a verb; {_IDIOM_ADVICE}"
    for word in frame.tail + frame.preposition:
        if word != POSSESSIVE and len(split_forms(word)) > 1:
            yield f"'{word}' is several tokens; {_IDIOM_ADVICE}"
    has_modifier = any(flag.startswith("+") for flag in sense.forms)
    has_passive = frame.has_object and "-passive" not in sense.forms
    if "-active" in sense.forms and not (has_modifier or has_passive):
        yield "its 'forms' line excludes every voice that the frame has"


def _find_unmatched_examples(idiom: Idiom, morphology: Morphology) -> list[str]:
    index = IdiomIndex([idiom], morphology)
    return [each for each in idiom.examples if not index.find_matches(split_forms(each))]
