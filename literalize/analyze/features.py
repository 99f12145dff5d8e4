"""Convert words to indices into the analyzer network's embedding tables."""

import re
import struct
import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from literalize.analyze.tokens import normalize_word
from literalize.model.network import FEATURE_COUNT, UNKNOWN_FORM_ROW

HASH_BUCKET_COUNT = 8000

_DIGIT = re.compile(r"\d")
_FEATURE_STRUCT = struct.Struct(f"{FEATURE_COUNT}i")


def to_vocabulary_form(word: str) -> str:
    form = normalize_word(word)
    return form if form.isalpha() else _DIGIT.sub("0", form)


def _get_word_shape(word: str, form: str) -> str:
    if not word[0].isalnum():
        return "symbol"
    case = "upper" if word.isupper() else "title" if word[0].isupper() else "lower"
    return f"{case} {'-' in form} {'.' in form} {'0' in form} {min(len(form), 3)}"


def _hash_part(part: str) -> int:
    return zlib.crc32(part.encode("utf-8", "replace")) % HASH_BUCKET_COUNT


class Featurizer:
    def __init__(self, form_rows: Mapping[str, int]) -> None:
        self._rows = form_rows
        self._pack_features_cached = lru_cache(maxsize=1 << 14)(self._pack_features)

    def _pack_features(self, word: str) -> bytes:
        form = to_vocabulary_form(word)
        # An unknown compound behaves much like its last part.
        row = self._rows.get(form) or self._rows.get(form.rpartition("-")[2], UNKNOWN_FORM_ROW)
        return _FEATURE_STRUCT.pack(
            row,
            _hash_part(_get_word_shape(word, form)),
            _hash_part(f"{form[:3]}<"),
            _hash_part(f">{form[-2:]}"),
            _hash_part(f">>{form[-4:]}"),
        )

    def __call__(self, words: Iterable[str]) -> NDArray[np.int32]:
        """Return a row of `FEATURE_COUNT` indices for each word."""
        packed = b"".join(map(self._pack_features_cached, words))
        return np.frombuffer(packed, dtype=np.int32).reshape(-1, FEATURE_COUNT)
