"""Write a run's outputs atomically, so that a failure loses no existing data."""

import io
import os
import re
import select
import stat
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import zip_longest
from pathlib import Path

from literalize.errors import LiteralizeError, SettingsError
from literalize.io.compression import get_compression

OUTPUT_OPTION = "-o"
"""Outputs and inputs are keyed by their option names. This is the main output's key."""
INPUT_OPTION = "-i"
STANDARD_STREAM = Path("-")
FORCE_HINT = "name another file, or give --force to overwrite it"

_DESCRIPTOR_PATH = re.compile(r"/dev/(?:stdout|stderr|fd/\d+)|/proc/self/fd/\d+")
_STDOUT_PATH = re.compile(r"-|/dev/stdout|(?:/dev|/proc/self)/fd/1")


class OutputError(LiteralizeError):
    """An output cannot be opened or written."""


class ClosedPipeError(OutputError):
    """The reader of the main output has closed the pipe, as `head` does."""


class OverwriteError(OutputError):
    """Writing an output would destroy data."""


def is_stream(path: Path) -> bool:
    """Whether the path is `-`, a descriptor, a pipe or a device, and so is written directly."""
    if path == STANDARD_STREAM or _DESCRIPTOR_PATH.fullmatch(str(path)):
        return True
    return path.exists() and not path.is_file()


def is_regular_file(path: Path) -> bool:
    return path.is_file() and not is_stream(path)


def replaces_input(output: Path, source: Path | None) -> bool:
    """Whether `output` is the same file as `source`, or as standard input for `None`."""
    return is_regular_file(output) and _get_file_id(output) == _get_file_id(
        source or sys.stdin.fileno()
    )


class Output:
    """An unbuffered file, or standard output for `None`."""

    def __init__(self, path: Path | None, *, staged: bool, is_main: bool) -> None:
        self.name = str(path or "standard output")
        self._is_main = is_main
        self._pending_rename: tuple[Path, Path] | None = None
        self._needs_truncation = False
        self._created_path: Path | None = None
        compression = get_compression(path)
        self._compressor = compression.make_compressor() if compression else None
        with self._translate_errors():
            self._file = self._open(path, staged)
        self.is_pipe = stat.S_ISFIFO(os.fstat(self._file.fileno()).st_mode)

    def _open(self, path: Path | None, staged: bool) -> io.FileIO:
        if path is None:
            return io.FileIO(sys.stdout.fileno(), "w", closefd=False)
        if is_stream(path):
            return io.FileIO(path, "a")
        final_path = Path(os.path.realpath(path))
        if not staged:
            # Truncation waits for the first write, so that an earlier failure changes nothing.
            self._needs_truncation = True
            self._created_path = None if final_path.exists() else final_path
            return io.FileIO(path, "a")
        if final_path.exists():
            # A rename would bypass the file's write permission.
            io.FileIO(final_path, "a").close()
        temporary_path = final_path.with_name(f".{final_path.name[:50]}.{os.urandom(4).hex()}.part")
        file = io.FileIO(temporary_path, "x")
        self._pending_rename = temporary_path, final_path
        with suppress(OSError):
            temporary_path.chmod(stat.S_IMODE(final_path.stat().st_mode))
        return file

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if isinstance(error, BrokenPipeError) and self._is_main:
                raise ClosedPipeError(f"{self.name} was closed by its reader") from None
            raise OutputError(
                f"cannot write {self.name}: {error.strerror}; "
                "check the path, its permissions and the free space"
            ) from None

    def write(self, data: bytes) -> None:
        self._write_raw(self._compressor.compress(data) if self._compressor else data)

    def _write_raw(self, data: bytes) -> None:
        remaining = memoryview(data)
        with self._translate_errors():
            if self._needs_truncation:
                self._file.truncate(0)
                self._needs_truncation = False
            while remaining:
                byte_count = self._file.write(remaining)
                if byte_count is None:
                    select.select([], [self._file], [])
                remaining = remaining[byte_count or 0 :]

    def finish(self) -> None:
        self._write_raw(self._compressor.flush() if self._compressor else b"")
        with self._translate_errors():
            if self._pending_rename:
                os.fsync(self._file.fileno())
            self._file.close()

    def commit(self) -> None:
        if self._pending_rename:
            with self._translate_errors():
                os.replace(*self._pending_rename)

    def clean_up(self) -> None:
        with suppress(OSError):
            self._file.close()
        if self._pending_rename:
            self._pending_rename[0].unlink(missing_ok=True)
        if self._created_path and self._needs_truncation:
            self._created_path.unlink(missing_ok=True)


