"""An executor on a Dask cluster that is already running. It leaves nothing on the scheduler."""

import logging
import pickle
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import closing, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import Any

from literalize.errors import LiteralizeError, MissingExtraError, SettingsError, WorkerError
from literalize.parallel.payload import TaskPayload, compute_installation_id, pack_payload

try:
    import dask.config
    import distributed
    from dask.utils import parse_timedelta

    from literalize.parallel import dask_worker
except ImportError as error:
    raise MissingExtraError("--scheduler", "dask") from error

CONNECT_TIMEOUT_SECONDS = 5
WORKER_TIMEOUT_KEY = "literalize.wait-for-workers"
WORKER_TIMEOUT_SECONDS = 60

_POLL_SECONDS = 1.0
_UNKNOWN_INSTALLATION = "an earlier release of literalize, or none"
"""All that is known of a worker that cannot import `dask_worker`."""


@contextmanager
def open_dask_pool(address: str, function: Callable[[Any], Any]) -> Iterator[DaskPool]:
    payload = pack_payload(function)
    with (
        _disable_logging(),
        # Dask would keep its last thousand messages, and so hundreds of MB of batches.
        dask.config.set({"distributed.admin.low-level-log-length": 0}),
        _connect_client(address) as client,
        closing(DaskPool(client, address, payload)) as pool,
    ):
        yield pool


