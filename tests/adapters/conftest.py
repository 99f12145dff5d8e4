"""Texts with known edits, and the models that the hosts need. A missing host is a failure."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def seeds(literalizer):
    return literalizer.settings.seeds[0]


@pytest.fixture(scope="session")
def texts():
    return [
        "It rained at the café.",
        "She devoured the book.",
        "",
        "Zoë 😀 <b>killed</b> the deal. He brushed the claim aside.",
        "Der Hund ist nicht mit der Katze im Haus.",
        "It rained.\u2028They buried the plan.",
    ]


@pytest.fixture(scope="session")
def rewrites(literalizer, texts):
    """The plain filter's results for `texts`."""
    results = list(literalizer.stream(texts))
    assert [len(rewrite.metaphors) for rewrite in results] == [0, 1, 0, 2, 0, 1]
    return results


@pytest.fixture(scope="session")
def literal(rewrites):
    return [rewrite.text for rewrite in rewrites]


@pytest.fixture(scope="session")
def stanza_models(tmp_path_factory):
    """A directory of a user's own Stanza model files."""
    directory = tmp_path_factory.mktemp("stanza")
    script = Path(__file__).with_name("tiny_stanza.py")
    subprocess.run([sys.executable, script, directory], check=True, cwd=directory)
    return directory


@pytest.fixture(scope="session")
def stanza_downloads(stanza_models, tmp_path_factory):
    """The same models, laid out as `stanza.download` leaves them."""
    directory = tmp_path_factory.mktemp("stanza-downloads")
    package = dict.fromkeys(("tokenize", "pos", "lemma", "depparse"), "tiny")
    for name in package:
        (directory / "en" / name).mkdir(parents=True)
        shutil.copy(stanza_models / f"{name}.pt", directory / "en" / name / "tiny.pt")
    english = {name: {"tiny": {}} for name in package} | {"packages": {"default": package}}
    (directory / "resources.json").write_text(json.dumps({"en": english}))
    return directory
