"""Read files, compressed or not, and raise `InputError` for every failure."""

import io
import select
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from literalize.errors import InputError
from literalize.io.compression import get_compression


class RawInput(io.RawIOBase):
    """A file, or standard input for `None`. A read from a pipe returns the available bytes.

    It takes no lock, so it can be closed while another thread is blocked in a read.
    """

    _file: io.FileIO | None = None

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.name = str(path or "standard input")
        self._compression = get_compression(path)
        self._errors = (
            EOFError,
            OSError,
            self._compression.error_class if self._compression else OSError,
        )
        try:
            self._file = io.FileIO(path) if path else io.FileIO(sys.stdin.fileno(), closefd=False)
        except OSError as error:
            raise InputError(f"cannot read {self.name}: {error.strerror}; check the path") from None
        self._reader = self._compression.open(self._file) if self._compression else self._file

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._reader.fileno()

    def grow_pipe_buffer(self, size: int) -> None:
        """Raise a pipe's capacity to `size` bytes. Linux's 64 KiB give small, slow batches."""
        if sys.platform == "linux":
            import fcntl

            with suppress(OSError):
                if fcntl.fcntl(self, fcntl.F_GETPIPE_SZ) < size:
                    fcntl.fcntl(self, fcntl.F_SETPIPE_SZ, size)

    def readinto(self, buffer: Any) -> int:
        try:
            # A parent process may have left our end of its pipe non-blocking.
            while (byte_count := self._reader.readinto(buffer)) is None:
                select.select([self], [], [])
            # The gzip module accepts an empty file as valid.
            if not byte_count and self._compression and self._is_empty():
                raise EOFError("the file is empty")
        except self._errors as error:
            # The decompressors' own OSErrors have no errno.
            if isinstance(error, OSError) and error.errno:
                raise InputError(
                    f"cannot read {self.name}: {error.strerror}; check the path or redirection"
                ) from None
            raise InputError(
                f"cannot read {self.name}: it is truncated, damaged or not in the format of its "
                f"extension ({error}); copy or compress it again"
            ) from None
        return byte_count

    def _is_empty(self) -> bool:
        return self._file is not None and self._file.seekable() and self._file.tell() == 0

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
        super().close()


def open_input(path: Path) -> BinaryIO:
    """Open a plain, `.gz`, `.xz`, `.bz2` or `.zst` file for reading."""
    return io.BufferedReader(RawInput(path), 1 << 16)
