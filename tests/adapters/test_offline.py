"""Trace real processes in an empty network namespace: no socket, and no unrequested file."""

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

PROJECT = Path(__file__).parents[2]
SOURCE = "The ruling sparked protests.\n"
EXPECTED = "The ruling caused protests."
COMMAND = [sys.executable, "-m", "literalize"]

WRITE_CALL = re.compile(
    r'^\d+ +(?:mkdir\w*|creat|open\w*(?=.*O_(?:CREAT|WRONLY|RDWR)))\(.*?"(.*?)"'
)
NETWORK_CALL = re.compile(r"^\d+ +(socket|connect)\(")

API_SCRIPTS = {
    "Literalizer": "from literalize import Literalizer; print(Literalizer().literalize(text))",
    "ONNX Runtime imported after literalize": (
        "import literalize, onnxruntime; print(literalize.Literalizer().literalize(text))"
    ),
    "translator": (
        "from literalize.adapters.translation import LiteralTranslator;"
        "print(LiteralTranslator(list).translate([text])[0].text)"
    ),
    "scikit-learn": (
        "from literalize.adapters.sklearn import LiteralizeTransformer;"
        "print(LiteralizeTransformer().fit_transform([text])[0])"
    ),
    "spaCy": (
        "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('literalize');"
        "print(nlp(text)._.literalized)"
    ),
    "datasets": (
        "from datasets import Dataset; from literalize.adapters.datasets import LiteralizeColumn;"
        "print(Dataset.from_dict({'text': [text]}).map(LiteralizeColumn(), batched=True)[0])"
    ),
}
# These import urllib3, which binds a socket to ::1 to detect IPv6 and never connects it.
HOSTS_WITH_IPV6_PROBE = ("spaCy", "datasets")


class Trace(NamedTuple):
    stdout: str
    network_calls: set[str]
    written_paths: set[Path]


@pytest.fixture
def trace_process(tmp_path):
    def run(*command):
        log = tmp_path / "strace.log"
        # ONNX Runtime also disables telemetry under CI=true, so no variable is inherited.
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path / "home"),
            "PYTHONPATH": str(PROJECT),
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        isolation = ["unshare", "--map-root-user", "--net"]
        tracer = ["strace", "-f", "-qq", "--seccomp-bpf", "-e", "%network,%file", "-o", log]
        stdout = subprocess.check_output(
            [*isolation, *tracer, *command], input=SOURCE, text=True, cwd=tmp_path, env=environment
        )
        lines = log.read_text().splitlines()
        paths = {tmp_path / match[1] for line in lines if (match := WRITE_CALL.match(line))}
        calls = {match[1] for line in lines if (match := NETWORK_CALL.match(line))}
        return Trace(stdout, calls, {path for path in paths if not path.is_relative_to("/dev")})

    return run


def test_the_trace_shows_a_child_process_that_connects_and_writes(trace_process, tmp_path):
    script = "import socket; socket.socket().connect_ex(('127.0.0.1', 9)); open('id', 'w')"
    trace = trace_process("sh", "-c", f'"$0" -c "{script}"; true', sys.executable)
    assert (trace.network_calls, trace.written_paths) == ({"socket", "connect"}, {tmp_path / "id"})


@pytest.mark.parametrize("arguments", [[], ["--jobs", "2"], ["--tokenize"], ["explain", SOURCE]])
def test_the_command_opens_no_socket_and_writes_no_file(trace_process, arguments):
    trace = trace_process(*COMMAND, *arguments)
    assert "The ruling caused protests" in trace.stdout
    assert (trace.network_calls, trace.written_paths) == (set(), set())


def test_files_writes_only_in_its_output_directory(trace_process, tmp_path):
    (tmp_path / "a.txt").write_text(SOURCE)
    trace = trace_process(*COMMAND, "files", "a.txt", "-o", "out", "--alignment", "--jobs", "2")
    assert (tmp_path / "out" / "a.txt").read_text() == EXPECTED + "\n"
    assert trace.network_calls == set()
    assert {path.relative_to(tmp_path).parts[0] for path in trace.written_paths} == {"out"}


@pytest.mark.parametrize("name", API_SCRIPTS)
def test_the_api_and_adapters_connect_nowhere_and_write_no_file(trace_process, name):
    trace = trace_process(sys.executable, "-c", f"text = input(); {API_SCRIPTS[name]}")
    assert EXPECTED in trace.stdout
    assert trace.network_calls <= ({"socket"} if name in HOSTS_WITH_IPV6_PROBE else set())
    assert {path for path in trace.written_paths if path.exists()} == set()


def test_a_script_disables_telemetry_before_its_own_imports(trace_process):
    trace = trace_process(sys.executable, "-c", "import scripts, onnxruntime; print(input())")
    assert trace == (SOURCE, set(), set())
