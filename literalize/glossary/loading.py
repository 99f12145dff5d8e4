"""Load `--glossary` files as idiom entries and kept terms."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from literalize.analyze.tokens import split_forms
from literalize.errors import SeedError
from literalize.glossary.cells import RowWords, parse_cells
from literalize.glossary.entries import GlossaryEntry, compile_row
from literalize.glossary.rows import GlossaryRow, read_glossary_rows
from literalize.glossary.word_classes import WordClasses
from literalize.lexicon.glossary import parse_terms
from literalize.lexicon.phrases import PhraseSet
from literalize.lexicon.schema import Location
from literalize.model.loader import Model
from literalize.model.morphology import Morphology

_SEPARATORS = ("->", "=>", "→", "|", " = ", ";", ",")


class Glossary(NamedTuple):
    entries: tuple[GlossaryEntry, ...] = ()
    kept_terms: tuple[str, ...] = ()
    """From the rows whose replacement is empty, or equals the phrase."""


def load_glossary(paths: Iterable[Path], model: Model) -> Glossary:
    """Raise `SeedError`, with one `FILE:LINE: message` line for each row that cannot apply."""
    compiler = _GlossaryCompiler(WordClasses(model))
    for path in paths:
        for row in read_glossary_rows(path):
            try:
                compiler.add_row(row)
            except ValueError as error:
                compiler.errors[row.location] = str(error)
    errors = compiler.errors | dict(_find_kept_entries(compiler, model.morphology))
    if errors:
        raise SeedError("\n".join(f"{location}: {errors[location]}" for location in sorted(errors)))
    return Glossary(tuple(compiler.entries), tuple(compiler.kept_terms))


class _GlossaryCompiler:
    def __init__(self, classes: WordClasses) -> None:
        self.entries: list[GlossaryEntry] = []
        self.kept_terms: dict[str, Location] = {}
        self.errors: dict[Location, str] = {}
        self._classes = classes
        self._first_rows: dict[tuple[object, ...], tuple[RowWords, Location]] = {}

    def add_row(self, row: GlossaryRow) -> None:
        if row.surplus_cell:
            raise ValueError(
                f"'{row.surplus_cell[:60]}' is in a third column; put a cell that contains the "
                "delimiter in quotes, or add a header such as phrase,replacement,notes"
            )
        if not row.phrase:
            raise ValueError(f"the replacement '{row.replacement[:60]}' has no phrase")
        if not row.replacement and any(each in row.phrase for each in _SEPARATORS):
            raise ValueError(
                f"'{row.phrase[:60]}' is one cell; separate the phrase from its replacement with "
                "the same comma, semicolon or tab in every row"
            )
        if row.replacement.lower() in ("", row.phrase.lower()):
            self.kept_terms |= dict.fromkeys(sorted(parse_terms(row.phrase)), row.location)
            return
        words = parse_cells(row.phrase, row.replacement, self._classes)
        key = (*words.phrase, words.kind)
        first_words, first_location = self._first_rows.setdefault(key, (words, row.location))
        if first_words != words:
            raise ValueError(
                f"'{row.phrase}' has another replacement at {first_location}; delete one row"
            )
        if first_location is row.location:
            self.entries += compile_row(words, row.location, self._classes)


def _find_kept_entries(
    compiler: _GlossaryCompiler, morphology: Morphology
) -> Iterator[tuple[Location, str]]:
    """A kept term protects its words everywhere, and so disables a row that contains them."""
    kept_terms = PhraseSet(compiler.kept_terms, morphology)
    for entry in compiler.entries:
        stems = list(map(morphology.get_stem, split_forms(entry.phrase)))
        if match := next(kept_terms.find_matches(stems), None):
            term = " ".join(stems[match.start : match.stop])
            yield entry.location, f"another row keeps '{term}', so this one never applies"
