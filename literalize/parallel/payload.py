"""Serialize a function with the files that it refers to, for a worker on another file system.

The files are those of each `Settings` and `Model` that is reachable from the function.
"""

import hashlib
import io
import pickle
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from literalize.errors import SettingsError
from literalize.lexicon.parser import iter_seed_files
from literalize.model.loader import Model, get_resource_path
from literalize.settings import Settings
from literalize.version import VERSION


class TaskPayload(NamedTuple):
    function: bytes
    files: dict[str, bytes | None]
    """Contents by relative path; `None` for a directory."""


@cache
def compute_installation_id() -> str:
    """Return the version and a digest of its files: two clones of one release may still differ."""
    source_paths = Path(__file__).parents[1].rglob("*.py")
    data_paths = [
        get_resource_path("default") / "manifest.json",
        *iter_seed_files([get_resource_path(""), get_resource_path("lexicon")]),
    ]
    digest = hashlib.sha256()
    for path in (*sorted(source_paths), *data_paths):
        digest.update(path.read_text(encoding="utf-8").encode())
    return f"{VERSION} ({digest.hexdigest()[:8]})"


def pack_payload(function: Callable[..., Any]) -> TaskPayload:
    pickler = _PayloadPickler(stream := io.BytesIO())
    pickler.dump(function)
    return TaskPayload(stream.getvalue(), pickler.files)


def unpack_payload(payload: TaskPayload, directory: Path) -> Any:
    """Write the files into `directory`, and return the function with its paths pointing there."""
    for name, contents in payload.files.items():
        if contents is None:
            (directory / name).mkdir()
        else:
            (directory / name).write_bytes(contents)
    return _PayloadUnpickler(payload.function, directory).load()


class _PayloadPickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO) -> None:
        super().__init__(stream)
        self.files: dict[str, bytes | None] = {}
        self._names: dict[Path, str] = {}

    def persistent_id(self, value: Any) -> dict[str, Any] | None:
        if isinstance(value, Settings):
            return {"settings": vars(value.map_paths(self._add_path))}
        if isinstance(value, Model):
            return {"model": None if value.is_shipped else self._add_path(str(value.directory))}
        return None

    def _add_path(self, location: str) -> str:
        path = Path(location)
        if path not in self._names:
            name = self._names[path] = f"{len(self._names)}{path.suffix}"
            if not path.is_file() and not path.is_dir():
                raise SettingsError(f"cannot send {path} to workers; give a regular file")
            try:
                for member in (path, *sorted(path.rglob("*"))):
                    relative_name = Path(name, member.relative_to(path)).as_posix()
                    self.files[relative_name] = member.read_bytes() if member.is_file() else None
            except OSError as error:
                raise SettingsError(
                    f"cannot send {error.filename} to workers: {error.strerror}; check the path"
                ) from None
        return self._names[path]


class _PayloadUnpickler(pickle.Unpickler):
    def __init__(self, function: bytes, directory: Path) -> None:
        super().__init__(io.BytesIO(function))
        self._directory = directory

    def persistent_load(self, persistent_id: dict[str, Any]) -> Settings | Model:
        if "settings" in persistent_id:
            return Settings(**persistent_id["settings"]).map_paths(
                lambda name: str(self._directory / name)
            )
        return Model(persistent_id["model"] and self._directory / persistent_id["model"])
