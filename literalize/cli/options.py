"""Options that several commands share.

A command that is decorated with `with_literalizer` gets the model and method options, and its
parameter `literalizer` receives the `Literalizer` that they describe.
"""

import inspect
from collections.abc import Callable
from dataclasses import Field, fields
from enum import StrEnum
from functools import partial, wraps
from pathlib import Path
from typing import Any

from click import Choice, Context, IntRange, Parameter, option

from literalize.errors import SettingsError
from literalize.formats.registry import FormatName, infer_format_name, make_format
from literalize.formats.source import FormatInference, InputSource, SourceFactory
from literalize.io.compression import strip_compression_suffix
from literalize.io.encodings import normalize_encoding
from literalize.io.outputs import STANDARD_STREAM
from literalize.literalizer import Literalizer
from literalize.parallel.ordered_map import DaskCluster, WorkerSpec, check_job_count
from literalize.settings import Settings, get_option_name, is_repeatable

type Callback = Callable[..., Any]
type Decorator = Callable[[Callback], Callback]


def make_option_group(parameter: str, build: Callback, *options: Decorator) -> Decorator:
    """Return a decorator that adds `options`, and passes `build`'s result as `parameter`.

    `build` receives, in place of the command, the values that its parameters name.
    """

    def add_options(callback: Callback) -> Callback:
        @wraps(callback)
        def run_callback(**arguments: Any) -> Any:
            names = arguments.keys() & inspect.signature(build).parameters
            group_value = build(**{name: arguments.pop(name) for name in names})
            return callback(**arguments, **{parameter: group_value})

        decorated: Callback = run_callback
        for add_option in reversed(options):
            decorated = add_option(decorated)
        return decorated

    return add_options


class EnumChoice(Choice[StrEnum]):
    """Matches the members' values, where `Choice` matches their names."""

    def normalize_choice(self, choice: object, ctx: Context | None) -> str:
        return str(choice)


class BoundedInteger(IntRange):
    name = "integer"  # Otherwise the error for a non-number asks for an "integer range".


def _convert_dash_to_none(_context: Context, _option: Parameter, path: Path | None) -> Path | None:
    return None if path == STANDARD_STREAM else path


# Not `click.Path`: the library checks the file, so that the message has the cause and a hint.
file_option = partial(option, type=Path, metavar="FILE")
flag_option = partial(option, is_flag=True)
count_option = partial(option, type=BoundedInteger(min=1), metavar="N")

input_option = file_option(
    "--input", "-i", "path", callback=_convert_dash_to_none,
    help="Read this file, not stdin; .gz, .xz, .bz2 and .zst work.",
)  # fmt: skip
output_option = file_option(
    "--output", "-o", callback=_convert_dash_to_none,
    help="Write this file, not stdout. It appears only on success, and may be the input.",
)  # fmt: skip
jobs_option = option(
    "--jobs", "-j", default=1, metavar="N", help="Processes to use; -1 for one on each core."
)
summary_option = file_option("--summary", help="Write the counts as JSON; - for stdout.")
force_option = flag_option("--force", help="Overwrite files even if that would lose their content.")
tokenize_option = flag_option("--tokenize", help="Write Moses tokens, as a last step.")


def _make_setting_option(setting: Field[Any]) -> Decorator:
    name, default = get_option_name(setting), setting.default
    metavar, help = setting.metadata["metavar"], setting.metadata["help"]
    if isinstance(default, bool):
        return flag_option(name, help=help)
    if isinstance(default, StrEnum):
        return option(name, type=EnumChoice(type(default)), default=default.value, help=help)
    value_type: type = Path if metavar in ("FILE", "DIRECTORY") else str
    if is_repeatable(setting):
        return option(
            name, type=value_type, multiple=True, metavar=metavar, help=f"{help} Repeatable."
        )
    value_type = float if setting.type == float | None else value_type
    return option(name, type=value_type, metavar=metavar, help=help)


SETTING_OPTIONS = {setting.name: _make_setting_option(setting) for setting in fields(Settings)}
model_option = SETTING_OPTIONS["model"]
with_literalizer = make_option_group("literalizer", Literalizer, *SETTING_OPTIONS.values())


def _build_source_factory(
    encoding: str | None,
    format: FormatName | None,
    column: str | None,
    delimiter: str | None,
    field: str | None,
    include_translated: bool,
    max_length: int | None,
) -> SourceFactory:
    options = {
        "column": column,
        "delimiter": "\t" if delimiter in ("tab", r"\t") else delimiter,
        "field": field,
        "include_translated": include_translated or None,
        "max_length": max_length,
    }
    if encoding is not None:
        normalize_encoding(encoding)

    def make_source(
        path: Path | None, infer_name: FormatInference = infer_format_name
    ) -> InputSource:
        name = format or infer_name(path and strip_compression_suffix(path))
        return InputSource(path, encoding, make_format(name, **options))

    return make_source


with_source_factory = make_option_group(
    "make_source",
    _build_source_factory,
    option(
        "--encoding",
        metavar="NAME",
        help="The encoding of the input and the output. By default, what the file's byte order "
        "mark or declaration says, or UTF-8.",
    ),
    option(
        "--format",
        type=EnumChoice(FormatName),
        help="By default, chosen by the input's extension, or text.",
    ),
    option("--column", metavar="N|NAME", help="tsv, csv: the column, from 1 or by its header."),
    option(
        "--delimiter", metavar="CHAR", help="csv: the separator, if it is ambiguous: , ; | or tab."
    ),
    option("--field", metavar="PATH", help="jsonl: the field, such as translation.en."),
    flag_option("--include-translated", help="xliff, po: also edit units that have a translation."),
    count_option(
        "--max-length",
        type=BoundedInteger(min=0),
        help="No edit extends a line past N characters. 42 for subtitles; 0 for no limit.",
    ),
)
with_source = make_option_group(
    "source", lambda path, make_source: make_source(path), input_option, with_source_factory
)


def _build_worker_spec(jobs: int, scheduler: str | None) -> WorkerSpec:
    check_job_count(jobs)
    if scheduler is None:
        return jobs
    if jobs != 1:
        raise SettingsError("--scheduler uses all of the cluster's workers; omit --jobs")
    if not scheduler.strip():
        raise SettingsError("--scheduler is empty; give an address like tcp://HOST:8786")
    return DaskCluster(scheduler)


with_workers = make_option_group(
    "workers",
    _build_worker_spec,
    jobs_option,
    option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, as tcp://HOST:8786."),
)
