"""Every command ends in the same way when a standard stream is full or closed."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from literalize.cli import main

FIXTURE_SEEDS = str(Path(__file__).parents[1] / "data" / "fixture-seeds.txt")
SOURCE = "She devoured the book.\n"
EXPECTED = "She read the book.\n"
COMMANDS = [
    ["--help"],
    ["--version"],
    ["eval", "mt", "--help"],
    ["explain", SOURCE],
    ["check", FIXTURE_SEEDS],
    ["inspect", "book"],
    ["eval", "detection", "labels.jsonl"],
    ["--seeds", FIXTURE_SEEDS],
]

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full")


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    row = {"sentence": SOURCE.strip(), "start": 4, "label": 1}
    (tmp_path / "labels.jsonl").write_text(json.dumps(row))


def run_redirected(redirection, *arguments, stdout=subprocess.PIPE):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", "literalize"]
    return subprocess.run(
        [*command, *arguments], input=SOURCE, stdout=stdout, stderr=subprocess.PIPE, text=True
    )


def assert_single_error(result, expected):
    (message,) = result.stderr.splitlines()
    assert message.startswith(f"literalize: {expected}")
    assert result.returncode == 1


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_full_stdout_gives_one_message(arguments):
    result = run_redirected(">/dev/full", *arguments)
    assert_single_error(result, "cannot write standard output: No space left on device")


@pytest.mark.parametrize("arguments", [["--version"], ["explain", SOURCE], []])
def test_closed_stdout_gives_one_message(arguments):
    result = run_redirected(">&-", *arguments)
    assert_single_error(result, "cannot write standard output: Bad file descriptor")


def test_closed_stdin_gives_one_message():
    assert_single_error(run_redirected("<&-"), "cannot read standard input: Bad file descriptor")


@pytest.mark.parametrize("arguments", [["--help"], ["explain", SOURCE]])
def test_closed_pipe_gives_status_141_and_no_message(arguments):
    read_descriptor, write_descriptor = os.pipe()
    os.close(read_descriptor)
    with os.fdopen(write_descriptor) as stdout:
        result = run_redirected("", *arguments, stdout=stdout)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_unwritable_stderr_changes_neither_output_nor_status(redirection):
    # With no --alignment, --detect-only writes a warning.
    result = run_redirected(redirection, "--detect-only")
    assert (result.returncode, result.stdout) == (0, SOURCE)
    assert run_redirected(redirection, "-i", "missing.txt").returncode == 1
    assert run_redirected(redirection, "--unknown").returncode == 2


def test_files_are_filtered_with_all_standard_streams_closed(tmp_path):
    (tmp_path / "in.txt").write_text(SOURCE)
    options = "--seeds", FIXTURE_SEEDS, "-i", "in.txt", "-o", "out.txt", "--jobs", "2"
    assert run_redirected("<&- >&- 2>&-", *options).returncode == 0
    assert (tmp_path / "out.txt").read_text() == EXPECTED


def test_memory_exhaustion_gives_one_message(cli, monkeypatch):
    monkeypatch.setattr(main, "app", lambda *_, **__: bytes(1 << 60))
    assert "out of memory" in cli().error


def test_native_windows_is_refused():
    """The refusal must be reached without the modules and functions that Windows lacks."""
    script = """
import os, signal, sys, click, subprocess, random, logging, concurrent.futures.thread
del os.register_at_fork, os.killpg, signal.SIGHUP, signal.SIGKILL
sys.modules.update(fcntl=None, resource=None, pwd=None, termios=None)
from literalize.cli.main import main
sys.platform = "win32"
main(["--version"])
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert_single_error(result, "native Windows is not supported")
    assert "WSL" in result.stderr
