"""Run the filter over a stream: batches in; text, records and word links out."""

import gc
import json
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from literalize.alignment import moses
from literalize.alignment.records import InPlaceMarker, add_run_fields, serialize_record
from literalize.alignment.word_links import compute_pharaoh_links
from literalize.edits import Dropped, Rewrite, Skipped
from literalize.errors import SettingsError
from literalize.filtering.counts import RunCounts
from literalize.filtering.diagnostics import list_warnings
from literalize.formats.format import Format
from literalize.formats.passages import Passage
from literalize.formats.plain import PlainText
from literalize.io.outputs import OUTPUT_OPTION, Output, write_interleaved
from literalize.io.text import TextInput
from literalize.literalizer import Literalizer
from literalize.parallel.ordered_map import WorkerSpec, map_in_order
from literalize.settings import Settings
from literalize.version import VERSION

ALIGNMENT = "--alignment"
PHARAOH = "--pharaoh"
SUMMARY = "--summary"

# Every batch sends a worker an unloaded literalizer; the first with each key is cached.
_literalizer_cache: dict[tuple[str, Settings], Literalizer] = {}


def get_cached_literalizer(literalizer: Literalizer, fingerprint: str) -> Literalizer:
    """Return this process's loaded copy of `literalizer`, which must have `fingerprint`."""
    key = fingerprint, literalizer.settings
    if key not in _literalizer_cache:
        if literalizer.fingerprint != fingerprint:
            raise SettingsError(
                "a worker has another release, model, --seeds, --keep, --glossary, --profile or "
                "--reject file than the main process; give regular files, and do not modify them "
                "during the run"
            )
        _literalizer_cache.clear()
        _literalizer_cache[key] = literalizer
        # Repeated garbage collection passes over the lexicon would take 14% of the run time.
        gc.freeze()
    return _literalizer_cache[key]


def preload_literalizer(literalizer: Literalizer) -> None:
    # A named file may be a pipe, which only the main process may read.
    if not literalizer.settings.list_files():
        get_cached_literalizer(literalizer, literalizer.fingerprint)


class BatchResult(NamedTuple):
    text: str
    records: str
    links: str
    counts: RunCounts


@dataclass(frozen=True)
class FilterJob:
    """Filters one batch, without I/O. Its literalizer is pickled as its settings."""

    literalizer: Literalizer
    fingerprint: str
    format: Format
    writes_records: bool = False
    writes_links: bool = False
    tokenizes: bool = False

    def __post_init__(self) -> None:
        if self.tokenizes and self.writes_records:
            raise SettingsError(
                "--alignment cannot describe tokenized output; use --pharaoh with --tokenize, "
                "or tokenize in a later step"
            )
        if self.tokenizes and not isinstance(self.format, PlainText):
            raise SettingsError("--tokenize would break this --format; use it on plain text")

    def __call__(self, batch: Iterable[Passage]) -> BatchResult:
        texts, records, links, counts = [], [], [], RunCounts()
        lists_metaphors = self.literalizer.settings.detect_only
        passages = list(batch)
        pipeline = get_cached_literalizer(self.literalizer, self.fingerprint).pipeline
        results = pipeline.rewrite([*map(self.format.build_unit, passages)])
        for passage, rewrites in zip(passages, results, strict=True):
            texts.append(self._render_text(passage, rewrites))
            for segment, rewrite in zip(passage.segments, rewrites, strict=True):
                skipped = segment.skipped or rewrite.skipped
                counts.add_segment(rewrite, skipped, segment)
                if self.writes_records:
                    records.append(serialize_record(segment, rewrite, skipped, lists_metaphors))
                if self.writes_links:
                    links.append(self._render_links(rewrite) + "\n")
        return BatchResult("".join(texts), "".join(records), "".join(links), counts)

    def _render_text(self, passage: Passage, rewrites: list[Rewrite]) -> str:
        is_tokenized = self.tokenizes and rewrites and self._is_tokenized(rewrites[0])
        if is_tokenized and not passage.segments[0].skipped:
            return moses.tokenize_line(rewrites[0].text) + "\n" * passage.raw.endswith("\n")
        return self.format.apply_rewrites(passage, rewrites)

    def _is_tokenized(self, rewrite: Rewrite) -> bool:
        return self.tokenizes and rewrite.skipped not in (Skipped.TOO_LONG, Skipped.HOLDS_NUL)

    def _render_links(self, rewrite: Rewrite) -> str:
        if rewrite.skipped is Skipped.TOO_LONG:
            return ""
        return compute_pharaoh_links(
            rewrite, moses.find_token_spans if self._is_tokenized(rewrite) else None
        )


def filter_stream(
    job: FilterJob,
    source: TextInput,
    outputs: Mapping[str, Output],
    workers: WorkerSpec,
    on_progress: Callable[[RunCounts], None],
    *,
    batches: Iterator[Iterable[Passage]] | None = None,
    in_place: InPlaceMarker | None = None,
) -> RunCounts:
    """Filter `source` into `outputs`, which are keyed by option name.

    `batches` are those of `source`, for a caller that inspects them as they are read.
    """
    start_time = time.monotonic()
    total = RunCounts()
    with closing(map_in_order(job, batches or job.format.iter_batches(source), workers)) as results:
        for text, records, links, counts in results:
            if records and not total.lines:
                records = add_run_fields(records, job.fingerprint, in_place)
            # Side files first, so that a consumer of a line can already read its record.
            parts = {ALIGNMENT: records.encode(), PHARAOH: links.encode()}
            parts[OUTPUT_OPTION] = source.encode(text)
            write_interleaved([(outputs[option], data) for option, data in parts.items() if data])
            total.add(counts)
            on_progress(total)
    total.warnings = list_warnings(total, job.format, source.head)
    if SUMMARY in outputs:
        outputs[SUMMARY].write(
            serialize_summary(total, job.fingerprint, time.monotonic() - start_time)
        )
    return total


def serialize_summary(counts: RunCounts, fingerprint: str, seconds: float) -> bytes:
    summary = vars(counts) | {
        "skipped": {**dict.fromkeys(map(str, Skipped), 0), **counts.skipped},
        "dropped": {**dict.fromkeys(map(str, Dropped), 0), **counts.dropped},
        "seconds": round(seconds, 3),
        "release": VERSION,
        "fingerprint": fingerprint,
    }
    del summary["first_skipped"]
    return json.dumps(summary, indent=2).encode() + b"\n"
