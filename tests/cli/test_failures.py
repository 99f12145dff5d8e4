"""Real failures. Each must end the run promptly, report the error, and leave no partial output."""

import json
import os
import resource
import shutil
import signal
import sys
from compression import bz2, gzip, lzma, zstd
from contextlib import suppress
from pathlib import Path

import pytest
from waiting import wait_until

from literalize.model.loader import get_resource_path

SOURCE = b"She devoured the book.\n"
EXPECTED = b"She read the book.\n"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc or /dev/full")


def list_process_group(process):
    """Return the command lines of the live processes in its group, by process id."""
    members = {}
    for directory in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, _, group = (directory / "stat").read_text().rpartition(")")[2].split()[:3]
            if int(group) == process.pid and state != "Z":
                members[int(directory.name)] = (directory / "cmdline").read_text()
    return members


def write_stdin(process, data):
    process.stdin.write(data)
    process.stdin.flush()


@linux_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_exits_silently(spawn, tmp_path, jobs):
    (tmp_path / "in.txt").write_bytes(SOURCE * 100_000)
    process = spawn("-i", tmp_path / "in.txt", "--jobs", jobs)
    assert process.stdout.readline() == EXPECTED
    process.stdout.close()
    assert process.wait() == 141
    assert process.stderr.read() == b""
    wait_until(lambda: not list_process_group(process))


@linux_only
@pytest.mark.parametrize(
    ("signal_number", "jobs"), [(signal.SIGINT, "2"), (signal.SIGTERM, "2"), (signal.SIGTERM, "1")]
)
def test_a_signal_leaves_no_file_and_no_worker(spawn, tmp_path, signal_number, jobs):
    output = tmp_path / "out.txt"
    output.write_bytes(b"earlier work")
    process = spawn("-o", output, "--alignment", tmp_path / "edits.jsonl", "--jobs", jobs)
    write_stdin(process, SOURCE)
    wait_until(lambda: any(part.stat().st_size for part in tmp_path.glob(".out.txt.*")))
    # A terminal interrupts the whole group; a supervisor ends only its own child.
    (os.killpg if signal_number == signal.SIGINT else os.kill)(process.pid, signal_number)
    assert process.wait() == 128 + signal_number
    assert process.stderr.read() == b""
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_bytes() == b"earlier work"
    wait_until(lambda: not list_process_group(process))


@linux_only
def test_a_killed_worker_is_an_error(spawn, tmp_path):
    process = spawn("--jobs", "2", "--alignment", tmp_path / "edits.jsonl")
    write_stdin(process, SOURCE)
    assert process.stdout.readline() == EXPECTED
    for pid, command in list_process_group(process).items():
        if "spawn_main" in command:
            os.kill(pid, signal.SIGKILL)
    stdout, stderr = process.communicate(SOURCE * 50)
    assert (process.returncode, stdout) == (1, b"")
    assert stderr.count(b"\n") == 1
    assert b"worker process died" in stderr
    assert len((tmp_path / "edits.jsonl").read_bytes().splitlines()) == 1
    wait_until(lambda: not list_process_group(process))


@linux_only
@pytest.mark.parametrize("phase", ["starting", "working"])
def test_a_worker_killed_with_batches_pending_gives_one_message(spawn, tmp_path, phase):
    (tmp_path / "in.txt").write_bytes(SOURCE * 200_000)
    process = spawn("-i", tmp_path / "in.txt", "--jobs", "2")

    def find_workers():
        return [
            pid for pid, command in list_process_group(process).items() if "spawn_main" in command
        ]

    wait_until(find_workers)
    if phase == "working":
        assert process.stdout.readline() == EXPECTED
    os.kill(find_workers()[0], signal.SIGKILL)
    (message,) = process.communicate()[1].splitlines()
    assert message.startswith(b"literalize: a worker process died")
    assert process.returncode == 1
    wait_until(lambda: not list_process_group(process))


@linux_only
def test_workers_do_not_outlive_a_killed_parent(spawn):
    process = spawn("--jobs", "2")
    write_stdin(process, SOURCE)
    assert process.stdout.readline() == EXPECTED
    process.kill()
    wait_until(lambda: not list_process_group(process))


@linux_only
@pytest.mark.parametrize("option", ["-o", "--alignment", "--pharaoh", "--summary"])
def test_a_full_device_is_reported_and_no_file_is_created(run_filter, tmp_path, option):
    paths = {"-o": tmp_path / "out", "--alignment": tmp_path / "edits"} | {option: "/dev/full"}
    result = run_filter(*(item for pair in paths.items() for item in pair), stdin=SOURCE)
    assert "cannot write /dev/full: No space left" in result.error
    assert not list(tmp_path.iterdir())


def test_a_write_error_in_place_keeps_the_input(spawn, tmp_path):
    path = tmp_path / "text"
    path.write_bytes(SOURCE * 100)
    limit = (resource.RLIMIT_FSIZE, (1000, 1000))
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    process = spawn(
        "-i", path, "-o", path, env=environment, preexec_fn=lambda: resource.setrlimit(*limit)
    )
    assert b"cannot write" in process.communicate()[1]
    assert process.returncode == 1
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == SOURCE * 100


@pytest.mark.parametrize(
    ("suffix", "module"), [(".gz", gzip), (".xz", lzma), (".bz2", bz2), (".zst", zstd)]
)
@pytest.mark.parametrize(
    "corrupt",
    [lambda data: data[:-9], lambda data: SOURCE, lambda data: b""],
    ids=["truncated", "plain", "empty"],
)
def test_a_corrupt_compressed_file_is_an_error(run_filter, tmp_path, suffix, module, corrupt):
    path = tmp_path / f"in{suffix}"
    path.write_bytes(corrupt(module.compress(SOURCE * 20)))
    assert "truncated, damaged" in run_filter("-i", path, "-o", tmp_path / "out").error
    assert list(tmp_path.iterdir()) == [path]


def test_a_corrupt_newer_or_missing_model_is_reported(run_filter, tmp_path):
    model = shutil.copytree(get_resource_path("default"), tmp_path / "model")
    alignment = tmp_path / "edits.jsonl"

    def get_error():
        return run_filter("--model", model, "--alignment", alignment, stdin=SOURCE).error

    next(model.glob("*.onnx")).write_bytes(b"truncated")
    assert "damaged" in get_error()
    (model / "manifest.json").write_text(json.dumps({"format": 999}))
    assert "upgrade" in get_error()
    shutil.rmtree(model)
    assert "no model" in get_error()
    assert not alignment.exists()
