"""Run the cyclic garbage collector less often: the stages create almost no cycles."""

import gc

_ALLOCATIONS_PER_COLLECTION = 500_000
"""More than loading a model makes."""


def raise_gc_threshold() -> None:
    """Call this only in literalize's own processes, never in a host application."""
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
