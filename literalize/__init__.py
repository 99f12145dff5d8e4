"""Replace English verb metaphors with literal paraphrases, and record what changed."""

import os
from pkgutil import extend_path

from literalize.edits import Edit, Metaphor, Rewrite
from literalize.errors import LiteralizeError
from literalize.literalizer import Literalizer
from literalize.version import VERSION

# ONNX Runtime uploads telemetry unless this is set before it loads. No import above loads it, and
# worker processes inherit the variable.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

# Python started in a clone must still find `adapters` and `models` where they were installed.
__path__ = extend_path(__path__, __name__)
__version__ = VERSION
__all__ = ["Edit", "LiteralizeError", "Literalizer", "Metaphor", "Rewrite"]
