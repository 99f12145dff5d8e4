"""Time the whole filter beside spaCy's small parser, each as a fresh process on one core."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.processes import LITERALIZE, ONE_THREAD, measure_command
from scripts.benchmarks.texts import (
    HELD_OUT,
    build_workloads,
    read_news,
    read_shuffled_lines,
    write_lines,
)
from scripts.locations import CORPUS

# spaCy imports PyTorch if it is installed, which would inflate its start-up time.
LOAD_SPACY = """import sys; sys.modules["torch"] = None
import spacy; parser = spacy.load("en_core_web_sm", exclude=["ner"])
"""
SPACY = [
    sys.executable, "-c",
    LOAD_SPACY + "for d in parser.pipe(map(str.rstrip, sys.stdin), batch_size=256): print(len(d))",
]  # fmt: skip
SPACY_COPROCESS = [
    sys.executable, "-c",
    LOAD_SPACY + "for line in sys.stdin: print(len(parser(line.rstrip())), flush=True)",
]  # fmt: skip
COPROCESS_LINES = 2000
REPEAT_COUNT = 3
LARGE_LINE_COUNT = 1_000_000
SCALING_LINE_COUNT = 100_000


def measure_latency(command: list[str], lines: list[bytes]) -> list[float]:
    """Return the median and 99th percentile of the latency per line, without the first line."""
    seconds = []
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | ONE_THREAD
    ) as process:
        assert process.stdin and process.stdout
        for line in lines:
            started = time.perf_counter()
            process.stdin.write(line + b"\n")
            process.stdin.flush()
            process.stdout.readline()
            seconds.append(time.perf_counter() - started)
    return statistics.quantiles(seconds[1:], n=100)[49::49]


def measure_median_seconds(command: list[str], input_path: Path) -> float:
    return statistics.median(
        measure_command(command, input_path).seconds for _ in range(REPEAT_COUNT)
    )


def report_throughput(
    filter_command: list[str], workloads: dict[str, list[bytes]], input_path: Path
) -> None:
    write_lines(input_path, [b"The minister was grilled by reporters."])
    spacy_start, filter_start = (
        measure_median_seconds(command, input_path) for command in (SPACY, filter_command)
    )
    print(f"start-up: {filter_start:.2f} s, {filter_start / spacy_start:.2f}x spaCy's")
    print(f"{'':12}{'lines':>8}{'spaCy/s':>9}{'ours/s':>9}{'ratio':>7}  without start-up")
    for name, lines in workloads.items():
        write_lines(input_path, lines)
        spacy_seconds = measure_command(SPACY, input_path).seconds
        seconds = measure_median_seconds(filter_command, input_path)
        print(
            f"{name:12}{len(lines):8,}{len(lines) / spacy_seconds:9,.0f}"
            f"{len(lines) / seconds:9,.0f}{spacy_seconds / seconds:6.1f}x"
            f"{(spacy_seconds - spacy_start) / (seconds - filter_start):6.1f}x",
            flush=True,
        )


def report_latency(filter_command: list[str], lines: list[bytes]) -> None:
    pairs = zip(
        measure_latency(filter_command, lines), measure_latency(SPACY_COPROCESS, lines), strict=True
    )
    median, p99 = (filter_result / spacy_result for filter_result, spacy_result in pairs)
    print(f"coprocess latency / spaCy: median {median:.2f}x, p99 {p99:.2f}x")


def report_scaling(filter_command: list[str], input_path: Path) -> None:
    # The gate was trained on this corpus, so the held-out lines come first.
    lines = read_shuffled_lines(HELD_OUT) + read_shuffled_lines(sorted(CORPUS.glob("*.xz")))
    for count, repeat_count in (SCALING_LINE_COUNT, REPEAT_COUNT), (LARGE_LINE_COUNT, 1):
        write_lines(input_path, lines[:count])
        speedups = []
        for _ in range(repeat_count):
            serial = measure_command(filter_command, input_path)
            parallel = measure_command([*filter_command, "--jobs", "2"], input_path)
            speedups.append(f"{serial.seconds / parallel.seconds:.2f}x")
        print(
            f"{count:,} lines: peak {serial.megabytes:.0f} MiB; --jobs 2 against --jobs 1:",
            *speedups,
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", nargs="*", type=Path, help="by default, news and held-out text")
    parser.add_argument("--words", type=int, default=500_000, help="maximum words per workload")
    options = parser.parse_args()
    workloads = {} if options.text else {"news": read_news()}
    workloads |= build_workloads(options.text or HELD_OUT, options.words)
    cores = os.sched_getaffinity(0)
    with TemporaryDirectory() as directory:
        input_path = Path(directory, "text")
        filter_command = [*LITERALIZE, "--alignment", str(Path(directory, "edits.jsonl"))]
        os.sched_setaffinity(0, {min(cores)})
        report_throughput(filter_command, workloads, input_path)
        report_latency(filter_command, workloads["mixed"][:COPROCESS_LINES])
        os.sched_setaffinity(0, cores)
        report_scaling(filter_command, input_path)


if __name__ == "__main__":
    main()
