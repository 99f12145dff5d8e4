"""Run the code blocks of each section of docs/toolchains.md, in order, in a directory of their own.

The recipes use the shipped lexicon, so they are compared with the plain filter's output.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from literalize import Literalizer

PAGE = (Path(__file__).parents[2] / "docs" / "toolchains.md").read_text("utf-8")
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SECTIONS = re.findall(r"^##+ (.*)\n((?:(?!##).*\n)*)", PAGE, re.MULTILINE)
RECIPES = {title: blocks for title, body in SECTIONS if (blocks := BLOCK.findall(body))}
INTERPRETERS = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"]}
SOURCE = "The ruling sparked protests.\nthe red\ncar stopped\n"
GERMAN = "Das Urteil löste Proteste aus.\ndas rote\nAuto hielt\n"

# Where each recipe writes its result, and a pattern for it. The plain filter's first line fills {}.
RESULTS = {
    "Apertium": ("target.es", r"\A.*protestas.*\n.*\n.*coche.*\n\Z"),
    "Moses": ("target.de", r"\A{}\nthe red\n"),
    "Marian": ("target.de", r"\A{}\nthe red\n"),
    "Any translator": ("stdout", r"PROTESTS\. {} \("),
    "Shell commands": ("stdout", "protestas"),
    "transformers": ("stdout", "Protest"),
    "CTranslate2": ("stdout", "Protest"),
    "OpusFilter": ("literal.en", r"\A{}\nthe red\ncar stopped\n\Z"),
    "OpusCleaner": ("literal.tsv", r"\A{}\tDas Urteil löste Proteste aus\.\nthe red\tdas rote\n"),
    "spaCy": ("stdout", r"\A{}\n"),
    "Stanza processor": ("stdout", r"\A{} \("),
    "Stanza as the parser": ("literal-2.en", r"\AThe ruling .* protests\.\nthe red\n"),
    "datasets": ("stdout", r'\A{} ."edits": \['),
    "scikit-learn": ("stdout", r"\['{}'\] \['politics'\]"),
    "Notebooks": ("stdout", "text='{}'"),
}


@pytest.fixture(scope="module")
def first_line():
    edited = Literalizer().rewrite(SOURCE)
    assert edited.edits, "the page's example must show an edit"
    return edited.text.partition("\n")[0]


def test_every_block_on_the_page_is_run():
    assert RECIPES.keys() == RESULTS.keys()
    assert 2 * sum(map(len, RECIPES.values())) == PAGE.count("```")


def run_apertium_recipe(directory, data):
    (directory / "source.en").write_bytes(b"The dog.\nThe caf" + data + b" is red.\nThe car.\n")
    ((language, code),) = RECIPES["Apertium"]
    return subprocess.run([*INTERPRETERS[language], code], cwd=directory, capture_output=True)


@pytest.mark.parametrize(
    "data", [b"\xe9", b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", "\uffff".encode()]
)
def test_the_apertium_recipe_names_a_line_that_would_end_the_input(tmp_path, data):
    result = run_apertium_recipe(tmp_path, data)
    assert result.returncode != 0
    assert b"line 2: invalid UTF-8" in result.stderr


def test_the_apertium_recipe_translates_past_other_characters(tmp_path):
    result = run_apertium_recipe(tmp_path, "é\0\r\x04\x1a\x85\u2028\ufffe\U0010ffff".encode())
    assert result.returncode == 0, result.stderr
    lines = (tmp_path / "target.es").read_bytes().split(b"\n")
    assert (lines[0], lines[2:]) == (b"El perro.", [b"El coche.", b""])
    assert b"roj" in lines[1]


@pytest.mark.parametrize("title", RECIPES)
def test_recipe(title, first_line, tmp_path, request):
    (tmp_path / "source.en").write_text(SOURCE)
    (tmp_path / "source.de").write_text(GERMAN, "utf-8")
    # The page says that these two decoders are not run.
    for decoder in (tmp_path / "moses", tmp_path / "marian-decoder"):
        decoder.write_text("#!/bin/sh\nexec cat\n")
        decoder.chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    if "Stanza" in title:
        environment["STANZA_RESOURCES_DIR"] = str(request.getfixturevalue("stanza_downloads"))
        (tmp_path / "my-models").symlink_to(request.getfixturevalue("stanza_models"))
    with (tmp_path / "stdout").open("w") as stdout:
        for language, code in RECIPES[title]:
            command = [*INTERPRETERS[language], code]
            subprocess.run(command, cwd=tmp_path, env=environment, stdout=stdout, check=True)
    name, pattern = RESULTS[title]
    assert re.search(pattern.format(re.escape(first_line)), (tmp_path / name).read_text("utf-8"))
