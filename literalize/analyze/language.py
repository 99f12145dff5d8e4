"""Identify non-English lines by their function words and script."""

import re
from collections.abc import Sequence

_ENGLISH_WORDS = frozenset(
    "the of and to is are were be been that this with for from by it its he she they we you not "
    "have has had his her their our at would which who but or 's 't n't my your what".split()
)
# German, Dutch, Nordic, Romance and Slavic words that are rare in English text.
_FOREIGN_WORDS = frozenset(
    "der die das den dem des ein eine einen einem einer und ist sind nicht mit von zu auf für im "
    "sich auch als bei nach wird ich sie er es wir dass aus zum zur het een van niet zijn och att "
    "det som är på og ikke le la les un une du de et est sont que qui dans pour pas sur au aux "
    "avec ce il elle nous vous je ne se à en el los las una del y por con para su lo al más como "
    "di che è della non gli os um uma não em ao da się nie że jest "
    "über oder aber wenn noch nur wie wo vom beim durch gegen diese dieser wurde werden haben "
    "mais cette ces leur été être où très pero cuando también está fue sus esta muy".split()
)
_NON_LATIN_LETTER = re.compile(r"[^\W\d\x00-\u024f]")
WORD_WEIGHTS = dict.fromkeys(_ENGLISH_WORDS, -3) | dict.fromkeys(_FOREIGN_WORDS, 2)
MAX_ENGLISH_WEIGHT = 2
"""One foreign word may belong to a name: "de Blasio slams plan"."""


def has_foreign_script(line: str) -> bool:
    if line.isascii() or not _NON_LATIN_LETTER.search(line):
        return False
    return 2 * len(_NON_LATIN_LETTER.findall(line)) > sum(map(str.isalpha, line))


def has_foreign_words(forms: Sequence[str]) -> bool:
    """An ambiguous line counts as English, because headlines have few function words."""
    return (
        not _FOREIGN_WORDS.isdisjoint(forms)
        and sum(WORD_WEIGHTS.get(form, 0) for form in forms) > MAX_ENGLISH_WEIGHT
    )
