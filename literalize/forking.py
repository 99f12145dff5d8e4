"""Make `fork` wait until no other thread is loading a model or running one.

A child inherits every lock in the state that it had, but not the thread that would release it.
ONNX Runtime holds mutexes during inference, and Python holds a lock for each import in progress.
"""

# Fork handlers run in reverse order of registration, and logging's takes a lock that a thread
# may need while we wait for it. Importing it first makes our handler run before that one.
import logging  # noqa: F401
import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import wraps
from weakref import WeakSet

_thread_state = threading.local()
_thread_locks: WeakSet[threading.RLock] = WeakSet()
_registry_lock = threading.RLock()


def defer_fork[**P, R](function: Callable[P, R]) -> Callable[P, R]:
    """Make a fork in another thread wait for calls of `function` that are in progress."""

    @wraps(function)
    def call_with_lock(*args: P.args, **kwargs: P.kwargs) -> R:
        with _get_thread_lock():
            return function(*args, **kwargs)

    return call_with_lock


def _get_thread_lock() -> threading.RLock:
    """Each thread has its own lock, so threads contend only with a fork."""
    lock: threading.RLock | None = getattr(_thread_state, "lock", None)
    if lock is None:
        lock = threading.RLock()
        with _registry_lock:
            _thread_locks.add(lock)
        _thread_state.lock = lock
    return lock


def _acquire_all_locks() -> None:
    # Python forks even if a signal interrupts this handler, so record what was acquired.
    _thread_state.acquired = acquired = ExitStack()
    acquired.enter_context(_registry_lock)
    for lock in list(_thread_locks):
        acquired.enter_context(lock)


def _release_all_locks() -> None:
    # The attribute is missing if this module was imported while the fork was under way.
    if acquired := getattr(_thread_state, "acquired", None):
        acquired.close()


# The package must import on Windows, so that the command can report that it is unsupported.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_acquire_all_locks,
        after_in_parent=_release_all_locks,
        after_in_child=_release_all_locks,
    )
