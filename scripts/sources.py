"""The text that may train or tune the shipped model: its stated terms allow commercial use."""

from collections.abc import Iterable

PERMITTED_PREFIXES = (
    "corpus/",
    "corpus_dev/",
    "data/coinco/",
    "data/magpie/",
    "data/munch/",
    "data/newsmet/",
    "data/ntrex/",
    "data/swords/",
    "data/ud_ewt/",
    "data/wmt_dev/news2016.",
    "labeled_data/",
    "workspace/technical/",
)
"""Paths relative to the shared directory or the project. Each source needs a credit in NOTICE.

Absent because their terms are non-commercial or not stated: `vua`, `sst`, `meta4xnli` (XNLI's
text), and WMT 2021 and 2023. The terms of `ud_gum` vary by genre, so `analyzer.parses` filters it.
"""


def is_permitted(file: str) -> bool:
    return file.startswith(PERMITTED_PREFIXES)


def check_permitted(files: Iterable[str]) -> None:
    for file in files:
        if not is_permitted(file):
            raise SystemExit(
                f"{file} is not a permitted training source; if its terms allow commercial use, "
                "add it to PERMITTED_PREFIXES in scripts/sources.py and to NOTICE"
            )
