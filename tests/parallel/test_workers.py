import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, islice
from multiprocessing.connection import Connection
from multiprocessing.context import SpawnProcess
from types import SimpleNamespace

import pytest

from literalize.errors import InputError, WorkerError
from literalize.parallel.ordered_map import map_in_order, start_workers, submit_in_order


@pytest.fixture
def executor():
    with ThreadPoolExecutor(2) as threads:
        yield threads


def make_thread_pool(executor, function, size):
    return SimpleNamespace(size=size, submit=partial(executor.submit, function))


def test_results_keep_their_order_when_a_later_batch_finishes_first(executor):
    is_second_done = threading.Event()

    def process_batch(batch):
        is_second_done.wait() if batch == 0 else is_second_done.set()
        return batch

    assert list(
        submit_in_order(make_thread_pool(executor, process_batch, 2), range(20), 2)
    ) == list(range(20))


def test_a_result_is_yielded_while_the_source_blocks(executor):
    has_first_result = threading.Event()

    def generate_batches():
        yield 1
        has_first_result.wait()
        yield 2

    results = submit_in_order(make_thread_pool(executor, str, 2), generate_batches(), 2)
    assert next(results) == "1"
    has_first_result.set()
    assert list(results) == ["2"]


def test_a_stalled_consumer_applies_backpressure(executor):
    source = count()
    results = submit_in_order(make_thread_pool(executor, str, 2), source, 2)
    assert list(islice(results, 3)) == ["0", "1", "2"]
    threading.Event().wait(0.1)
    assert next(source) <= 2 + 4
    results.close()


def test_the_window_grows_with_the_pool(executor):
    has_reached_batch_9 = threading.Event()
    pool = make_thread_pool(executor, lambda batch: batch == 9 and has_reached_batch_9.set(), 1)
    results = submit_in_order(pool, count(), 2)
    next(results)
    pool.size = 5
    next(results)
    assert has_reached_batch_9.wait(30)
    results.close()


def test_a_source_error_is_raised_after_earlier_results(executor):
    def generate_batches():
        yield from (1, 2)
        raise InputError("truncated")

    results = submit_in_order(make_thread_pool(executor, str, 2), generate_batches(), 2)
    assert list(islice(results, 2)) == ["1", "2"]
    with pytest.raises(InputError):
        next(results)


def test_a_worker_error_is_raised_in_input_order():
    results = map_in_order(int, ["1", "one", "2"], 2)
    assert next(results) == 1
    with pytest.raises(ValueError, match="'one'"):
        next(results)


def exit_while_sending(_):
    def send_truncated(connection, data):
        os.write(connection.fileno(), data[:-1])
        os._exit(1)

    Connection._send = send_truncated


def test_a_worker_that_dies_while_sending_its_result_causes_no_hang():
    with pytest.raises(WorkerError):
        list(map_in_order(exit_while_sending, [1], 2))


def test_started_workers_ignore_a_preload_error_and_run_the_batches():
    with start_workers(2, int, "one") as pool:
        assert list(map_in_order(int, ["1", "2", "3"], pool)) == [1, 2, 3]


def test_a_worker_that_dies_while_it_is_started_fails_the_run(monkeypatch):
    def fail_to_start(_):
        raise BrokenPipeError

    monkeypatch.setattr(SpawnProcess, "start", fail_to_start)
    with start_workers(2, int, "1") as pool:
        assert isinstance(pool.submit("1").exception(), WorkerError)
        monkeypatch.undo()
        with pytest.raises(WorkerError):
            list(map_in_order(int, ["1"], pool))
