"""Run a command as a fresh process, and measure it."""

import os
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

type Arguments = list[str | Path]

LITERALIZE = [sys.executable, "-m", "literalize"]
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

# A child's peak memory starts at its parent's, so a small intermediate process spawns it.
_MEASURE_SCRIPT = """
import os, subprocess, sys
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


class ResourceUsage(NamedTuple):
    seconds: float
    megabytes: float
    """The peak RSS of its largest process."""


def measure_command(
    command: Sequence[str | Path], source: Path = Path(os.devnull)
) -> ResourceUsage:
    started = time.perf_counter()
    with source.open("rb") as stdin:
        result = subprocess.run(
            [sys.executable, "-S", "-c", _MEASURE_SCRIPT, *command],
            stdin=stdin,
            capture_output=True,
            env=os.environ | ONE_THREAD,
        )
    if result.returncode:
        raise SystemExit(f"{shlex.join(map(str, command))} failed: {result.stderr.decode()}")
    return ResourceUsage(time.perf_counter() - started, float(result.stdout))