@contextmanager
def open_outputs(
    main_path: Path | None,
    side_files: Mapping[str, Path | None],
    inputs: Sequence[tuple[str, Path | None]],
) -> Iterator[dict[str, Output]]:
    """Open the main output and each side file that has a path, keyed by option name.

    When the main output is named, files take their final names only if the block succeeds.
    """
    paths = {option: path for option, path in side_files.items() if path}
    paths[OUTPUT_OPTION] = main_path = main_path or STANDARD_STREAM
    stdout_options = [option for option, path in paths.items() if _STDOUT_PATH.fullmatch(str(path))]
    if len(stdout_options) > 1 and STANDARD_STREAM in side_files.values():
        first_name, second_name = (
            "the text" if option == OUTPUT_OPTION else option for option in stdout_options[:2]
        )
        raise SettingsError(
            f"{first_name} and {second_name} would both go to standard output; "
            "name a file for one of them" + " (-o for the text)" * (OUTPUT_OPTION in stdout_options)
        )
    with _open_outputs(paths, inputs, staged=main_path != STANDARD_STREAM) as outputs:
        yield outputs


def open_named_outputs(
    files: Mapping[str, Path | None], inputs: Sequence[tuple[str, Path | None]]
) -> AbstractContextManager[dict[str, Output]]:
    """Open each file that has a path. The files take their final names if the block succeeds."""
    for option, path in files.items():
        if path == STANDARD_STREAM:
            raise SettingsError(f"{option} cannot be -, as stdout carries the results; name a file")
    return _open_outputs(
        {option: path for option, path in files.items() if path}, inputs, staged=True
    )


@contextmanager
def _open_outputs(
    named_paths: Mapping[str, Path], inputs: Sequence[tuple[str, Path | None]], staged: bool
) -> Iterator[dict[str, Output]]:
    paths = {
        option: None if path == STANDARD_STREAM else path for option, path in named_paths.items()
    }
    _check_collisions(paths, inputs)
    with ExitStack() as stack:
        outputs = {}
        for option, path in paths.items():
            outputs[option] = Output(path, staged=staged, is_main=option == OUTPUT_OPTION)
            stack.callback(outputs[option].clean_up)
        yield outputs
        for output in outputs.values():
            output.finish()
        # The main output is last: it may replace the input, which only the records can restore.
        for output in outputs.values():
            output.commit()


def write_interleaved(parts: Sequence[tuple[Output, bytes]]) -> None:
    """Write each output its data, alternating line by line if two or more are pipes."""
    if sum(output.is_pipe for output, _ in parts) < 2:
        for output, data in parts:
            output.write(data)
        return
    # A consumer that reads one line from each pipe would deadlock once one pipe was full.
    for lines in zip_longest(*(io.BytesIO(data) for _, data in parts), fillvalue=b""):
        for (output, _), line in zip(parts, lines, strict=True):
            output.write(line)


def _check_collisions(
    outputs: Mapping[str, Path | None], inputs: Sequence[tuple[str, Path | None]]
) -> None:
    used_files = [
        (option, _get_file_id(path or sys.stdin.fileno()), path) for option, path in inputs
    ]
    for option, path in outputs.items():
        file_id = _get_file_id(path or sys.stdout.fileno())
        may_replace_input = (
            option == OUTPUT_OPTION and path and not _DESCRIPTOR_PATH.fullmatch(str(path))
        )
        for other_option, other_file_id, other_path in used_files:
            if (
                file_id
                and file_id == other_file_id
                and not (may_replace_input and other_option == INPUT_OPTION)
            ):
                first_name = f"{other_option} {other_path}" if other_path else "standard input"
                second_name = f"{option} {path}" if path else "standard output"
                raise SettingsError(
                    f"{first_name} and {second_name} are the same file; give each its own path "
                    "(only -o may replace the input)"
                )
        used_files.append((option, file_id, path))


def _get_file_id(file: Path | int) -> object:
    """Return an ID that all links to a regular file share, or `None` for a special file."""
    try:
        file_stat = os.stat(file)
    except OSError:
        return None if isinstance(file, int) else os.path.realpath(file)
    return (file_stat.st_dev, file_stat.st_ino) if stat.S_ISREG(file_stat.st_mode) else None
