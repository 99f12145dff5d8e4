"""Choose and bind a clause's arguments where no lexicon frame does."""

from collections.abc import Iterable

from literalize.analyze.clauses import Argument, Clause, Role
from literalize.detect.frames import Binding
from literalize.lexicon.schema import Pattern

_ROLE_PRIORITY = (Role.PATIENT, Role.OBLIQUE, Role.RECIPIENT, Role.AGENT)


def bind_verb_only(clause: Clause) -> Binding:
    """Bind the verb and its particle, which is all that a corpus paraphrase replaces."""
    particles = clause.get_arguments(Role.PARTICLE)[:1]
    patients = clause.get_arguments(Role.PATIENT)
    frame = Pattern(clause.lemma, tuple(p.head for p in particles), has_object=bool(patients))
    tail = tuple(particle.position for particle in particles)
    return Binding(frame, tail, (), {"S": clause.get_arguments(Role.AGENT), "X": patients, "Y": ()})


def sort_objects_first(arguments: Iterable[Argument]) -> list[Argument]:
    return sorted(arguments, key=lambda argument: _ROLE_PRIORITY.index(argument.role))


def get_main_context(clause: Clause) -> tuple[tuple[str, str], ...]:
    """Return the slot and head of at most one argument, preferring a common noun."""
    nouns = sorted(sort_objects_first(clause.nouns), key=lambda noun: noun.head.startswith("@"))
    return tuple((noun.slot, noun.head) for noun in nouns[:1])
