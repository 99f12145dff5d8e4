"""Distribute batches over processes, and yield the results in input order."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from literalize.errors import SettingsError

if TYPE_CHECKING:
    from literalize.parallel.local_pool import LocalPool

BATCHES_PER_WORKER = 3
_POLL_SECONDS = 0.5
"""Waits time out, because a signal that arrives as one begins is handled only when it ends."""


class DaskCluster(NamedTuple):
    """The workers of a Dask scheduler."""

    address: str


type WorkerSpec = int | DaskCluster | LocalPool
"""Where work runs: a number of local processes (-1: one for each core), a cluster, or the pool
from `start_workers`."""


class Pool(Protocol):
    """Workers that all run one function."""

    size: int
    """How many batches they process concurrently. It may change."""

    def submit(self, batch: Any) -> Future[Any]: ...


def check_job_count(job_count: int) -> None:
    if job_count < 1 and job_count != -1:
        raise SettingsError(f"--jobs is {job_count}; give 1 or more, or -1 for one on each core")


def map_in_order[Batch, Result](
    function: Callable[[Batch], Result],
    batches: Iterable[Batch],
    workers: WorkerSpec,
    max_pending: int = BATCHES_PER_WORKER,
) -> Generator[Result]:
    """Yield `function(batch)` for each batch, reading at most `max_pending` for each worker.

    A cluster may share no file system with this process, and may run a batch twice. Its workers
    get the files of any `Literalizer`, `Settings` or `Model` that `function` holds, and no others.
    Local workers exit when the generator is exhausted or closed.
    """
    if workers == 1:
        yield from map(function, batches)
        return
    with _open_pool(workers, function) as pool:
        yield from submit_in_order(pool, batches, max_pending)


def _open_pool(workers: WorkerSpec, function: Callable[[Any], Any]) -> AbstractContextManager[Pool]:
    if isinstance(workers, DaskCluster):
        from literalize.parallel.dask_pool import open_dask_pool

        return open_dask_pool(workers.address, function)
    if isinstance(workers, int):
        return closing(_create_local_pool(workers, function))
    workers.function = function
    return closing(workers)


def _create_local_pool(job_count: int, function: Callable[[Any], Any]) -> LocalPool:
    check_job_count(job_count)
    from literalize.parallel.local_pool import LocalPool

    return LocalPool(job_count, function)


@contextmanager
def start_workers[T](
    workers: WorkerSpec, preload: Callable[[T], None], argument: T
) -> Iterator[WorkerSpec]:
    """Start local workers now, and let each call `preload(argument)` while this process loads.

    Errors are ignored, since the first batch raises them again.
    """
    if not isinstance(workers, int) or workers == 1:
        yield workers
        return
    with closing(_create_local_pool(workers, preload)) as pool:
        for _ in range(pool.size):
            pool.submit(argument)
        yield pool


def submit_in_order(pool: Pool, batches: Iterable[Any], max_pending: int) -> Generator[Any]:
    """Yield results in order, with at most `max_pending` unconsumed batches for each worker.

    A thread reads the batches, so a finished result is yielded even while their source is idle.
    An error in the source is raised after the results that came before it.
    """
    futures: SimpleQueue[Future[Any] | None] = SimpleQueue()
    window_size = pool.size * max_pending
    free_slots = threading.Semaphore(window_size - 1)
    is_canceled = threading.Event()

    def submit_batches() -> None:
        try:
            for batch in batches:
                if is_canceled.is_set():
                    return
                futures.put(pool.submit(batch))
                free_slots.acquire()
        except BaseException as error:
            failed_future: Future[Any] = Future()
            failed_future.set_exception(error)
            futures.put(failed_future)
        finally:
            futures.put(None)

    threading.Thread(target=submit_batches, daemon=True).start()
    try:
        while (future := _wait_for_next_future(futures)) is not None:
            yield future.result()
            added_slots = max(pool.size * max_pending - window_size, 0)
            window_size += added_slots
            free_slots.release(1 + added_slots)
    finally:
        is_canceled.set()
        free_slots.release()


def _wait_for_next_future(futures: SimpleQueue[Future[Any] | None]) -> Future[Any] | None:
    while True:
        with suppress(Empty):
            future = futures.get(timeout=_POLL_SECONDS)
            break
    while future is not None and not future.done():
        wait([future], _POLL_SECONDS)
    return future
