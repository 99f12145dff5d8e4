"""How training reports its progress."""

from collections.abc import Callable

type ProgressCallback = Callable[[str], None]
"""Receives a one-line description of the current step."""
