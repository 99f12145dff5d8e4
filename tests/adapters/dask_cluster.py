"""A real Dask scheduler and its workers, as processes on loopback."""

import json
import os
import subprocess
import sys

from distributed import Client
from waiting import wait_until

_SCHEDULER = """
import asyncio, sys
from distributed import Scheduler

sys.modules["literalize"] = None  # A scheduler must not need it.

async def serve():
    async with Scheduler(
        host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0",
        scheduler_file=sys.argv[1],
    ) as scheduler:
        await scheduler.finished()

asyncio.run(serve())
"""
_WORKER = """
import asyncio, sys
from distributed import Worker

async def serve():
    async with Worker(
        sys.argv[1], host="127.0.0.1", nthreads=1, dashboard=False,
        dashboard_address="127.0.0.1:0", local_directory=".", name=sys.argv[2],
    ) as worker:
        await worker.finished()

asyncio.run(serve())
"""


class LoopbackCluster:
    """Each process has its own working directory, so the client's relative paths are invalid."""

    def __init__(self, directory):
        self.directory = directory
        self.processes = {}
        scheduler_file = directory / "scheduler.json"
        self.scheduler = self._start_process("scheduler", _SCHEDULER, scheduler_file)
        wait_until(lambda: scheduler_file.exists() and scheduler_file.read_text().endswith("}"))
        self.address = json.loads(scheduler_file.read_text())["address"]
        self.client = Client(self.address, set_as_default=False, timeout=10)

    def _start_process(self, name, program, *arguments):
        working_directory = self.directory / name
        working_directory.mkdir()
        with (self.directory / f"{name}.log").open("wb") as log:
            self.processes[name] = subprocess.Popen(
                [sys.executable, "-c", program, *arguments],
                cwd=working_directory,
                stderr=log,
                env=os.environ | {"TMPDIR": str(working_directory)},
            )
        return self.processes[name]

    def get_worker_names(self):
        workers = self.client.scheduler_info(n_workers=-1)["workers"]
        return {worker["name"] for worker in workers.values()}

    def add_workers(self, count=1, prelude=""):
        """Start workers, which first run the Python in `prelude`; return their names."""
        worker_names = [f"worker-{len(self.processes) + number}" for number in range(count)]
        for name in worker_names:
            self._start_process(name, prelude + _WORKER, self.address, name)
        wait_until(lambda: self.get_worker_names().issuperset(worker_names))
        return worker_names

    def kill_workers(self, *worker_names):
        for name in worker_names:
            self.processes[name].kill()
            self.processes[name].wait()
        wait_until(lambda: self.get_worker_names().isdisjoint(worker_names))

    def list_payload_directories(self):
        """Return the directories in which live workers store a client's files."""
        return [
            path
            for name in self.get_worker_names()
            for path in (self.directory / name).rglob("literalize-*")
        ]

    def close(self):
        self.client.close()
        for process in self.processes.values():
            process.kill()
            process.wait()
