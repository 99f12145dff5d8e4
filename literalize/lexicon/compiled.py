"""The shipped lexicon in parsed and validated form, which loads ten times as fast as its text."""

import hashlib
import zlib
from pathlib import Path

import msgspec

from literalize.lexicon.parser import iter_seed_files
from literalize.lexicon.schema import Lexicon
from literalize.model.manifest import compute_file_checksum

FILE_NAME = "lexicon.msgpack"

_ENCODER = msgspec.msgpack.Encoder(order="deterministic")


def compute_lexicon_digest(directory: Path) -> str:
    return hashlib.sha256(
        "".join(map(compute_file_checksum, iter_seed_files([directory]))).encode()
    ).hexdigest()[:16]


def compute_verb_checksums(lexicon: Lexicon) -> dict[str, int]:
    """Return a checksum, for each verb, of what its edits depend on: its senses and the groups."""
    groups = {name: group.members for name, group in lexicon.groups.items()}
    group_checksum = zlib.crc32(_ENCODER.encode(groups))
    checksums: dict[str, int] = {}
    for sense in lexicon.senses:
        rules = [(rule.conditions, rule.paraphrases) for rule in sense.rules]
        data = _ENCODER.encode((sense.name, sense.frame, sense.grade, rules, sense.literal))
        data += _ENCODER.encode((sense.kept_phrases, sense.forms))
        verb = sense.frame.verb
        checksums[verb] = zlib.crc32(data, checksums.get(verb, group_checksum))
    return checksums


def encode_lexicon(lexicon: Lexicon, digest: str) -> bytes:
    return _ENCODER.encode((digest, lexicon))


def decode_lexicon(data: bytes, digest: str) -> Lexicon | None:
    """Return `None` if `data` was compiled from files with another digest."""
    stored_digest, lexicon = msgspec.msgpack.decode(data, type=tuple[str, Lexicon])
    return lexicon if stored_digest == digest else None
