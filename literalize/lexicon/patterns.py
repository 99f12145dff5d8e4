"""Parse frames and paraphrases, such as `brush aside X` and `invest X in Y`."""

import re
from functools import lru_cache
from typing import Any

from literalize.lexicon.schema import Pattern

PREPOSITIONS = frozenset(
    "about above across after against ahead along amid among around as at before behind below "
    "beneath beside between beyond by down for from in inside into of off on onto out over past "
    "through to toward towards under up upon with within without".split()
)

_NON_ADVERBS_ENDING_IN_LY = frozenset(
    "ally apply belly bully comply dally fly imply misapply multiply ply rally rely reply sally "
    "sully supply tally ugly deadly friendly silly family early".split()
)
_PATTERN = re.compile(
    r"(?P<words>[a-z][a-z' -]*?)(?: (?P<object>X)(?P<link>(?: [a-z]+)+(?= Y))?)?"
    r"(?: (?P<oblique>Y))?(?: (?P<complement>to VERB|CLAUSE))?"
)
_SPLIT_PATTERN = re.compile(r"([a-z-]+) X ([a-z][a-z' -]*)")


def is_adverb(word: str) -> bool:
    return word in ("almost", "far", "first") or (
        word.endswith("ly") and word not in _NON_ADVERBS_ENDING_IN_LY
    )


@lru_cache(maxsize=1 << 14)
def parse_pattern(text: str) -> Pattern:
    """Raise `ValueError` if `text` is not a valid pattern."""
    if split := _SPLIT_PATTERN.fullmatch(text):
        return Pattern(split[1], tuple(split[2].split()), has_object=True, is_split=True)
    match = _PATTERN.fullmatch(text)
    if match is None or (match["object"] and match["oblique"] and not match["link"]):
        raise ValueError(
            f"cannot read '{text}': write a verb and its fixed words in lower case, then "
            "X, Y, 'X PREPOSITION Y', 'to VERB' or CLAUSE"
        )
    words = match["words"].split()
    fields: dict[str, Any] = {"preposition": tuple((match["link"] or "").split())}
    if len(words) > 1 and is_adverb(words[0]):
        fields["adverb_before"] = words.pop(0)
    if match["oblique"] and not match["object"] and len(words) > 1 and words[-1] in PREPOSITIONS:
        fields["preposition"] = (words.pop(),)
    if len(words) == 2 and is_adverb(words[1]):
        if match["object"]:
            raise ValueError(f"in '{text}', put the adverb before the verb")
        fields["adverb_after"] = words.pop()
    return Pattern(
        words[0],
        tuple(words[1:]),
        has_object=bool(match["object"]),
        has_oblique=bool(match["oblique"]),
        complement=match["complement"] or "",  # type: ignore[arg-type]
        **fields,
    )
