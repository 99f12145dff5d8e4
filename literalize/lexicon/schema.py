"""The entries of a seed file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from literalize.lexicon.idioms import IdiomKind, IdiomRule, LiteralRate

type Slot = Literal["S", "X", "Y"]
"""The agent, the patient, and the object of the frame's preposition."""

IDIOM_PREFIX = "idiom."
ANYTHING = "*"
ABSENT = "@none"
POSSESSIVE = "one's"
CONCRETE_CLASSES = frozenset({"@animal", "@body", "@food", "@object", "@plant", "@substance"})
BUILT_IN_CLASSES = CONCRETE_CLASSES | {
    "@person", "@organisation", "@place", "@thing", "@it", "@they", "@self", "@number", "@action",
    "@concrete", "@abstract", ABSENT,
}  # fmt: skip


class Location(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Pattern(NamedTuple):
    """A frame or a paraphrase, such as `pour X into Y` or `fall sharply`."""

    verb: str
    tail: tuple[str, ...] = ()
    """Fixed words directly after the verb: a particle, the rest of an idiom, "to manage"."""
    has_object: bool = False
    preposition: tuple[str, ...] = ()
    has_oblique: bool = False
    complement: Literal["", "to VERB", "CLAUSE"] = ""
    adverb_before: str = ""
    adverb_after: str = ""
    is_split: bool = False
    """The tail is written after the object: `take X into account`."""

    def __str__(self) -> str:
        middle = ("X", *self.tail) if self.is_split else (*self.tail, "X" * self.has_object)
        parts = (
            self.adverb_before, self.verb, *middle, self.adverb_after,
            *self.preposition, "Y" * self.has_oblique, self.complement,
        )  # fmt: skip
        return " ".join(filter(None, parts))

    @property
    def words(self) -> str:
        """The pattern without its slots: *invest in*."""
        return " ".join(word for word in str(self).split() if word.islower())

    @property
    def slots(self) -> tuple[bool, bool, str]:
        return self.has_object, self.has_oblique, self.complement


class Condition(NamedTuple):
    slot: Slot
    cues: frozenset[str]
    """Noun lemmas, `@classes` and `@groups`, or `*`."""


class Rule(NamedTuple):
    """Nouns that signal a sense. All conditions must hold; the first one's slot decides."""

    conditions: tuple[Condition, ...]
    paraphrases: tuple[Pattern, ...]
    location: Location


class Sense(NamedTuple):
    name: str
    frame: Pattern
    grade: Literal["vivid", "worn"]
    rules: tuple[Rule, ...]
    location: Location
    literal: tuple[Condition, ...] = ()
    kept_phrases: tuple[str, ...] = ()
    forms: frozenset[str] = frozenset()
    examples: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class Idiom:
    name: str
    phrase: str
    kind: IdiomKind
    location: Location
    literal_rate: LiteralRate = LiteralRate.RARE
    rules: list[IdiomRule] = field(default_factory=list)
    following_words: list[str] = field(default_factory=list)
    """The prepositions that may follow a match: the `before` line."""
    required: tuple[Condition, ...] = ()
    excluded: tuple[Condition, ...] = ()
    kept_phrases: tuple[str, ...] = ()
    examples: list[str] = field(default_factory=list)
    counterexamples: list[str] = field(default_factory=list)


class Seed(NamedTuple):
    """A bare metaphorical phrase, as in the paper: *stir excitement*."""

    verb: str
    slot: str
    """`agent`, `patient` or a preposition."""
    noun: str
    location: Location

    def __str__(self) -> str:
        if self.slot == "agent":
            return f"{self.noun} {self.verb} (S-V)"
        if self.slot == "patient":
            return f"{self.verb} {self.noun} (V-O)"
        return f"{self.verb} {self.slot} {self.noun} (V-P)"


class Group(NamedTuple):
    members: frozenset[str]
    location: Location


class Lexicon(NamedTuple):
    senses: tuple[Sense, ...]
    seeds: tuple[Seed, ...]
    groups: Mapping[str, Group]
    idioms: tuple[Idiom, ...] = ()
    user_sense_names: frozenset[str] = frozenset()
    """Includes the names of the user's idioms."""
    verb_checksums: Mapping[str, int] = {}
    """Identifies the senses of each shipped verb that the user's files do not affect."""

    @property
    def entries(self) -> tuple[Sense | Idiom, ...]:
        return *self.senses, *self.idioms

    def merge_user_lexicon(self, user_lexicon: Lexicon) -> Lexicon:
        """`user_lexicon`'s entries come first, and replace senses of the same name."""
        names = frozenset(sense.name for sense in user_lexicon.entries)
        groups = dict(self.groups)
        for name, group in user_lexicon.groups.items():
            existing_members = groups[name].members if name in groups else frozenset()
            groups[name] = group._replace(members=group.members | existing_members)
        retained_senses = (sense for sense in self.senses if sense.name not in names)
        retained_idioms = (idiom for idiom in self.idioms if idiom.name not in names)
        user_verbs = {sense.frame.verb for sense in user_lexicon.senses}
        user_verbs |= {sense.frame.verb for sense in self.senses if sense.name in names}
        extends_groups = not self.groups.keys().isdisjoint(user_lexicon.groups)
        verbs = () if extends_groups else self.verb_checksums.keys() - user_verbs
        return Lexicon(
            (*user_lexicon.senses, *retained_senses),
            user_lexicon.seeds + self.seeds,
            groups,
            (*user_lexicon.idioms, *retained_idioms),
            names,
            {verb: self.verb_checksums[verb] for verb in verbs},
        )
