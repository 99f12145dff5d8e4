"""Local worker processes that neither hang nor outlive their parent.

Each process gets a pipe of its own. A process pool executor shares one among them, and so waits
forever for a result whose worker died while sending it.
"""

import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import Pipe, get_context, resource_tracker
from multiprocessing.connection import Connection
from typing import Any

from literalize.errors import WorkerError
from literalize.parallel.gc_threshold import raise_gc_threshold

_POLL_SECONDS = 0.5


class LocalPool:
    """Threads that each start one worker, send it batches and wait for its results."""

    def __init__(self, job_count: int, function: Callable[[Any], Any]) -> None:
        self.size = _count_cores() if job_count == -1 else job_count
        self.function = function
        """Applies to the batches that are submitted from now on."""
        self._executor = ThreadPoolExecutor(self.size)
        self._thread_state = threading.local()
        self._start_lock = threading.Lock()
        self._workers: list[tuple[Any, Connection]] = []
        self._is_closed = False

    def submit(self, batch: Any) -> Future[Any]:
        return self._executor.submit(self._run_batch, self.function, batch)

    def close(self) -> None:
        """Kill the workers without waiting for their batches."""
        with self._start_lock:
            self._is_closed = True
        for process, _ in self._workers:
            # SIGKILL, because a worker inherits an ignored SIGTERM. If SIGCHLD is ignored,
            # `is_alive` is true for a dead worker.
            if process.is_alive():
                with suppress(ProcessLookupError):
                    os.kill(process.pid, signal.SIGKILL)
        self._executor.shutdown(cancel_futures=True)
        for process, pipe in self._workers:
            process.join()
            pipe.close()

    def _run_batch(self, function: Callable[[Any], Any], batch: Any) -> Any:
        try:
            if not hasattr(self._thread_state, "pipe"):
                self._thread_state.pipe = self._start_worker()
            _send_message(self._thread_state.pipe, (function, batch))
            result, error = self._thread_state.pipe.recv()
        except EOFError, OSError:
            # Later batches fail too, since a preload's error is not reported.
            self._is_closed = True
            raise WorkerError(
                "a worker process died, perhaps for lack of memory; run again with fewer --jobs"
            ) from None
        if error is not None:
            raise error
        return result

    def _start_worker(self) -> Connection:
        with self._start_lock:
            if self._is_closed:
                raise EOFError
            _block_sigint()
            parent_pipe, child_pipe = Pipe()
            with child_pipe:
                process = get_context("spawn").Process(
                    target=_serve_batches, args=(child_pipe, os.getpid())
                )
                process.start()
            self._workers.append((process, parent_pipe))
            return parent_pipe


def _count_cores() -> int:
    # Unlike `os.process_cpu_count`, joblib observes a container's quota. Its import takes 0.25 s.
    from joblib import cpu_count

    return int(cpu_count())


def _block_sigint() -> None:
    """Block SIGINT in this thread, and so in its children even while they import."""
    # If it started with the first worker, the resource tracker would unblock it again.
    resource_tracker.ensure_running()
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _send_message(pipe: Connection, message: object) -> None:
    # If `pipe.send` fails, its traceback holds a view of a BytesIO, and collecting the two prints
    # a BufferError.
    pipe.send_bytes(pickle.dumps(message))


def _serve_batches(pipe: Connection, parent_pid: int) -> None:
    # Ctrl-C reaches the whole process group, and only the parent handles it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, args=(parent_pid,), daemon=True).start()
    raise_gc_threshold()
    with suppress(EOFError, OSError):
        while True:
            _send_message(pipe, _call_function(*pipe.recv()))


def _call_function(function: Callable[[Any], Any], batch: Any) -> tuple[Any, Exception | None]:
    try:
        return function(batch), None
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return None, error


def _exit_with_parent(parent_pid: int) -> None:
    """Exit when the parent dies, even by SIGKILL."""
    while os.getppid() == parent_pid:
        time.sleep(_POLL_SECONDS)
    os._exit(1)
