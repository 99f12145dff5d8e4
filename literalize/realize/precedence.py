"""Decide between an idiom and a verb sense that claim the same words."""

from collections.abc import Iterable, Sequence

from literalize.score.proposals import Proposal


def merge_proposals(verbs: Iterable[Proposal], idioms: Sequence[Proposal]) -> Iterable[Proposal]:
    """Return the proposals in text order, without those that another one overrides."""
    if not idioms:
        return verbs
    verbs_by_index = {_get_token_index(verb): verb for verb in verbs}
    kept_idioms = []
    for idiom in idioms:
        start_index = idiom.clause.sentence.start_index
        indices = verbs_by_index.keys() & {start_index + at for at in _get_positions(idiom)}
        if any(_overrides_idiom(verbs_by_index[index], idiom) for index in indices):
            continue
        # Replacing part of a figurative idiom is harmful, even if the idiom itself stays.
        # A sense for the same idiom must not edit its literal use either.
        if idiom.is_figurative_idiom or idiom.is_literal_idiom:
            for index in indices:
                del verbs_by_index[index]
        kept_idioms.append(idiom)
    return sorted([*verbs_by_index.values(), *kept_idioms], key=_get_token_index)


def _get_token_index(proposal: Proposal) -> int:
    return proposal.clause.sentence.start_index + proposal.clause.position


def _get_positions(proposal: Proposal) -> set[int]:
    assert proposal.detection is not None
    binding = proposal.detection.binding
    return {proposal.clause.position, *binding.tail, *binding.preposition}


def _overrides_idiom(verb: Proposal, idiom: Proposal) -> bool:
    """A user's entry wins. Otherwise a sense wins if it replaces every word of the idiom."""
    if not (verb.accepted and verb.detection and idiom.detection) or idiom.detection.is_trusted:
        return False
    covers_idiom = _get_positions(verb) >= _get_positions(idiom)
    return verb.detection.is_trusted or (covers_idiom and not idiom.is_literal_idiom)
