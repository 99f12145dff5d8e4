"""Give every command the same behavior when a standard stream is full or closed."""

import io
import os
import select
import sys
from collections.abc import Buffer, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import TextIO

from literalize.io.outputs import ClosedPipeError, OutputError


class _BlockingFile(io.FileIO):
    def write_all(self, data: Buffer) -> None:
        remaining = memoryview(data)
        while remaining:
            # A parent process may have left the descriptor non-blocking.
            if (byte_count := super().write(remaining)) is None:
                select.select([], [self], [])
            remaining = remaining[byte_count or 0 :]


class _StdoutFile(_BlockingFile):
    def write(self, data: Buffer, /) -> int:
        try:
            self.write_all(data)
        except BrokenPipeError:
            raise ClosedPipeError("standard output was closed by its reader") from None
        except OSError as error:
            raise OutputError(
                f"cannot write standard output: {error.strerror}; "
                "check its redirection and the free space"
            ) from None
        return memoryview(data).nbytes


class _StderrFile(_BlockingFile):
    def write(self, data: Buffer, /) -> int:
        # A lost diagnostic must not end the run or change its exit status.
        with suppress(OSError):
            self.write_all(data)
        return memoryview(data).nbytes


@contextmanager
def guard_standard_streams() -> Iterator[None]:
    """Raise `OutputError` for a failed write to stdout, and ignore a failed write to stderr."""
    _reserve_closed_descriptors()
    with (
        redirect_stdout(_wrap_stream(sys.stdout, _StdoutFile)),
        redirect_stderr(_wrap_stream(sys.stderr, _StderrFile)),
    ):
        yield


def _reserve_closed_descriptors() -> None:
    """Keep an output file from taking descriptor 0, 1 or 2, where it would receive stray writes.

    stdin and stdout are opened in the wrong direction, so that using them still fails with EBADF.
    """
    for name, flags, mode in (
        ("stdin", os.O_WRONLY, "r"),
        ("stdout", os.O_RDONLY, "w"),
        ("stderr", os.O_WRONLY, "w"),
    ):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, flags)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8", closefd=False))


def _wrap_stream(stream: TextIO, file_class: type[_BlockingFile]) -> TextIO:
    """Return an unbuffered stream, so that no failed write is retried when Python exits."""
    try:
        file = file_class(stream.fileno(), "w", closefd=False)
    except io.UnsupportedOperation:
        return stream  # An in-memory stream cannot fail.
    errors = "backslashreplace" if stream.errors == "strict" else stream.errors
    return io.TextIOWrapper(file, stream.encoding, errors, write_through=True)
