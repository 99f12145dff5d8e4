"""Filter one input into named outputs, with the checks that protect existing files."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from literalize.filtering.counts import RunCounts
from literalize.filtering.side_files import check_side_files
from literalize.filtering.stream import (
    ALIGNMENT,
    PHARAOH,
    FilterJob,
    filter_stream,
    preload_literalizer,
)
from literalize.formats.source import InputSource
from literalize.io.outputs import INPUT_OPTION, open_outputs, replaces_input
from literalize.literalizer import Literalizer
from literalize.parallel.ordered_map import WorkerSpec, start_workers

type ProgressTracker = Callable[[str], AbstractContextManager[Callable[[RunCounts], None]]]
"""Takes the fingerprint once the model has loaded, and yields a callback for the running counts."""


def filter_input(
    literalizer: Literalizer,
    source: InputSource,
    output: Path | None,
    side_files: Mapping[str, Path | None],
    *,
    tokenize: bool,
    force: bool,
    workers: WorkerSpec,
    track_progress: ProgressTracker,
) -> RunCounts:
    """Filter `source` into `output` (stdout for `None`). `side_files` is keyed by option name."""
    inputs = [(INPUT_OPTION, source.path), *literalizer.settings.list_files()]
    alignment, pharaoh = side_files.get(ALIGNMENT), side_files.get(PHARAOH)
    with source.open() as text, start_workers(workers, preload_literalizer, literalizer) as workers:
        fingerprint = literalizer.fingerprint
        job = FilterJob(
            literalizer, fingerprint, source.format, bool(alignment), bool(pharaoh), tokenize
        )
        with (
            track_progress(fingerprint) as on_progress,
            open_outputs(output, side_files, inputs) as outputs,
        ):
            batches = in_place = None
            if not force:
                check_side_files(side_files)
            if alignment:
                # Deferred, because it imports the record readers and other formats' modules.
                from literalize.filtering.record_guard import RecordGuard, describe_in_place_run

                if not force:
                    batches = RecordGuard(alignment).check_input(source, text, staged=bool(output))
                if output and replaces_input(output, source.path):
                    in_place = describe_in_place_run(source, output, alignment)
            return filter_stream(
                job, text, outputs, workers, on_progress, batches=batches, in_place=in_place
            )
