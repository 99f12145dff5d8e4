"""A command imports only what it uses, since imports dominate the time of a short run."""

import subprocess
import sys

import pytest

# The module list is the last line of stderr.
SCRIPT = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from literalize.cli.main import main
main()
"""
FILTER_CLI_MODULES = "filter lazy_group main messages options progress standard_streams"
PLAIN_TEXT_FORMAT_MODULES = (
    "checksums errors format lines passages plain protected_runs registry signatures source"
)
UNUSED_BY_PLAIN_TEXT = """
    asyncio charset_normalizer gzip jinja2 joblib multiprocessing pydantic pyromark rich sacremoses
    secrets turbohtml literalize.alignment.record_readers literalize.evaluation
    literalize.filtering.directory literalize.filtering.record_guard literalize.lint
    literalize.reporting literalize.training literalize.translation
"""


def list_imported_modules(arguments, expected_status=0, stdin="", directory=None):
    command = [sys.executable, "-c", SCRIPT, *arguments.split()]
    result = subprocess.run(command, input=stdin, cwd=directory, capture_output=True, text=True)
    assert result.returncode == expected_status, result.stderr
    modules = set(result.stderr.splitlines()[-1].split())
    assert "literalize.cli.main" in modules
    return modules


def select_submodules(modules, package):
    return {name.rpartition(".")[2] for name in modules if name.startswith(f"{package}.")}


def test_a_plain_text_run_imports_no_other_command_or_format():
    modules = list_imported_modules("", stdin="The minister was grilled by reporters.\n")
    assert not modules & set(UNUSED_BY_PLAIN_TEXT.split())
    assert select_submodules(modules, "literalize.cli") <= set(FILTER_CLI_MODULES.split())
    assert select_submodules(modules, "literalize.formats") <= set(
        PLAIN_TEXT_FORMAT_MODULES.split()
    )


@pytest.mark.parametrize(
    ("arguments", "expected_status"),
    [
        ("--version", 0),
        ("--help", 0),
        ("eval --help", 0),
        ("restore --alignment edits.jsonl -i literal.txt", 0),
        ("project links links", 0),
        ("--no-such-option", 2),
        ("files", 2),
    ],
)
def test_a_command_without_a_model_imports_no_numerical_library(
    run_filter, tmp_path, arguments, expected_status
):
    outputs = "--alignment", tmp_path / "edits.jsonl", "--pharaoh", tmp_path / "links"
    run_filter(*outputs, "-o", tmp_path / "literal.txt", stdin="It sparked a row.\n")
    modules = list_imported_modules(arguments, expected_status, directory=tmp_path)
    assert not modules & {"numpy", "onnxruntime"}
