"""Read a JSON Lines file of labeled data."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from literalize.errors import InputError
from literalize.evaluation.tables import read_lines
from literalize.formats.errors import FormatError
from literalize.formats.jsonl import check_item_count


def read_json_rows[Row](
    path: Path, parse_row: Callable[[dict[str, Any]], Row], hint: str
) -> Iterator[tuple[int, Row]]:
    """Yield each object's line number and parsed row. `parse_row` may raise `ValueError`."""
    for line_number, line in enumerate(read_lines(path), start=1):
        if not line.strip():
            continue
        try:
            check_item_count(line, line_number)
            # Unlike msgspec's decoder, this accepts the NaN that Python writes for a missing value.
            row = parse_row(msgspec.convert(json.loads(line), dict[str, Any]))
        except FormatError as error:
            raise InputError(f"{path}:{line_number}: {error.message}") from None
        except json.JSONDecodeError as error:
            raise InputError(f"{path}:{line_number}: invalid JSON ({error.msg}); {hint}") from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}:{line_number}: {error}; {hint}") from None
        yield line_number, row
