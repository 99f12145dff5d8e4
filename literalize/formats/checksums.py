"""The CRC-32 by which an alignment record identifies a segment's text."""

import zlib

from literalize.segments import Segment


def compute_checksum(text: str, initial: int = 0) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogateescape"), initial)


def get_segment_checksum(segment: Segment, text: str) -> int:
    """Return the checksum of `text`, or the stored one if `segment` was too long to buffer."""
    return compute_checksum(text) if segment.checksum is None else segment.checksum
