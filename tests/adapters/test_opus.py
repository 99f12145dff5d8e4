"""The real `opusfilter` and `opuscleaner-clean` commands."""

import gzip
import json
import subprocess
import sys

import pytest

from literalize.adapters.opuscleaner import FILTER_FILE, install_filter

QUOTED = 'He said, "She devoured the book last night."'
LAUNCHER = 'python -m literalize.adapters.opusfilter "$0"'
PROGRAM = """
import json, multiprocessing, sys
from pathlib import Path
from opusfilter.opusfilter import OpusFilter
from literalize.adapters.opusfilter import enable_parallel_steps

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    enable_parallel_steps()
    OpusFilter(json.loads(Path(sys.argv[2]).read_text())).execute_steps()
"""
# A host with its own fix for pickling starts plain daemon processes, and ignores their exit codes.
PLAIN_WORKER_PROGRAM = """
import multiprocessing, sys

def process_shard():
    from literalize.adapters.opusfilter import Literalize
    list(Literalize(columns=[2]).process([("One.", "Eins.")]))

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    process = multiprocessing.Process(target=process_shard, daemon=True)
    process.start()
    process.join()
    print("merged")
"""
KILLED_PREPROCESSOR = """
import os, signal
from opusfilter import PreprocessorABC

class Killed(PreprocessorABC):
    def process(self, pairs):
        for pair in pairs:
            if pair[0].startswith("1000:"):
                os.kill(os.getpid(), signal.SIGKILL)
            yield pair
"""


@pytest.fixture
def corpus(tmp_path, texts, literal):
    """Write a corpus of over one batch, and return its German side and literal English side."""
    english = [*texts, QUOTED] * 160
    # English on the German side shows that only the chosen column is edited.
    german = [f"{number}: They killed the deal." for number in range(len(english))]
    for language, lines in {"en": english, "de": german}.items():
        with gzip.open(tmp_path / f"raw.{language}.gz", "wt", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in lines)
    return german, [*literal, QUOTED] * 160


def split_lines(data):
    return data.decode().split("\n")[:-1]


def run_opusfilter(directory, job_count, options, shell=LAUNCHER, extra_preprocessors=()):
    parameters = {
        "inputs": ["raw.de.gz", "raw.en.gz"],
        "outputs": ["literal.de", "literal.en"],
        "n_jobs": job_count,
        "preprocessors": [{"Literalize": options, "module": "literalize.adapters.opusfilter"}],
    }
    parameters["preprocessors"] += extra_preprocessors
    steps = [{"type": "preprocess", "parameters": parameters}]
    config = directory / "config.yaml"
    config.write_text(json.dumps({"common": {"output_directory": str(directory)}, "steps": steps}))
    return subprocess.run(
        ["sh", "-c", shell, config], cwd=directory, capture_output=True, text=True
    )


def run_opuscleaner(directory, parameters, *arguments):
    step = {"filter": "literalize", "language": "en", "parameters": parameters}
    pipeline = {"version": 1, "files": ["raw.de.gz", "raw.en.gz"], "filters": [step]}
    (directory / "raw.filters.json").write_text(json.dumps(pipeline))
    command = ["opuscleaner-clean", *arguments, "raw.filters.json"]
    return subprocess.run(command, cwd=directory, capture_output=True)


@pytest.mark.parametrize(
    ("job_count", "shell"),
    [(1, 'opusfilter "$0"'), (3, LAUNCHER), (2, 'python program.py spawn "$0"')],
)
def test_opusfilter_keeps_the_corpus_aligned(tmp_path, corpus, seeds, job_count, shell):
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "relative.txt").symlink_to(seeds)
    options = {"columns": [1], "seeds": "relative.txt", "keep_quotes": True}
    result = run_opusfilter(tmp_path, job_count, options, shell)
    assert result.returncode == 0, result.stderr
    sides = (split_lines((tmp_path / f"literal.{side}").read_bytes()) for side in ("de", "en"))
    assert tuple(sides) == corpus


@pytest.mark.parametrize("job_count", [1, 2])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seeds": "missing.txt"}, "missing.txt"),
        ({"columns": "en"}, "list the English inputs"),
        ({"columns": [2]}, "count them from 0"),
    ],
)
def test_opusfilter_reports_a_failure(tmp_path, corpus, job_count, options, message):
    result = run_opusfilter(tmp_path, job_count, options)
    assert result.returncode != 0
    assert message in result.stderr
    if job_count > 1:
        assert "literalize: an OpusFilter job ended" in result.stderr
        assert not (tmp_path / "literal.en").exists()


def test_opusfilter_fails_if_a_job_is_killed(tmp_path, corpus):
    (tmp_path / "killed.py").write_text(KILLED_PREPROCESSOR)
    preprocessor = {"Killed": {}, "module": "killed"}
    result = run_opusfilter(tmp_path, 2, {"columns": [1]}, extra_preprocessors=[preprocessor])
    assert result.returncode == 1
    assert "exit code -9" in result.stderr
    assert not (tmp_path / "literal.en").exists()


def test_the_launcher_runs_other_parallel_steps_and_takes_options(tmp_path):
    (tmp_path / "in.txt").write_text("one\ntwo words\nthree\nfour\n")
    inputs = {"inputs": ["in.txt"], "filters": [{"LengthFilter": {"max_length": 1}}]}
    steps = [
        {"type": "filter", "parameters": inputs | {"outputs": ["out.txt"]}},
        {"type": "score", "parameters": inputs | {"output": "scores.jsonl"}},
    ]
    (tmp_path / "config.yaml").write_text(json.dumps({"common": {}, "steps": steps}))
    subprocess.run(["sh", "-c", f"{LAUNCHER} --n-jobs 2", "config.yaml"], cwd=tmp_path, check=True)
    assert (tmp_path / "out.txt").read_text() == "one\nthree\nfour\n"
    scores = (tmp_path / "scores.jsonl").read_text().splitlines()
    assert [json.loads(line)["LengthFilter"] for line in scores] == [[1], [2], [1], [1]]


@pytest.mark.parametrize("start_method", ["forkserver", "spawn", "fork"])
@pytest.mark.parametrize("shell", ['"$@"', '"$@" & wait $!'], ids=["foreground", "background"])
def test_a_failed_shard_stops_a_host_that_ignores_exit_codes(tmp_path, start_method, shell):
    (program := tmp_path / "program.py").write_text(PLAIN_WORKER_PROGRAM)
    command = ["sh", "-c", shell, "sh", sys.executable, program, start_method]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode != 0
    assert result.stdout == ""
    assert "count them from 0" in result.stderr


@pytest.mark.parametrize("arguments", [(), ("--parallel", "2", "--batch-size", "400")])
def test_opuscleaner_keeps_the_corpus_aligned(tmp_path, corpus, seeds, arguments):
    install_filter(tmp_path / "filters")
    (spaced := tmp_path / "my seeds.txt").symlink_to(seeds)
    result = run_opuscleaner(tmp_path, {"SEEDS": str(spaced), "KEEP_QUOTES": True}, *arguments)
    assert result.returncode == 0, result.stderr
    assert split_lines(result.stdout) == list(map("\t".join, zip(*corpus, strict=True)))


def test_opuscleaner_runs_the_shipped_file_and_reports_its_failure(tmp_path, corpus):
    result = run_opuscleaner(tmp_path, {"THRESHOLD": "7"}, "--filters", FILTER_FILE)
    assert result.returncode != 0
    assert b"give a number from 0 to 1" in result.stderr
