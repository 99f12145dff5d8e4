"""Group texts into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

BATCH_LINES = 2048
BATCH_CHARACTERS = 1 << 18


def iter_batches[T](
    items: Iterable[T], max_count: int = BATCH_LINES, get_length: Callable[[Any], int] = len
) -> Iterator[list[T]]:
    """A batch also ends at `BATCH_CHARACTERS`, so that long texts do not raise peak memory."""
    batch: list[T] = []
    character_count = 0
    for item in items:
        batch.append(item)
        character_count += get_length(item)
        if len(batch) == max_count or character_count >= BATCH_CHARACTERS:
            yield batch
            batch, character_count = [], 0
    if batch:
        yield batch
