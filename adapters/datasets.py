"""A function for Hugging Face datasets' batched `map`."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from literalize import Literalizer, Rewrite
from literalize.errors import InputError

from .cells import rewrite_cells
from .plain_data import serialize_findings

_NO_FINDINGS = json.dumps(serialize_findings(Rewrite("", "")))


class LiteralizeColumn:
    """Rewrites `column`, which may be a dotted path such as `translation.en`.

    The text is replaced, unless `output_column` names a new column for it. `findings_column` gets
    the edits as a JSON string, since Arrow cannot infer a type from a first batch that has none.
    """

    def __init__(
        self,
        column: str = "text",
        literalizer: Literalizer | None = None,
        *,
        output_column: str | None = None,
        findings_column: str | None = None,
    ) -> None:
        self.column = column
        self.literalizer = literalizer or Literalizer()
        self.output_column = output_column
        self.findings_column = findings_column
        # The cache key is a hash of this object, and settings contain paths, not file contents.
        self.fingerprint = self.literalizer.fingerprint

    def __call__(self, batch: Mapping[str, Any]) -> dict[str, list[Any]]:
        name, *path = [self.column] if self.column in batch else self.column.split(".")
        rows = self._get_field(batch, name)
        if isinstance(rows, str | Mapping | None):
            raise InputError("got one row in place of a batch; call map with batched=True")
        cells = list(rows)
        for key in path:
            cells = [None if cell is None else self._get_field(cell, key) for cell in cells]
        rewrites = rewrite_cells(self.literalizer, cells)
        texts = [rewrite and rewrite.text for rewrite in rewrites]
        if self.output_column:
            columns = {self.output_column: texts}
        else:
            columns = {
                name: [
                    _replace_field(row, path, text) for row, text in zip(rows, texts, strict=True)
                ]
            }
        if self.findings_column:
            columns[self.findings_column] = list(map(_encode_findings, rewrites))
        return columns

    def _get_field(self, parent: Any, key: str) -> Any:
        try:
            return parent[key]
        except KeyError, TypeError:
            names = ", ".join(parent) if isinstance(parent, Mapping) else "no fields"
            raise InputError(
                f"the dataset has no '{self.column}'; in place of '{key}' it has {names}"
            ) from None


def _replace_field(row: Any, path: Sequence[str], text: object) -> Any:
    if not path or row is None:
        return text
    return {**row, path[0]: _replace_field(row[path[0]], path[1:], text)}


def _encode_findings(rewrite: Rewrite | None) -> str:
    has_findings = rewrite and (rewrite.metaphors or rewrite.skipped)
    return json.dumps(serialize_findings(rewrite)) if rewrite and has_findings else _NO_FINDINGS
