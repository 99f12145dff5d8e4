"""Time `train --base default` on two cores, with some text and with ten times as much."""

import argparse
import os
import random
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.processes import LITERALIZE, ONE_THREAD, Arguments
from scripts.benchmarks.texts import read_bytes
from scripts.locations import CORPUS

JOBS = 2


def write_sample(paths: list[Path], word_count: int, output_path: Path) -> None:
    """Take equally many words in distinct lines from each file, as far as its length allows."""
    rng = random.Random(0)
    with output_path.open("wb") as sample:
        for index, path in enumerate(sorted(paths, key=lambda path: path.stat().st_size)):
            lines = read_bytes(path).splitlines(keepends=True)
            rng.shuffle(lines)
            words_after_file = word_count - word_count // (len(paths) - index)
            while lines and word_count > words_after_file:
                word_count -= len(lines[-1].split())
                sample.write(lines.pop())


def measure_training(corpus: Path, model: Path) -> tuple[float, float, float, float]:
    """Return wall seconds, seconds to read the corpus, CPU seconds and peak RSS in MB."""
    command: Arguments = [*LITERALIZE, "train", corpus, "--base", "default"]
    started = time.perf_counter()
    process = subprocess.Popen(
        [*command, "-o", model, "-j", str(JOBS)],
        stderr=subprocess.PIPE,
        env=os.environ | ONE_THREAD,
    )
    read_seconds, line = 0.0, b""
    for line in process.stderr or ():
        read_seconds = time.perf_counter() - started if b"reading" in line else read_seconds
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(line.decode())
    seconds = time.perf_counter() - started
    return seconds, read_seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=10_000_000, help="the larger size")
    max_words = parser.parse_args().words
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:JOBS])
    print(f"{'words':>12} seconds  reading  CPU seconds  largest process, MB")
    costs = []
    with TemporaryDirectory() as directory:
        for word_count in max_words // 10, max_words:
            write_sample(list(CORPUS.glob("*.txt.xz")), word_count, Path(directory, "corpus.txt"))
            costs.append(
                measure_training(
                    Path(directory, "corpus.txt"), Path(directory, f"model-{word_count}")
                )
            )
            print(
                "{:12,} {:7.0f} {:8.0f} {:12.0f} {:20.0f}".format(word_count, *costs[-1]),
                flush=True,
            )
    small, large = costs
    print(
        f"ten times the text: {large[0] / small[0]:.1f}x in all, {large[1] / small[1]:.1f}x to read"
    )


if __name__ == "__main__":
    main()
