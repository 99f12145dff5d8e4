"""Rewrite a table's column, in which values may be missing."""

import sys
from collections.abc import Sequence
from decimal import Decimal

import numpy as np

from literalize import Literalizer, Rewrite
from literalize.errors import InputError


def rewrite_cells(literalizer: Literalizer, cells: Sequence[object]) -> list[Rewrite | None]:
    """Return a rewrite for each text, and `None` for each missing value."""
    texts = [cell if isinstance(cell, str) else _convert_cell(cell) for cell in cells]
    rewrites = literalizer.stream([text for text in texts if text is not None])
    return [None if text is None else next(rewrites) for text in texts]


def _convert_cell(cell: object) -> str | None:
    """Return the text of an Arrow scalar, or `None` for a missing value."""
    # pandas and PyArrow are optional, and their values exist only once they are imported.
    if (pyarrow := sys.modules.get("pyarrow")) and isinstance(cell, pyarrow.Scalar):
        cell = cell.as_py()
    if isinstance(cell, str):
        return cell
    if _is_missing(cell):
        return None
    raise InputError(f"expected text but found {cell!r:.60}; give a column of strings")


def _is_missing(cell: object) -> bool:
    if isinstance(cell, float | np.floating | np.datetime64 | np.timedelta64):
        return bool(np.isnan(cell))
    if isinstance(cell, Decimal):
        return cell.is_nan()
    if (pandas := sys.modules.get("pandas")) and (cell is pandas.NA or cell is pandas.NaT):
        return True
    return cell is None or cell is np.ma.masked
