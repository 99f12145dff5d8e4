"""Paths of the external data and of the scripts' intermediate files."""

import os
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("LITERALIZE_SHARED", PROJECT.parent / "shared"))
DATA = SHARED / "data"
CORPUS = SHARED / "corpus"
WORKSPACE = PROJECT / "workspace"
SHIPPED_MODEL = PROJECT / "models" / "default"
CONTEXT_MODEL = PROJECT / "models" / "context"
GATE_MODEL = PROJECT / "models" / "gate"
ANALYZER = WORKSPACE / "analyser"
"""The parts of the model that do not depend on the training corpus."""
DOMAIN_MODELS = WORKSPACE / "domains"
