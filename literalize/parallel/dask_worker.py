"""Code that runs on a Dask worker: it receives a run's payload once, then processes batches."""

import gc
import pickle
import shutil
import weakref
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NamedTuple

from distributed import get_worker

from literalize.errors import LiteralizeError, SettingsError
from literalize.parallel.payload import TaskPayload, compute_installation_id, unpack_payload

MAX_CACHED_RUNS = 4
"""A killed client never releases its payload, so only the most recent ones are kept."""


class PayloadMissing(NamedTuple):
    """The response of a worker that has not received the run's payload."""

    address: str


class _CachedRun:
    def __init__(self, payload: TaskPayload, parent_directory: str) -> None:
        directory = mkdtemp(prefix="literalize-", dir=parent_directory)
        # A model loads lazily, so its files must outlive every batch in progress.
        weakref.finalize(self, shutil.rmtree, directory, ignore_errors=True)
        self.function = unpack_payload(payload, Path(directory))


_runs: dict[str, _CachedRun] = {}


def describe_installation() -> str:
    """Clients of other releases call this by name, so its name and module must not change."""
    return compute_installation_id()


def store_payload(run_id: str, payload: TaskPayload, dask_worker: Any) -> None:
    """Dask supplies the argument `dask_worker`, by that name."""
    try:
        _runs[run_id] = _CachedRun(payload, dask_worker.local_directory)
    except OSError as error:
        raise SettingsError(
            f"{error.strerror}; check the free space in its --local-directory"
        ) from None
    for old_run_id in list(_runs)[:-MAX_CACHED_RUNS]:
        release_payload(old_run_id)


def release_payload(run_id: str) -> None:
    if _runs.pop(run_id, None):
        # Filtering freezes the objects that it has loaded, and the worker outlives the run.
        gc.unfreeze()
        gc.collect()


def process_batch(run_id: str, batch: bytes) -> bytes:
    """Return the pickled response, because Dask's serializer turns named tuples into tuples."""
    return pickle.dumps(_compute_response(run_id, batch))


def _compute_response(run_id: str, batch: bytes) -> Any:
    """Return a `LiteralizeError` as a value: Dask would log a raised one with its whole batch."""
    if (run := _runs.get(run_id)) is None:
        return PayloadMissing(get_worker().address)
    try:
        return run.function(pickle.loads(batch))
    except LiteralizeError as error:
        return error
