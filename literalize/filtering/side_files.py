"""Refuse to overwrite a side file with unexpected content, such as the source text."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from literalize.alignment.records import parse_record
from literalize.errors import InputError
from literalize.filtering.stream import ALIGNMENT, PHARAOH, SUMMARY
from literalize.io.compression import get_compression
from literalize.io.outputs import FORCE_HINT, OverwriteError, is_regular_file

REPORT = "--report"
PROFILE = "--output"

_HEAD_BYTES = 1 << 16
_RECORD_PREFIX = re.compile(rb'\{"line": \d+, .*"edits": \[')
# The last link may be truncated, by an interrupted run or by _HEAD_BYTES.
_LINKS = re.compile(rb"\s*+(?:\d+-\d+(?:\s+|\Z))++(?:\d+-?)?")


def _is_alignment(head: bytes) -> bool:
    line, newline, _ = head.lstrip().partition(b"\n")
    with suppress(InputError):
        return bool(parse_record(line, ""))
    return not newline and bool(_RECORD_PREFIX.match(line))


def _is_pharaoh(head: bytes) -> bool:
    return bool(_LINKS.fullmatch(head))


def _is_summary(head: bytes) -> bool:
    with suppress(ValueError, AttributeError, RecursionError):
        return bool(json.loads(head).keys() >= {"lines", "edited_lines", "fingerprint"})
    return False


def _is_report(head: bytes) -> bool:
    return " · literalize</title>".encode() in head


def _is_profile(head: bytes) -> bool:
    # Deferred, because the module imports the detectors and NumPy.
    from literalize.realize.profiles import PROFILE_HEADER

    lines = head.decode("utf-8-sig", "replace").lower().splitlines()
    entries = (line.partition("#")[0].strip() for line in lines)
    return next(filter(None, entries), None) == PROFILE_HEADER


_CONTENT_CHECKS: dict[str, tuple[str, Callable[[bytes], bool]]] = {
    ALIGNMENT: ("alignment records", _is_alignment),
    PHARAOH: ("word links", _is_pharaoh),
    SUMMARY: ("a summary", _is_summary),
    REPORT: ("a report", _is_report),
    PROFILE: ("a profile", _is_profile),
}


def check_side_files(paths: Mapping[str, Path | None], hint: str = FORCE_HINT) -> None:
    """Raise `OverwriteError` for a non-empty file whose content its option did not write."""
    for option, path in paths.items():
        if option not in _CONTENT_CHECKS or not path or not is_regular_file(path):
            continue
        description, is_expected_content = _CONTENT_CHECKS[option]
        head = _read_head(path)
        if head is None or (head.strip() and not is_expected_content(head)):
            raise OverwriteError(f"{option} {path} exists and does not hold {description}; {hint}")


def _read_head(path: Path) -> bytes | None:
    """Return the start of the decompressed content, or `None` if it is unreadable."""
    compression = get_compression(path)
    data_error = compression.error_class if compression else OSError
    head = b""
    try:
        with path.open("rb") as file, compression.open(file) if compression else file as content:
            while len(head) < _HEAD_BYTES and (chunk := content.read1(_HEAD_BYTES)):
                head += chunk
    except EOFError:
        pass  # An interrupted run leaves a truncated archive.
    except OSError, data_error:
        return None
    return head
