"""Parse the lines of an `idiom:` entry."""

import re
from collections.abc import Callable

from literalize.lexicon.idiom_patterns import parse_idiom_rules
from literalize.lexicon.idioms import IdiomKind, LiteralRate
from literalize.lexicon.schema import IDIOM_PREFIX, Condition, Idiom, Location

_HEADER = re.compile(rf"idiom ?: ?(.+?) ?\(({'|'.join(IdiomKind)})\)", re.IGNORECASE)
_FIELD = re.compile(
    r"(use|literal|before|keep|example|counterexample|only|except)\b ?:? ?(.*)", re.IGNORECASE
)


def parse_idiom_header(entry: str, location: Location) -> Idiom | None:
    """Return `None` unless `entry` starts with `idiom:`."""
    if not entry[:7].lower().replace(" ", "").startswith("idiom:"):
        return None
    if (match := _HEADER.fullmatch(entry)) is None:
        raise ValueError(
            f"cannot read '{entry[:60]}': write 'idiom: PHRASE (KIND)', where KIND is one of "
            + ", ".join(IdiomKind)
        )
    phrase = match[1].lower()
    name = IDIOM_PREFIX + "-".join(re.findall(r"\w+", phrase.replace("'", "")))
    kind = IdiomKind(match[2].lower())
    # "Off-the-record" would otherwise have the name of "off the record".
    return Idiom(name + ".adjective" * (kind is IdiomKind.ADJECTIVE), phrase, kind, location)


def add_idiom_field(
    idiom: Idiom, entry: str, parse_conditions: Callable[[str], tuple[Condition, ...]]
) -> bool:
    """Return whether `entry` is a field of an idiom."""
    if (match := _FIELD.fullmatch(entry)) is None:
        return False
    value = match[2]
    match match[1].lower():
        case "use":
            idiom.rules += parse_idiom_rules(value, idiom.kind)
        case "literal":
            if value.lower() not in LiteralRate:
                raise ValueError(f"an idiom's 'literal' is {', '.join(LiteralRate)}, not '{value}'")
            idiom.literal_rate = LiteralRate(value.lower())
        case "before":
            idiom.following_words += value.lower().replace(",", " ").split()
        case "keep":
            idiom.kept_phrases += tuple(filter(None, map(str.strip, value.lower().split(","))))
        case "example":
            idiom.examples.append(value)
        case "counterexample":
            idiom.counterexamples.append(value)
        case "only":
            idiom.required += parse_conditions(value)
        case _:
            idiom.excluded += parse_conditions(value)
    return True
