"""Decode a model's JSON files into their declared types, and report invalid files."""

import json
from pathlib import Path
from typing import Annotated

import msgspec

from literalize.errors import ModelError

_ERROR_HINT = "reinstall literalize, or rebuild the model with 'literalize train'"

Word = Annotated[str, msgspec.Meta(min_length=1)]
Index = Annotated[int, msgspec.Meta(ge=0)]
Probability = Annotated[float, msgspec.Meta(ge=0, le=1)]


def make_model_error(directory: Path, file_name: str, reason: object) -> ModelError:
    return ModelError(f"the model at {directory} is damaged ({file_name}): {reason}; {_ERROR_HINT}")


def decode_json[T](path: Path, schema: type[T]) -> T:
    """Raise `ModelError`, naming the invalid key, unless the file conforms to `schema`."""
    data = path.read_bytes()
    try:
        try:
            return msgspec.json.decode(data, type=schema)
        except msgspec.DecodeError:
            # The json module writes two things that msgspec does not parse: `Infinity`, and lone
            # surrogates, such as those in the name of a corpus file that is not UTF-8.
            return msgspec.convert(json.loads(data), schema)
    except (msgspec.ValidationError, ValueError, RecursionError) as error:
        raise make_model_error(path.parent, path.name, error) from None


def write_json(path: Path, table: msgspec.Struct, *, sort_keys: bool = True) -> None:
    fields = msgspec.structs.asdict(table)
    path.write_text(json.dumps(fields, sort_keys=sort_keys, separators=(",", ":")))
