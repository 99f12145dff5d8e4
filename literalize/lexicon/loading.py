"""Load the shipped seed files of a method, together with a user's."""

from collections.abc import Sequence
from pathlib import Path

from literalize.lexicon import compiled
from literalize.lexicon.parser import read_lexicon
from literalize.lexicon.schema import Idiom, Lexicon
from literalize.lexicon.validation import check_lexicon
from literalize.model.loader import get_resource_path
from literalize.model.morphology import Morphology
from literalize.settings import Method


def get_shipped_seeds_path(method: Method = Method.DEFAULT) -> Path:
    return get_resource_path("starter-seeds.txt" if method is Method.PAPER else "lexicon")


def load_lexicon(
    method: Method,
    user_paths: Sequence[Path],
    morphology: Morphology,
    glossary_entries: Sequence[Idiom] = (),
) -> Lexicon:
    """A user's files extend the default method's lexicon, but replace the paper method's seeds."""
    user_lexicon = read_user_lexicon(user_paths, morphology)
    if method is Method.PAPER:
        return user_lexicon if user_paths else read_lexicon([get_shipped_seeds_path(method)])
    user_lexicon = user_lexicon._replace(idioms=(*glossary_entries, *user_lexicon.idioms))
    return read_shipped_lexicon(morphology).merge_user_lexicon(user_lexicon)


def read_user_lexicon(paths: Sequence[Path], morphology: Morphology) -> Lexicon:
    """Read and validate a user's files, which may refer to the shipped groups."""
    lexicon = read_lexicon(paths)
    shipped_groups = read_lexicon([get_shipped_seeds_path() / "groups.txt"]).groups
    check_lexicon(lexicon, morphology, shipped_groups)
    return lexicon


def read_shipped_lexicon(morphology: Morphology) -> Lexicon:
    """Raise `SeedError` if the installed files were edited and are now malformed."""
    directory = get_shipped_seeds_path()
    data = (directory / compiled.FILE_NAME).read_bytes()
    lexicon = compiled.decode_lexicon(data, compiled.compute_lexicon_digest(directory))
    return lexicon or parse_shipped_lexicon(directory, morphology)


def parse_shipped_lexicon(directory: Path, morphology: Morphology) -> Lexicon:
    lexicon = read_lexicon([directory])
    check_lexicon(lexicon, morphology)
    return lexicon._replace(verb_checksums=compiled.compute_verb_checksums(lexicon))
