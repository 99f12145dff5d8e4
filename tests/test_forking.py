"""A fork while other threads use a `Literalizer`. Each case runs in a process of its own."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from literalize.forking import defer_fork

FORKING_SCRIPT = """
import os, signal, sys, threading, time
from literalize import Literalizer

phase, fork_count = sys.argv[1], int(sys.argv[2])
literalizer = Literalizer()
is_finished = threading.Event()

def check_rewrite():
    assert literalizer.literalize("The ruling sparked protests.") == "The ruling caused protests."

def rewrite_repeatedly():
    while not is_finished.is_set():
        check_rewrite()

signal.alarm(200)
if phase == "loaded":
    check_rewrite()
threads = [threading.Thread(target=rewrite_repeatedly) for _ in range(2)]
for thread in threads:
    thread.start()
while phase not in ("loaded", *sys.modules):
    time.sleep(0.001)
statuses = set()
for _ in range(fork_count):
    time.sleep(0.002)
    if (pid := os.fork()) == 0:
        signal.alarm(30)
        check_rewrite()
        # The child's new threads must not find a lock held either.
        (thread := threading.Thread(target=check_rewrite)).start()
        thread.join()
        os._exit(0)
    statuses.add(os.waitpid(pid, 0)[1])
    if statuses != {0}:
        break
is_finished.set()
print(statuses)
"""


@pytest.mark.parametrize(
    ("phase", "fork_count"),
    [("loaded", 100), ("literalize.pipeline", 3), ("literalize.lexicon.loading", 3)],
)
def test_a_child_can_rewrite_whatever_other_threads_were_doing(phase, fork_count):
    command = [sys.executable, "-W", "ignore", "-c", FORKING_SCRIPT, phase, str(fork_count)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("{0}\n", "")


def test_guarded_calls_run_concurrently():
    barrier = threading.Barrier(3, timeout=60)
    wait_at_barrier = defer_fork(barrier.wait)
    with ThreadPoolExecutor(3) as executor:
        futures = [executor.submit(wait_at_barrier) for _ in range(3)]
        assert {future.result() for future in futures} == {0, 1, 2}
