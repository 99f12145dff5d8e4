"""Measure the CPU time that a line costs the client, the scheduler and the workers."""

import argparse
import os
import runpy
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from scripts.benchmarks.processes import LITERALIZE, ONE_THREAD, Arguments
from scripts.benchmarks.texts import HELD_OUT, read_shuffled_lines, write_lines
from scripts.locations import PROJECT

SHARDS = 4
# Loaded by its path, as some hosts install a package called `tests`.
sys.path.append(str(PROJECT / "tests"))
LoopbackCluster = runpy.run_path(str(PROJECT / "tests/adapters/dask_cluster.py"))["LoopbackCluster"]


def read_cpu_seconds(cluster: Any) -> dict[str, float]:
    seconds = {"scheduler": 0.0, "worker": 0.0}
    for name, process in cluster.processes.items():
        seconds[name.partition("-")[0]] += sum(psutil.Process(process.pid).cpu_times()[:2])
    return seconds


def measure_run(cluster: Any, arguments: Arguments) -> dict[str, float]:
    before = read_cpu_seconds(cluster)
    process = subprocess.Popen([*LITERALIZE, *arguments])
    peak = 0
    # A child's ru_maxrss starts at the size of its parent.
    while not (wait_result := os.wait4(process.pid, os.WNOHANG))[0]:
        peak = max(peak, psutil.Process(process.pid).memory_info().rss)
        time.sleep(0.1)
    _, status, usage = wait_result
    if status:
        raise SystemExit(f"literalize {arguments} exited with {os.waitstatus_to_exitcode(status)}")
    others = {name: seconds - before[name] for name, seconds in read_cpu_seconds(cluster).items()}
    return {"client": usage.ru_utime + usage.ru_stime, **others, "peak": peak / 2**20}


def build_commands(directory: Path, lines: list[bytes], address: str) -> dict[str, Arguments]:
    directory.mkdir()
    input_path, shards = (
        directory / "whole",
        [directory / f"{number}.txt" for number in range(SHARDS)],
    )
    write_lines(input_path, lines)
    for number, shard in enumerate(shards):
        write_lines(shard, lines[number::SHARDS])
    stream: Arguments = [
        "-i",
        input_path,
        "-o",
        directory / "out",
        "--alignment",
        directory / "edits",
    ]
    scheduler_options = ["--scheduler", address]
    return {
        "one process": stream,
        "stream": [*stream, *scheduler_options],
        "files": ["files", *shards, "-o", directory / "outputs", "--alignment", *scheduler_options],
    }


def report_long_streams(cluster: Any, directory: Path) -> None:
    """Lines with NUL are not analyzed, so a short run transfers many batches."""
    path = directory / "long"
    for megabytes in 30, 300:
        path.write_bytes((b"\0" * 999 + b"\n") * 1000 * megabytes)
        costs = measure_run(cluster, ["-i", path, "-o", os.devnull, "--scheduler", cluster.address])
        print(
            f"{megabytes} MB passed through:",
            *(f"{part} {value:.1f}" for part, value in costs.items()),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lines", type=int, default=100_000)
    count = parser.parse_args().lines
    os.environ.update(ONE_THREAD)
    lines = read_shuffled_lines(HELD_OUT)[:count]
    subset = lines[: len(lines) // 10]
    words, size = (sum(map(each, lines)) / len(lines) for each in (lambda x: len(x.split()), len))
    print(f"{len(subset):,} and {len(lines):,} lines of {words:.1f} words and {size:.0f} bytes")
    print(f"{'CPU µs for each line':22} client scheduler workers   client's peak MB")
    with TemporaryDirectory() as name, closing(LoopbackCluster(directory := Path(name))) as cluster:
        cluster.add_workers(2)
        small = build_commands(directory / "small", subset, cluster.address)
        large = build_commands(directory / "large", lines, cluster.address)
        measure_run(cluster, small["stream"])  # Warm-up: the workers import the package.
        for label in small:
            first, second = measure_run(cluster, small[label]), measure_run(cluster, large[label])
            # The difference excludes the start-up cost.
            costs = [
                f"{1e6 * (second[part] - first[part]) / (len(lines) - len(subset)):8.1f}"
                for part in ("client", "scheduler", "worker")
            ]
            print(f"{label:20} {' '.join(costs)}   {first['peak']:.0f}, {second['peak']:.0f}")
        output_sizes = (
            (directory / "large" / each).stat().st_size / len(lines) for each in ("out", "edits")
        )
        print("bytes for each line: {:.0f} of text, {:.0f} of records".format(*output_sizes))
        report_long_streams(cluster, directory)


if __name__ == "__main__":
    main()
