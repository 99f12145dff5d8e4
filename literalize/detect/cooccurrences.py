"""Look up a lexicon pattern in the corpus counts."""

from literalize.analyze.clauses import Argument
from literalize.detect.frames import Binding
from literalize.lexicon.patterns import PREPOSITIONS
from literalize.lexicon.schema import Pattern
from literalize.model.counts import Counts


def get_corpus_key(counts: Counts, pattern: Pattern) -> tuple[str, str]:
    """Return the verb under which `counts` lists `pattern`, and the slot of its object."""
    verb, tail = pattern.verb, pattern.tail
    if len(tail) == 2 and tail[0] == "to":
        return tail[1], "patient"
    if tail and tail[-1] in PREPOSITIONS and tail[-1] not in ("up", "down", "out", "off"):
        return verb, tail[-1]
    with_particle = " ".join((verb, *tail))
    return with_particle if with_particle in counts.frames else verb, "patient"


def count_cooccurrences(
    counts: Counts, paraphrase: Pattern, binding: Binding, argument: Argument
) -> int:
    """Count `paraphrase` with `argument`, in the slot that the argument would then fill."""
    verb, slot = get_corpus_key(counts, paraphrase)
    if argument in binding.slots["Y"]:
        slot = paraphrase.preposition[0] if paraphrase.preposition else slot
    elif argument not in binding.slots["X"]:
        slot = argument.slot
    return counts.get_pair_count(verb, slot, argument.head)
