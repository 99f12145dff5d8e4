"""Choose a compression format by a file's extension."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from literalize.errors import SettingsError


class Compressor(Protocol):
    def compress(self, data: bytes, /) -> bytes: ...
    def flush(self) -> bytes: ...


class Compression(NamedTuple):
    open: Callable[[Any], io.BufferedIOBase]
    make_compressor: Callable[[], Compressor]
    error_class: type[Exception]
    """What invalid data raises, besides `EOFError` and `OSError`."""


def get_compression(path: Path | None) -> Compression | None:
    """Return the format that the extension of `path` names, or `None` for an uncompressed file."""
    try:
        return _load_compression(path.suffix.lower()) if path else None
    except ImportError as error:
        raise SettingsError(
            f"cannot open {path}: this Python was built without the module '{error.name}'; "
            "use an uncompressed file, or another build of Python"
        ) from None


def strip_compression_suffix(path: Path) -> Path:
    return path.with_suffix("") if get_compression(path) else path


def _load_compression(suffix: str) -> Compression | None:
    # The imports are deferred, because each module is optional in a build of Python.
    match suffix:
        case ".gz":
            from compression import gzip, zlib

            return Compression(gzip.open, lambda: zlib.compressobj(wbits=31), zlib.error)
        case ".xz":
            from compression import lzma

            # The default preset would take 94 MB of memory for each output.
            return Compression(lzma.open, lambda: lzma.LZMACompressor(preset=3), lzma.LZMAError)
        case ".bz2":
            from compression import bz2

            return Compression(bz2.open, bz2.BZ2Compressor, OSError)
        case ".zst":
            from compression import zstd

            # Unlike the other formats, Zstandard has no checksum by default.
            options: dict[int, int] = {zstd.CompressionParameter.checksum_flag: 1}
            return Compression(
                zstd.open, lambda: zstd.ZstdCompressor(options=options), zstd.ZstdError
            )
    return None
