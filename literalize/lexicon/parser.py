"""Parse seed files. `docs/seeds.md` specifies the format."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, cast

from literalize.errors import SeedError
from literalize.lexicon.idiom_parser import add_idiom_field, parse_idiom_header
from literalize.lexicon.patterns import parse_pattern
from literalize.lexicon.schema import (
    Condition,
    Group,
    Idiom,
    Lexicon,
    Location,
    Pattern,
    Rule,
    Seed,
    Sense,
    Slot,
)
from literalize.lexicon.text_files import iter_entries
from literalize.version import check_format_version

FORMAT_VERSION = 1
FORM_FLAGS = frozenset(
    "+ing-modifier +ed-modifier -passive -active -ing -fiction -technical".split()
)

_VERSION = re.compile(r"format:? (\d{1,9})", re.IGNORECASE)
_SENSE = re.compile(r"([a-z0-9'-]+\.[a-z0-9-]+) ?: ?(.+?) ?\((vivid|worn)\)")
_SEED = re.compile(r"((?:[\w'-]+ ){1,3}[\w'-]+) ?\((v-o|s-v|v-p)\)")
_GROUP = re.compile(r"(@[a-z-]+) ?= ?(.+)")
_FIELD = re.compile(r"(when|literal|keep|forms|example)\b ?:? ?(.*)", re.IGNORECASE)
_CONDITION = re.compile(r" ?([SXY]) ?:([\w@*', -]+)", re.IGNORECASE)
_CHARACTER_NORMALIZATION = str.maketrans({"’": "'", "…": "...", "–": "-", "→": "->"})


def iter_seed_files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        yield from sorted(path.glob("*.txt")) if path.is_dir() else [path]


def read_lexicon(paths: Iterable[Path]) -> Lexicon:
    """Read seed files, and the `.txt` files in directories. `SeedError` lists every error."""
    parser = _SeedFileParser()
    for path in iter_seed_files(paths):
        parser.parse_file(path)
    if parser.errors:
        raise SeedError("\n".join(parser.errors))
    senses = tuple(Sense(**fields) for fields in parser.senses)
    return Lexicon(senses, tuple(parser.seeds), parser.groups, tuple(parser.idioms))


class _SeedFileParser:
    def __init__(self) -> None:
        self.senses: list[dict[str, Any]] = []
        self.idioms: list[Idiom] = []
        self.seeds: list[Seed] = []
        self.groups: dict[str, Group] = {}
        self.errors: list[str] = []
        self._current_sense: dict[str, Any] | None = None
        self._current_idiom: Idiom | None = None

    def parse_file(self, path: Path) -> None:
        self._current_sense = self._current_idiom = None
        for location, line in iter_entries(path, SeedError):
            entry = " ".join(line.split())
            try:
                self._parse_entry(
                    entry if entry.isascii() else entry.translate(_CHARACTER_NORMALIZATION),
                    location,
                )
            except ValueError as error:
                self.errors.append(f"{location}: {error}")

    def _parse_entry(self, entry: str, location: Location) -> None:
        if self._current_idiom and add_idiom_field(self._current_idiom, entry, _parse_conditions):
            return
        if match := _SENSE.fullmatch(entry):
            self._current_idiom = None
            # Set first, so that an invalid frame causes no errors in the sense's other lines.
            self._current_sense = {"name": match[1], "grade": match[3], "rules": ()}
            self._current_sense |= {"frame": parse_pattern(match[2]), "location": location}
            self.senses.append(self._current_sense)
        elif entry.endswith(")") and (match := _SEED.fullmatch(entry.lower())):
            self.seeds.append(_parse_seed(match[1].split(), match[2], location))
        elif match := _FIELD.fullmatch(entry):
            if self._current_sense is None:
                raise ValueError(
                    f"'{match[1]}' must follow a line like 'stir.cause: stir X (worn)'"
                )
            _add_field(self._current_sense, match[1].lower(), match[2], location)
        elif idiom := parse_idiom_header(entry, location):
            self._current_sense, self._current_idiom = None, idiom
            self.idioms.append(idiom)
        elif match := _GROUP.fullmatch(entry):
            group = self.groups.get(match[1], Group(frozenset(), location))
            self.groups[match[1]] = group._replace(
                members=group.members | _parse_word_set(match[2])
            )
        elif match := _VERSION.fullmatch(entry):
            # Raised at once: errors in the rest of a newer file would be misleading.
            check_format_version(int(match[1]), FORMAT_VERSION, location, SeedError)
        else:
            raise ValueError(
                f"cannot read '{entry[:60]}': expected a seed like 'stir excitement (V-O)', a "
                "sense like 'stir.cause: stir X (worn)', an idiom like 'idiom: red tape (noun)', "
                "or one of their fields"
            )


def _parse_seed(words: list[str], relation: str, location: Location) -> Seed:
    if relation == "s-v":
        return Seed(" ".join(words[1:]), "agent", words[0], location)
    if relation == "v-o":
        return Seed(" ".join(words[:-1]), "patient", words[-1], location)
    if len(words) < 3:
        raise ValueError(f"the V-P seed '{' '.join(words)}' needs a verb, a preposition and a noun")
    return Seed(" ".join(words[:-2]), words[-2], words[-1], location)


def _add_field(sense: dict[str, Any], key: str, value: str, location: Location) -> None:
    if key == "when":
        sense["rules"] += (_parse_rule(value, location),)
    elif key == "literal":
        sense["literal"] = sense.get("literal", ()) + _parse_conditions(value)
    elif key == "keep":
        phrases = tuple(filter(None, map(str.strip, value.lower().split(","))))
        sense["kept_phrases"] = sense.get("kept_phrases", ()) + phrases
    elif key == "example":
        sense["examples"] = (*sense.get("examples", ()), value)
    elif _parse_word_set(value) <= FORM_FLAGS:
        sense["forms"] = _parse_word_set(value)
    else:
        raise ValueError(f"forms takes any of {', '.join(sorted(FORM_FLAGS))}, not '{value[:60]}'")


def _parse_rule(text: str, location: Location) -> Rule:
    conditions, arrow, targets = text.partition("->")
    if not arrow:
        raise ValueError("a 'when' line needs '->' and then its paraphrases, or '-> none'")
    paraphrases: tuple[Pattern, ...] = ()
    if targets.strip() != "none":
        paraphrases = tuple(parse_pattern(target.strip()) for target in targets.split(","))
    return Rule(_parse_conditions(conditions), paraphrases, location)


def _parse_conditions(text: str) -> tuple[Condition, ...]:
    conditions = []
    for part in text.split(";"):
        match = _CONDITION.fullmatch(part)
        if match is None or not (cues := _parse_word_set(match[2])):
            raise ValueError(
                f"cannot read '{part.strip()[:60]}': write S:, X: or Y: and then nouns"
            )
        conditions.append(Condition(cast(Slot, match[1].upper()), cues))
    return tuple(conditions)


def _parse_word_set(text: str) -> frozenset[str]:
    return frozenset(map(sys.intern, text.lower().replace(",", " ").split()))
