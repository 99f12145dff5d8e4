"""Find the lexicon's cues that match a noun, and the exactness of each match."""

from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache

from literalize.lexicon.schema import ABSENT, ANYTHING, BUILT_IN_CLASSES, CONCRETE_CLASSES, Group


class Exactness(IntEnum):
    NONE = 0
    ANYTHING = 1
    BROAD_CLASS = 2
    CLASS = 3
    GROUP = 4
    NOUN = 5


class NounCues:
    def __init__(self, groups: Mapping[str, Group], noun_classes: Mapping[str, str]) -> None:
        self._groups = groups
        self._noun_classes = noun_classes
        self._parent_groups: dict[str, list[str]] = defaultdict(list)
        for name, group in groups.items():
            for member in group.members:
                self._parent_groups[member].append(name)
        self.get_matching_cues = lru_cache(maxsize=1 << 13)(self._compute_matching_cues)

    def _find_ancestors(self, cue: str) -> list[str]:
        names = [cue]
        for name in names:
            names += [parent for parent in self._parent_groups.get(name, ()) if parent not in names]
        return names[1:]

    def _compute_matching_cues(self, head: str) -> tuple[tuple[str, Exactness], ...]:
        """Return the cues that match `head`, most exact first."""
        if head == ABSENT:
            return (ABSENT, Exactness.CLASS), (ANYTHING, Exactness.ANYTHING)
        ancestors = self._find_ancestors(head)
        classes = [head] if head[0] == "@" else [c for c in ancestors if c in BUILT_IN_CLASSES]
        if not ancestors and not classes and head in self._noun_classes:
            classes = [self._noun_classes[head]]
        superclasses = [
            name for member in classes for name in (member, *self._find_ancestors(member))
        ]
        cues = {} if head[0] == "@" else {head: Exactness.NOUN}
        cues |= {name: Exactness.GROUP for name in ancestors if name not in superclasses}
        cues |= dict.fromkeys(superclasses, Exactness.CLASS)
        if not classes or not CONCRETE_CLASSES.isdisjoint(classes):
            cues["@concrete" if classes else "@abstract"] = Exactness.BROAD_CLASS
        return (*cues.items(), (ANYTHING, Exactness.ANYTHING))

    def get_exactness(self, head: str, cues: frozenset[str]) -> Exactness:
        for cue, exactness in self.get_matching_cues(head):
            if cue in cues:
                return exactness
        return Exactness.NONE

    def list_nouns(self, cues: frozenset[str]) -> list[str]:
        """Return the nouns that `cues` list, directly or through groups."""
        names = sorted(cues)
        for cue in names:
            if cue in self._groups:
                names += sorted(self._groups[cue].members.difference(names))
        return [cue for cue in names if cue[0] not in "@*"]
