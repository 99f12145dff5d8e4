"""Validate the shipped lexicon, and write its compiled form. Run this after editing it."""

from contextlib import chdir
from pathlib import Path

from literalize.lexicon import compiled
from literalize.lexicon.loading import get_shipped_seeds_path, parse_shipped_lexicon
from literalize.model.morphology import Morphology
from scripts.locations import PROJECT, SHIPPED_MODEL


def compile_lexicon() -> bytes:
    directory = get_shipped_seeds_path()
    # Locations must not name this machine's directories.
    with chdir(directory):
        lexicon = parse_shipped_lexicon(Path(), Morphology.load(SHIPPED_MODEL))
    return compiled.encode_lexicon(lexicon, compiled.compute_lexicon_digest(directory))


if __name__ == "__main__":
    (PROJECT / "models" / "lexicon" / compiled.FILE_NAME).write_bytes(compile_lexicon())
