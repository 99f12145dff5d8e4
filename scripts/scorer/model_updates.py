"""Write fitted values into the shipped model."""

from typing import Any

from msgspec.structs import replace

from literalize.model.manifest import read_manifest, write_manifest
from literalize.model.scorer import ScorerParameters
from scripts.locations import SHIPPED_MODEL


def update_settings(**settings: Any) -> None:
    manifest = read_manifest(SHIPPED_MODEL, required_files=())
    write_manifest(SHIPPED_MODEL, manifest.sources, manifest.settings | settings)


def update_scorer(**fields: Any) -> None:
    replace(ScorerParameters.load(SHIPPED_MODEL), **fields).save(SHIPPED_MODEL)
    update_settings()