@contextmanager
def _disable_logging() -> Iterator[None]:
    """Dask would log tracebacks for errors that are reported in one line."""
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _connect_client(address: str) -> Any:
    try:
        return distributed.Client(address, timeout=CONNECT_TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        cause = str(error.__cause__ or error).partition("\n")[0].rpartition(">: ")[2]
        raise SettingsError(
            f"cannot reach a Dask scheduler at {address} ({cause or 'no response'}); check that it "
            "is running, and give an address like tcp://HOST:8786"
        ) from None


class _Task:
    """Unpickling a task runs it.

    So Dask is given only `pickle.loads` and bytes: the scheduler needs no literalize, and a worker
    without it raises an `ImportError` where it would otherwise crash.
    """

    def __init__(self, run_id: str, batch: Any) -> None:
        self._arguments = run_id, pickle.dumps(batch)
        self.result_future: Future[Any] = Future()
        self.submit_time = 0.0
        self.fetch_timeout = _POLL_SECONDS

    def __reduce__(self) -> tuple[Any, ...]:
        return dask_worker.process_batch, self._arguments


class DaskPool:
    """One thread monitors the cluster: it collects results, and initializes new workers.

    Dask itself reschedules a dead worker's batches.
    """

    def __init__(self, client: Any, address: str, payload: TaskPayload) -> None:
        self._client, self._address, self._payload = client, address, payload
        self._run_id = secrets.token_hex(8)
        self._worker_timeout = parse_timedelta(
            dask.config.get(WORKER_TIMEOUT_KEY, WORKER_TIMEOUT_SECONDS)
        )
        self._payload_times: dict[str, float] = {}
        self._pending_tasks: dict[Any, _Task] = {}
        self._done_futures: SimpleQueue[Any] = SimpleQueue()
        self._lost_futures: list[Any] = []
        self._lock = threading.Lock()
        self._error: BaseException | None = None
        self._is_closed = False
        self._last_worker_time = time.monotonic()
        self.size = 1
        """How many batches the cluster can process concurrently."""
        with self._translate_errors():
            self._initialize_workers(self._poll_workers())
        threading.Thread(target=self._monitor_cluster, daemon=True).start()

    def submit(self, batch: Any) -> Future[Any]:
        task = _Task(self._run_id, batch)
        with self._translate_errors():
            self._submit_task(task)
        return task.result_future

    def close(self) -> None:
        self._is_closed = True
        self._done_futures.put(None)
        if self._payload_times and self._client.status == "running":
            with suppress(OSError):
                self._call_workers(
                    list(self._payload_times), dask_worker.release_payload, self._run_id
                )

    def _submit_task(self, task: _Task) -> None:
        task.submit_time = time.monotonic()
        key = f"literalize-{secrets.token_hex(16)}"
        future = self._client.submit(pickle.loads, pickle.dumps(task), key=key)
        with self._lock:
            if self._error:
                raise self._error
            self._pending_tasks[future] = task
        future.add_done_callback(self._done_futures.put)

    def _monitor_cluster(self) -> None:
        last_poll_time = time.monotonic()
        try:
            with self._translate_errors():
                while not self._is_closed:
                    with suppress(Empty):
                        if future := self._done_futures.get(timeout=_POLL_SECONDS):
                            self._collect_result(future)
                    if time.monotonic() - last_poll_time > _POLL_SECONDS:
                        self._poll_workers()
                        while self._lost_futures:
                            self._lost_futures.pop().add_done_callback(self._done_futures.put)
                        last_poll_time = time.monotonic()
        except BaseException as error:
            with self._lock:
                self._error = error
            for task in self._pending_tasks.values():
                if not task.result_future.done():
                    task.result_future.set_exception(error)

    def _collect_result(self, future: Any) -> None:
        task = self._pending_tasks[future]
        try:
            if not future.done():
                raise TimeoutError
            task.fetch_timeout *= 2
            result = pickle.loads(future.result(timeout=task.fetch_timeout))
        except TimeoutError:
            # The result was lost with its worker, and Dask will recompute it.
            self._lost_futures.append(future)
            return
        except (ImportError, AttributeError) as error:
            if "literalize" not in str(error):
                raise
            raise self._make_mismatch_error(f"a new worker has {_UNKNOWN_INSTALLATION}") from None
        if isinstance(result, dask_worker.PayloadMissing):
            if self._payload_times.get(result.address, 0) < task.submit_time:
                self._initialize_workers([result.address])
            self._submit_task(task)
        elif isinstance(result, LiteralizeError):
            task.result_future.set_exception(result)
        else:
            task.result_future.set_result(result)
        with self._lock:
            del self._pending_tasks[future]

    def _poll_workers(self) -> list[str]:
        thread_counts: dict[str, int] = self._client.nthreads()
        self.size = max(sum(thread_counts.values()), 1)
        if thread_counts or not self._pending_tasks:
            self._last_worker_time = time.monotonic()
        elif time.monotonic() - self._last_worker_time > self._worker_timeout:
            raise WorkerError(
                f"the scheduler at {self._address} has had no worker for "
                f"{self._worker_timeout:g} s; "
                f"start some with  dask worker {self._address} --interface INTERFACE "
                "--no-dashboard --dashboard-address 127.0.0.1:0"
            )
        return list(thread_counts)

    def _initialize_workers(self, workers: Sequence[str]) -> None:
        """Raise `WorkerError` if a worker has another installation; else send each the payload."""
        responses = self._call_workers(workers, dask_worker.describe_installation)
        for worker, response in responses.items():
            if response != compute_installation_id():
                installed = (
                    f"literalize {response}" if isinstance(response, str) else _UNKNOWN_INSTALLATION
                )
                raise self._make_mismatch_error(f"the worker at {worker} has {installed}")
        responses = self._call_workers(
            list(responses), dask_worker.store_payload, self._run_id, self._payload
        )
        for worker, response in responses.items():
            if isinstance(response, BaseException):
                raise WorkerError(f"the worker at {worker} cannot load the payload: {response}")
            self._payload_times[worker] = time.monotonic()

    def _call_workers(self, workers: Sequence[str], *call: Any) -> dict[str, Any]:
        """Return each worker's result or exception, omitting workers that have just died."""
        live_workers = self._client.nthreads().keys() & workers
        responses = (
            self._client.run(*call, workers=list(live_workers), on_error="return")
            if live_workers
            else {}
        )
        return {
            worker: response
            for worker, response in responses.items()
            if not isinstance(response, OSError)
        }

    def _make_mismatch_error(self, description: str) -> WorkerError:
        return WorkerError(
            f"{description}, and this client has literalize {compute_installation_id()}; "
            "install the same one, with the 'dask' extra, on every worker, and restart them"
        )

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except LiteralizeError:
            raise
        except distributed.KilledWorker:
            raise WorkerError(
                "one batch has killed several workers in turn, perhaps for lack of memory; "
                "raise their --memory-limit"
            ) from None
        except Exception as error:
            # A lost connection raises any of several unrelated classes.
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
            raise WorkerError(
                f"lost the Dask scheduler at {self._address}; restart it and run again"
            ) from None
