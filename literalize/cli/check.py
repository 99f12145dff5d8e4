"""`literalize check`."""

from collections.abc import Sequence
from pathlib import Path

from click import argument, command, echo

from literalize.cli.options import file_option
from literalize.errors import SettingsError
from literalize.filtering.diagnostics import format_count

_GLOSSARY_SUFFIXES = (".csv", ".tsv")


@command()
@argument(
    "files", type=Path, nargs=-1, help="Seed files, directories of .txt seed files, or glossaries."
)
@file_option("--glossary", multiple=True, help="A glossary with another extension. Repeatable.")
def check_seed_files(files: Sequence[Path], glossary: Sequence[Path]) -> None:
    """Find malformed, duplicate, contradictory and unmatchable entries in your files."""
    seed_paths = [path for path in files if path.suffix.lower() not in _GLOSSARY_SUFFIXES]
    glossary_paths = [*(path for path in files if path not in seed_paths), *glossary]
    if not (seed_paths or glossary_paths):
        raise SettingsError("there is nothing to check; give a seed file or a glossary")
    if seed_paths:
        _check_seeds(seed_paths)
    if glossary_paths:
        _check_glossary(glossary_paths)


def _check_seeds(paths: Sequence[Path]) -> None:
    from literalize.detect.reachability import check_reachability
    from literalize.lexicon.loading import read_user_lexicon
    from literalize.model.loader import Model

    morphology = Model().morphology
    lexicon = read_user_lexicon(paths, morphology)
    check_reachability(lexicon, morphology)
    idioms = f", {len(lexicon.idioms)} idioms" if lexicon.idioms else ""
    verbs = {sense.frame.verb for sense in lexicon.senses}
    senses = f"{len(lexicon.senses)} senses of {len(verbs)} verbs"
    echo(f"{senses}, {len(lexicon.seeds)} seeds{idioms}: no errors")


def _check_glossary(paths: Sequence[Path]) -> None:
    """Show each row's parts of speech, since they are inferred."""
    from literalize.glossary.loading import load_glossary
    from literalize.model.loader import Model

    kinds_by_row: dict[str, dict[str, None]] = {}
    for entry in load_glossary(paths, Model()).entries:
        kind = "as written" if entry.kind in ("adverb", "saying") else entry.kind
        kinds_by_row.setdefault(f"{entry.location}: {entry.phrase}", {})[kind] = None
    for row, kinds in kinds_by_row.items():
        echo(f"{row} ({', '.join(kinds)})")
    echo(f"{format_count(len(kinds_by_row), 'phrase')} to replace: no errors")
