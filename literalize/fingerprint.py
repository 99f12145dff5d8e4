"""A digest of everything that determines the filter's output."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from literalize.lexicon.loading import get_shipped_seeds_path
from literalize.lexicon.parser import iter_seed_files
from literalize.model import context, gate
from literalize.model.loader import get_resource_path
from literalize.model.manifest import compute_file_checksum
from literalize.pipeline import Pipeline
from literalize.realize.profiles import get_profile_path
from literalize.settings import Settings
from literalize.version import VERSION


def _compute_resource_checksums(directory_name: str) -> list[str]:
    return list(map(compute_file_checksum, sorted(get_resource_path(directory_name).iterdir())))


def compute_fingerprint(settings: Settings, pipeline: Pipeline) -> str:
    """Files contribute their contents, not their paths."""
    seed_paths = [get_shipped_seeds_path(settings.method), *map(Path, settings.seeds)]
    external_parser = pipeline.analyzer.external_parser
    fields = asdict(settings) | {
        "release": VERSION,
        "model": [pipeline.model.manifest.checksums, pipeline.model.sps_threshold],
        "paper_sps_threshold": pipeline.model.paper_sps_threshold,
        "context": _compute_resource_checksums(context.DIRECTORY_NAME),
        "gate": _compute_resource_checksums(gate.DIRECTORY_NAME),
        "threshold": float(pipeline.scorer.threshold),
        "seeds": [compute_file_checksum(path) for path in iter_seed_files(seed_paths)],
        "glossary": [compute_file_checksum(Path(name)) for name in settings.glossary],
        "keep": [compute_file_checksum(Path(name)) for name in settings.keep],
        "stanza_models": external_parser and external_parser.checksum,
        "profile": settings.profile and compute_file_checksum(get_profile_path(settings.profile)),
        "reject": [compute_file_checksum(Path(name)) for name in settings.reject],
    }
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:16]
