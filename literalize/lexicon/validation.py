"""Find duplicate and contradictory entries in a lexicon."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from literalize.errors import SeedError
from literalize.lexicon.idioms import ElementType
from literalize.lexicon.schema import (
    ANYTHING,
    BUILT_IN_CLASSES,
    POSSESSIVE,
    Condition,
    Idiom,
    Lexicon,
    Location,
    Pattern,
    Rule,
    Sense,
)
from literalize.model.morphology import Morphology

type _Diagnostic = tuple[Location, str]

_NOT_MAIN_VERBS = frozenset("am is are was were no not never to more less very".split())


def check_lexicon(
    lexicon: Lexicon, morphology: Morphology, other_groups: Collection[str] = ()
) -> None:
    """Raise `SeedError`, with one `FILE:LINE: message` line for each error."""
    classes = BUILT_IN_CLASSES | set(lexicon.groups) | set(other_groups)
    diagnostics = [
        *_find_duplicates(lexicon),
        *_find_unknown_group_members(lexicon, classes),
        *(each for sense in lexicon.senses for each in _validate_sense(sense, classes)),
        *(
            (i.location, each)
            for i in lexicon.idioms
            for each in _validate_idiom(i, classes, morphology)
        ),
        *_find_uninflectable_verbs(lexicon, morphology),
        *_find_conflicting_rules(lexicon),
        *_find_figurative_paraphrases(lexicon),
    ]
    if diagnostics:
        raise SeedError(
            "\n".join(f"{location}: {message}" for location, message in sorted(set(diagnostics)))
        )


def _find_duplicates(lexicon: Lexicon) -> Iterator[_Diagnostic]:
    seen: dict[str, Location] = {}
    entries = [(sense.name, sense.location) for sense in lexicon.entries]
    for name, location in entries + [(str(seed), seed.location) for seed in lexicon.seeds]:
        if seen.setdefault(name, location) != location:
            yield location, f"'{name}' is already at {seen[name]}"


def _find_unknown_classes(cues: frozenset[str], classes: Collection[str]) -> list[str]:
    return [cue for cue in cues if cue[0] == "@" and cue not in classes]


def _find_unknown_group_members(
    lexicon: Lexicon, classes: Collection[str]
) -> Iterator[_Diagnostic]:
    for group in lexicon.groups.values():
        for name in _find_unknown_classes(group.members, classes):
            yield group.location, f"there is no class or group {name}"


def _validate_sense(sense: Sense, classes: Collection[str]) -> Iterator[_Diagnostic]:
    frame = sense.frame
    if not sense.rules:
        yield sense.location, f"the sense '{sense.name}' needs at least one 'when' line"
    if frame.has_oblique and not frame.preposition:
        yield (
            sense.location,
            f"in a frame, Y follows a preposition; in '{frame}', write the direct object as X",
        )
    if frame.adverb_before or frame.adverb_after:
        yield sense.location, f"the frame '{frame}' cannot have an adverb"
    for condition in sense.literal:
        yield from (
            (sense.location, message) for message in _validate_condition(condition, frame, classes)
        )
    for rule in sense.rules:
        yield from ((rule.location, message) for message in _validate_rule(rule, sense, classes))


def _validate_condition(
    condition: Condition, frame: Pattern, classes: Collection[str]
) -> Iterator[str]:
    if not {"S": True, "X": frame.has_object, "Y": frame.has_oblique}[condition.slot]:
        yield f"the frame '{frame}' has no {condition.slot}"
    for name in _find_unknown_classes(condition.cues, classes):
        yield f"there is no class or group {name}"


def _validate_rule(rule: Rule, sense: Sense, classes: Collection[str]) -> Iterator[str]:
    for condition in rule.conditions:
        yield from _validate_condition(condition, sense.frame, classes)
        for literal in sense.literal:
            if literal.slot == condition.slot and (overlap := literal.cues & condition.cues):
                yield f"'{min(overlap)}' both signals the sense and is literal in it"
    for paraphrase in rule.paraphrases:
        if rule.paraphrases.count(paraphrase) > 1:
            yield f"the paraphrase '{paraphrase}' is listed twice"
        if paraphrase.slots != sense.frame.slots:
            yield f"'{paraphrase}' must have the same slots as the frame '{sense.frame}'"
        if paraphrase.verb == sense.frame.verb and len(sense.frame.tail) < 2:
            yield f"'{paraphrase}' keeps the metaphorical verb"
        if paraphrase.is_split or POSSESSIVE in paraphrase.tail:
            yield f"'{paraphrase}': only a frame may have fixed words after X, or {POSSESSIVE}"


def _find_uninflectable_verbs(lexicon: Lexicon, morphology: Morphology) -> Iterator[_Diagnostic]:
    """An unknown verb is allowed, and inflected by rule; "caused" or "no" would be misinflected."""
    for sense in lexicon.senses:
        paraphrases = [(rule.location, p) for rule in sense.rules for p in rule.paraphrases]
        for location, pattern in [(sense.location, sense.frame), *paraphrases]:
            if pattern.verb == "be" and (pattern is sense.frame or pattern.has_object):
                yield location, f"'{pattern}': write an 'idiom:' entry for this use of 'be'"
            elif not _is_base_form(pattern.verb, morphology):
                yield location, f"'{pattern}' must start with a verb's base form"


def _is_base_form(word: str, morphology: Morphology) -> bool:
    verb = morphology.american.get(word, word)
    is_inflected = not morphology.is_verb(verb) and morphology.is_verb(morphology.get_stem(verb))
    return verb == "be" or not (is_inflected or verb in _NOT_MAIN_VERBS)


def _validate_idiom(
    idiom: Idiom, classes: Collection[str], morphology: Morphology
) -> Iterator[str]:
    if not idiom.rules:
        yield f"the idiom '{idiom.phrase}' needs at least one 'use' line"
    for _, cues in (*idiom.required, *idiom.excluded):
        yield from (
            f"there is no class or group {name}" for name in _find_unknown_classes(cues, classes)
        )
    for rule in idiom.rules:
        verbs = [
            word for each in rule.pattern if each.type is ElementType.VERB for word in each.words
        ]
        verbs += [] if rule.verb_index is None else [rule.paraphrase[rule.verb_index]]
        for verb in verbs:
            if not _is_base_form(verb, morphology):
                yield f"in a 'use' line of '{idiom.phrase}', '{verb}' must be a verb's base form"


def _find_conflicting_rules(lexicon: Lexicon) -> Iterator[_Diagnostic]:
    """Find a cue that two rules list for one frame under the same conditions."""
    first_locations: dict[tuple[object, ...], Location] = {}
    for sense in lexicon.senses:
        for rule in sense.rules:
            primary, *others = rule.conditions
            for cue in primary.cues:
                key = (sense.frame, sense.forms, primary.slot, cue, *others)
                if (
                    first_location := first_locations.setdefault(key, rule.location)
                ) != rule.location:
                    yield (
                        rule.location,
                        f"'{cue}' already signals '{sense.frame}' at {first_location}",
                    )


def _find_figurative_paraphrases(lexicon: Lexicon) -> Iterator[_Diagnostic]:
    """Find a paraphrase that a second pass would replace for the same noun."""
    replaced: dict[tuple[Pattern, str], dict[str, Location]] = defaultdict(dict)
    rules = [(sense, rule) for sense in lexicon.senses for rule in sense.rules]
    for sense, rule in rules:
        if rule.paraphrases and len(rule.conditions) == 1:
            slot, cues = rule.conditions[0]
            replaced[sense.frame, slot] |= dict.fromkeys(cues - {ANYTHING}, rule.location)
    for _, rule in rules:
        slot, cues = rule.conditions[0]
        for paraphrase in rule.paraphrases:
            bare = paraphrase._replace(adverb_before="", adverb_after="")
            replaced_cues = replaced.get((bare, slot), {})
            if shared := cues & replaced_cues.keys():
                cue = min(shared)
                yield (
                    rule.location,
                    f"'{paraphrase}' is itself replaced with '{cue}' at {replaced_cues[cue]}",
                )
