"""`literalize lint`."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from click import Context, argument, command, option, pass_context
from click.core import ParameterSource

from literalize.cli.messages import log_message
from literalize.cli.options import (
    SETTING_OPTIONS,
    EnumChoice,
    file_option,
    flag_option,
    jobs_option,
    make_option_group,
)
from literalize.errors import LiteralizeError, SettingsError
from literalize.filtering.diagnostics import format_count
from literalize.formats.registry import FormatName
from literalize.io.outputs import OUTPUT_OPTION, STANDARD_STREAM, ClosedPipeError, open_outputs
from literalize.lint.reports import OutputFormat, format_findings, iter_diff_lines
from literalize.literalizer import Literalizer
from literalize.parallel.ordered_map import check_job_count

if TYPE_CHECKING:
    from literalize.lint.discovery import FileFinder
    from literalize.lint.documents import FileResult

FINDINGS_STATUS, ERROR_STATUS = 1, 2

_with_settings = make_option_group(
    "literalizer",
    Literalizer,
    *(v for k, v in SETTING_OPTIONS.items() if k not in ("keep_quotes", "detect_only")),
)


@command()
@argument(
    "paths",
    type=Path,
    nargs=-1,
    metavar="[PATH]...",
    help="Files, directories, or - for stdin. Default: .",
)
@flag_option("--fix", help="Change the files.")
@flag_option("--diff", help="Show what --fix would change.")
@option(
    "--include-unfixable/--no-include-unfixable",
    default=None,
    help="Also list the figurative uses that have no safe paraphrase.",
)
@option(
    "--output-format",
    type=EnumChoice(OutputFormat),
    help="By default, full on a terminal and otherwise concise.",
)
@file_option("--output", "-o", help="Write the report here, not to stdout.")
@option(
    "--ignore", multiple=True, metavar="SENSE", help="Such as spark.cause or 'idiom.*'. Repeatable."
)
@option("--exclude", multiple=True, metavar="GLOB", help="Skip these files. Repeatable.")
@flag_option("--force-exclude", help="Skip excluded and unsupported files even if named.")
@file_option("--config", help="Use only this settings file.")
@flag_option("--isolated", help="Use no settings file.")
@option("--format", type=EnumChoice(FormatName), help="By default, chosen by extension.")
@option("--encoding", metavar="NAME", help="The files' encoding.")
@option("--column", metavar="N|NAME", help="tsv, csv: the column.")
@option("--field", metavar="PATH", help="jsonl: the field.")
@file_option("--stdin-filename", help="The name, and so the format and settings, of -.")
@_with_settings
@jobs_option
@pass_context
def lint_paths(
    context: Context,
    paths: Sequence[Path],
    fix: bool,
    diff: bool,
    include_unfixable: bool | None,
    output_format: OutputFormat | None,
    output: Path | None,
    ignore: Sequence[str],
    exclude: Sequence[str],
    force_exclude: bool,
    config: Path | None,
    isolated: bool,
    format: FormatName | None,
    encoding: str | None,
    column: str | None,
    field: str | None,
    stdin_filename: Path | None,
    literalizer: Literalizer,
    jobs: int,
) -> None:
    """Report figurative English in files. Exit with 1 if there is any, and 2 on an error."""
    from literalize.lint.config import ConfigFinder, FileOptions
    from literalize.lint.discovery import FileFinder

    try:
        check_job_count(jobs)
        if diff and output_format not in (None, OutputFormat.FULL, OutputFormat.CONCISE):
            raise SettingsError(f"--diff has no {output_format} form; omit one of the options")
        given_names = {
            name
            for name in SETTING_OPTIONS
            if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
        }
        configs = ConfigFinder(literalizer.settings, given_names, config, isolated)
        overrides = FileOptions(
            format=format, encoding=encoding, column=column, field=field,
            include_unfixable=include_unfixable,
            ignore=[name.strip() for names in ignore for name in names.split(",")],
        )  # fmt: skip
        finder = FileFinder(
            configs, overrides, exclude, force_exclude, stdin_filename or STANDARD_STREAM
        )
        paths = paths or [STANDARD_STREAM if stdin_filename else Path()]
        output_format = output_format or configs.find_config(Path()).options.output_format
        status = _run_linter(finder, paths, fix and not diff, diff, output_format, output, jobs)
    except ClosedPipeError:
        raise
    except LiteralizeError as error:
        log_message(str(error))
        status = ERROR_STATUS
    except Exception:
        # Python's own status for a crash is 1, which here would report findings.
        sys.excepthook(*sys.exc_info())
        status = ERROR_STATUS
    context.exit(status)


def _run_linter(
    finder: FileFinder,
    paths: Sequence[Path],
    fix: bool,
    diff: bool,
    output_format: OutputFormat | None,
    output: Path | None,
    job_count: int,
) -> int:
    from literalize.lint.runner import Linter

    files, linter = finder.find_files(paths), Linter(job_count)
    is_terminal = output is None and sys.stdout.isatty()
    has_color = is_terminal and not os.environ.get("NO_COLOR")
    inputs = [("PATH", file.source.path) for file in files] if output else []
    with open_outputs(output, {}, inputs) as outputs:
        results, fixed_count = (
            linter.fix_files(files) if fix else (linter.lint_files(files, diff), 0)
        )
        findings = [finding for result in results.values() for finding in result.findings]
        if diff:
            fixes = ((name, result.fix) for name, result in results.items() if result.fix)
            report = "".join(
                line
                for name, each in fixes
                for line in iter_diff_lines(name, *each.get_diff_texts(is_terminal), has_color)
            )
        else:
            default_format = OutputFormat.FULL if is_terminal else OutputFormat.CONCISE
            report = format_findings(findings, output_format or default_format, has_color)
        outputs[OUTPUT_OPTION].write(report.encode(errors="surrogateescape"))
    errors = [*finder.errors, *(result.error for result in results.values() if result.error)]
    for error in errors:
        log_message(error)
    if count := finder.skipped_table_count:
        log_message(f"skipped {format_count(count, 'table')}; set column or field to lint them")
    log_message(_format_summary(results, fixed_count))
    return ERROR_STATUS if errors else FINDINGS_STATUS if findings else 0


def _format_summary(results: Mapping[str, FileResult], fixed_count: int) -> str:
    findings = [finding for result in results.values() for finding in result.findings]
    fixable_count = sum(bool(finding.edits) for finding in findings)
    file_count = sum(not result.error for result in results.values())
    parts = [
        f"checked {format_count(file_count, 'file')}",
        f"fixed {format_count(fixed_count, 'finding')}" * bool(fixed_count),
        format_count(len(findings), "finding") + " left" * bool(fixed_count),
        f"{fixable_count:,} fixable with --fix" * bool(fixable_count),
    ]
    return "; ".join(filter(None, parts))
