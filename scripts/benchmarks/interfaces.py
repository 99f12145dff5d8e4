"""Time every adapter and format against the plain filter, on one line and on many.

    python -m scripts.benchmarks.interfaces TEXT_FILE... [--lines N] [--rounds N]

Times are CPU time with the model loaded, less the host's own work. OpusCleaner's filter is a
command, so it is compared with the plain command, and both times include start-up.
"""

import argparse
import gc
import json
import os
import resource
import shlex
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from literalize import Literalizer
from literalize.adapters.opuscleaner import install_filter
from literalize.filtering.stream import FilterJob, filter_stream
from literalize.formats.lines import LineReader
from literalize.formats.registry import FormatName, make_format
from literalize.io.inputs import RawInput
from literalize.io.outputs import open_outputs
from literalize.io.text import TextInput
from literalize.parallel.gc_threshold import raise_gc_threshold
from scripts.benchmarks.adapter_cases import BenchmarkCase, iter_adapter_cases
from scripts.benchmarks.format_samples import FormatSample, build_format_samples, format_plain

TARGET_RATIO = 0.7
SINGLE_LINES = 200
SINGLE_LINE_ROUNDS = 5
MAX_LINE_CHARACTERS = 500
"""A longer line may exceed T5's input length."""

type Clock = Callable[[], float]


def iter_distinct_lines(paths: Sequence[Path]) -> Iterator[str]:
    """Yield the lines that every format can hold as they are."""
    seen = {""}
    for path in paths:
        with RawInput(path) as file:
            for _, raw in LineReader(TextInput(file)):
                line = raw.strip()
                if line not in seen and line.isprintable() and len(line) <= MAX_LINE_CHARACTERS:
                    seen.add(line)
                    yield line


class FileCaseFactory:
    """Builds the cases that read a file."""

    def __init__(self, literalizer: Literalizer, directory: Path) -> None:
        self._literalizer = literalizer
        self._paths = (directory / f"input-{number}" for number in count())

    def build_filter_case(self, sample: FormatSample) -> BenchmarkCase:
        literalizer = self._literalizer
        job = FilterJob(
            literalizer, literalizer.fingerprint, make_format(sample.format, **sample.options)
        )

        def run(path: Path) -> None:
            # Files go through the command line, which tunes the collector; hosts do not.
            thresholds = gc.get_threshold()
            raise_gc_threshold()
            with RawInput(path) as file, open_outputs(Path(os.devnull), {}, []) as outputs:
                filter_stream(job, TextInput(file), outputs, 1, lambda _: None)
            gc.set_threshold(*thresholds)

        return BenchmarkCase(sample.label, partial(self._write_input, sample.serialize), run)

    def build_command_case(self, label: str, command: str) -> BenchmarkCase:
        def run(path: Path) -> None:
            with path.open("rb") as file:
                subprocess.run(
                    command, shell=True, stdin=file, stdout=subprocess.DEVNULL, check=True
                )

        return BenchmarkCase(label, partial(self._write_input, format_plain), run)

    def _write_input(self, serialize: Callable[[list[str]], str], lines: list[str]) -> Path:
        path = next(self._paths)
        path.write_bytes(serialize(lines).encode())
        return path


def read_children_cpu_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_min_time(
    call: Callable[[Any], object], argument: Any, rounds: int, clock: Clock
) -> float:
    times = []
    for _ in range(rounds):
        started = clock()
        call(argument)
        times.append(clock() - started)
    return min(times)


def measure_case(case: BenchmarkCase, lines: list[str], rounds: int, clock: Clock) -> float:
    argument = case.prepare(lines)
    # Otherwise the time includes garbage collections that traverse the hosts and the inputs.
    gc.freeze()
    host_seconds = measure_min_time(case.run_host, argument, rounds, clock) if case.run_host else 0
    return measure_min_time(case.run, argument, rounds, clock) - host_seconds


def print_report(
    cases: Sequence[BenchmarkCase],
    lines: list[str],
    single_lines: list[str],
    rounds: int,
    clock: Clock,
) -> None:
    """Print a row for each case. The first is the baseline."""
    one_line = [0.0] * len(cases)
    # The cases are interleaved, so that a change in the machine's speed affects all equally.
    for line in single_lines:
        for index, case in enumerate(cases):
            one_line[index] += measure_case(case, [line], SINGLE_LINE_ROUNDS, clock) / len(
                single_lines
            )
    round_times = [[measure_case(case, lines, 1, clock) for case in cases] for _ in range(rounds)]
    many_lines = list(map(min, zip(*round_times, strict=True)))
    for case, single_seconds, batch_seconds in zip(cases, one_line, many_lines, strict=True):
        ratios = one_line[0] / single_seconds, many_lines[0] / batch_seconds
        print(
            f"{case.label:<20}{single_seconds * 1000:>10.2f}{ratios[0]:>7.0%}"
            f"{len(lines) / batch_seconds:>12,.0f}"
            f"{ratios[1]:>7.0%}{'  below target' if min(ratios) < TARGET_RATIO else ''}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("paths", nargs="+", type=Path, metavar="TEXT_FILE")
    parser.add_argument("--lines", type=int, default=100_000)
    parser.add_argument(
        "--rounds", type=int, default=1, help="repetitions; the fastest is reported"
    )
    options = parser.parse_args()
    lines = list(islice(iter_distinct_lines(options.paths), options.lines))
    if len(lines) < options.lines:
        parser.error(f"the files hold {len(lines):,} usable lines; add files, or lower --lines")
    single_lines = lines[:: max(len(lines) // SINGLE_LINES, 1)]
    literalizer = Literalizer()
    with TemporaryDirectory() as name:
        directory = Path(name)
        factory = FileCaseFactory(literalizer, directory)
        cases = [
            factory.build_filter_case(
                FormatSample("plain filter", FormatName.TEXT, {}, format_plain)
            ),
            *map(factory.build_filter_case, build_format_samples(literalizer)),
            *iter_adapter_cases(literalizer, directory),
        ]
        commands = [
            factory.build_command_case(
                "plain command", f"{shlex.quote(sys.executable)} -m literalize"
            ),
            factory.build_command_case(
                "OpusCleaner", json.loads(install_filter(directory).read_bytes())["command"]
            ),
        ]
        # Warm-up: otherwise the first case would pay for filling the model's caches.
        measure_case(cases[0], lines, 1, time.process_time)
        print(f"{'':<20}{'ms, 1 line':>10}{'ratio':>7}{'lines/s':>12}{'ratio':>7}")
        print_report(cases, lines, single_lines, options.rounds, time.process_time)
        print_report(commands, lines, single_lines[:1], options.rounds, read_children_cpu_time)


if __name__ == "__main__":
    main()
