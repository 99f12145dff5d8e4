"""Install the OpusCleaner filter, which is a JSON file that wraps the command line."""

import json
import shlex
import sys
from pathlib import Path

from literalize.settings import PathName

FILTER_FILE = Path(__file__).with_name("literalize.json")
"""The filter as shipped, which finds `literalize` on the PATH."""


def install_filter(directory: PathName = "filters") -> Path:
    """Write a copy that calls this Python, since OpusCleaner runs in another environment."""
    definition = json.loads(FILTER_FILE.read_bytes())
    options = definition["command"].removeprefix("literalize")
    definition["command"] = f"{shlex.quote(sys.executable)} -m literalize{options}"
    path = Path(directory, FILTER_FILE.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(definition, indent=2) + "\n")
    return path
