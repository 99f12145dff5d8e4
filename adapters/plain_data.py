"""A rewrite without its two texts, as plain data for hosts that store or transfer only that."""

from collections.abc import Mapping
from typing import Any

from literalize.alignment.serialization import (
    deserialize_edit,
    deserialize_metaphor,
    serialize_edit,
    serialize_metaphor,
)
from literalize.edits import Rewrite, Skipped, apply_edits


def serialize_findings(rewrite: Rewrite) -> dict[str, Any]:
    """Return the edits, metaphors and skip reason in types that JSON and MessagePack support."""
    return {
        "edits": [*map(serialize_edit, rewrite.edits)],
        "metaphors": [*map(serialize_metaphor, rewrite.metaphors)],
        "skipped": rewrite.skipped and rewrite.skipped.value,
    }


def deserialize_findings(source: str, findings: Mapping[str, Any]) -> Rewrite:
    """Return the rewrite of `source` from which `findings` were serialized."""
    return apply_edits(source, map(deserialize_edit, findings["edits"]))._replace(
        metaphors=tuple(map(deserialize_metaphor, findings["metaphors"])),
        skipped=findings["skipped"] and Skipped(findings["skipped"]),
    )
