"""Users may edit the installed lexicon, and a malformed entry must be reported at start-up."""

import shutil
from contextlib import chdir
from dataclasses import astuple
from pathlib import Path

import pytest

from literalize import Literalizer
from literalize.errors import SeedError
from literalize.lexicon import compiled, loading


@pytest.fixture
def lexicon_directory(tmp_path, monkeypatch):
    (directory := tmp_path / "lexicon").mkdir()
    for name in "groups.txt", compiled.FILE_NAME:
        shutil.copy(loading.get_shipped_seeds_path() / name, directory)
    monkeypatch.setattr(loading, "get_resource_path", lambda name: tmp_path / name)
    return directory


def test_compiled_lexicon_equals_the_parsed_files(literalizer):
    morphology = literalizer.pipeline.model.morphology
    with chdir(loading.get_shipped_seeds_path()):
        parsed = loading.parse_shipped_lexicon(Path(), morphology)
    decoded = loading.read_shipped_lexicon(morphology)
    assert decoded._replace(idioms=()) == parsed._replace(idioms=())
    assert list(map(astuple, decoded.idioms)) == list(map(astuple, parsed.idioms))


def test_edited_entry_takes_effect_without_compiling(lexicon_directory):
    (lexicon_directory / "g.txt").write_text("grill.ask: grill X (vivid)\nwhen X: * -> ask X\n")
    (sense,) = Literalizer().pipeline.lexicon.senses
    assert [str(each) for each in sense.rules[0].paraphrases] == ["ask X"]


def test_unedited_lexicon_skips_validation(literalizer, monkeypatch):
    """After editing models/lexicon, run `python -m scripts.compile_lexicon`."""
    monkeypatch.setattr(loading, "check_lexicon", lambda *_: pytest.fail("checked"))
    assert loading.read_shipped_lexicon(literalizer.pipeline.model.morphology).senses


@pytest.mark.parametrize(
    ("frame", "rule", "expected"),
    [
        ("grill Y", "Y: * -> question Y", "1: in a frame, Y follows a preposition"),
        ("grill Z", "X: * -> question X", "1: cannot read 'grill Z'"),
        ("grill X", "X: * -> ask about Y", "2: 'ask about Y' must have the same slots"),
        ("grill X", "Y: * -> question X", "2: the frame 'grill X' has no Y"),
        ("grill X", "X: @persn -> question X", "2: there is no class or group @persn"),
        ("grill X", "X: * -> questioned X", "2: 'questioned X' must start with a verb's base"),
    ],
)
def test_malformed_entry_reports_file_and_line(lexicon_directory, frame, rule, expected):
    (path := lexicon_directory / "g.txt").write_text(f"grill.ask: {frame} (vivid)\nwhen {rule}\n")
    with pytest.raises(SeedError) as error_info:
        Literalizer().rewrite("The minister was grilled by reporters.")
    (message,) = str(error_info.value).splitlines()
    assert message.startswith(f"{path}:{expected}")


def test_valid_edit_loads(lexicon_directory):
    (lexicon_directory / "g.txt").write_text("grill.ask: grill X (vivid)\nwhen X: * -> ask X\n")
    assert [sense.name for sense in Literalizer().pipeline.lexicon.senses] == ["grill.ask"]
