"""Print the result of an experiment, and open its output files."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from click import echo

from literalize.cli.options import file_option, flag_option
from literalize.filtering.side_files import REPORT, check_side_files
from literalize.io.outputs import Output, open_named_outputs
from literalize.literalizer import Literalizer

if TYPE_CHECKING:
    from literalize.evaluation.comparison import Comparison
    from literalize.evaluation.decision import Decision

json_option = flag_option("--json", "as_json", help="Print one JSON object.")
report_option = file_option("--report", help="Write a self-contained HTML report.")

_CONTROL_ESCAPES = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))}


@contextmanager
def open_result_files(
    paths: Mapping[str, Path | None],
    inputs: Sequence[tuple[str, Path | None]],
    literalizer: Literalizer,
    force: bool,
) -> Iterator[dict[str, Output]]:
    """Open the outputs before the engine runs, so that an invalid path fails early."""
    all_inputs = [*inputs, *literalizer.settings.list_files()]
    with open_named_outputs(paths, [(name, path) for name, path in all_inputs if path]) as outputs:
        if not force:
            check_side_files(paths)
        yield outputs


def write_report(
    outputs: Mapping[str, Output], comparison: Comparison, metadata: Mapping[str, str]
) -> None:
    if REPORT in outputs:
        from literalize.evaluation.report import render_report_page

        outputs[REPORT].write(render_report_page(comparison, metadata))


def print_comparison(
    comparison: Comparison, extra_fields: dict[str, Any], as_json: bool, notes: Sequence[str] = ()
) -> None:
    if as_json:
        echo(json.dumps(comparison.to_json() | extra_fields))
        return
    echo(
        f"{comparison.line_count:,} lines, {len(comparison.edited_lines):,} edited, "
        f"{len(comparison.changed_lines):,} with another result "
        f"(fingerprint {extra_fields['fingerprint']})\n"
    )
    _print_table(comparison)
    if guard := comparison.guard:
        echo(f"\nWith the guard, {len(guard.edited_lines):,} edited\n")
        _print_table(guard)
    signatures = [f"{name}|{signature}" for name, signature in comparison.signatures.items()]
    for paragraph in filter(None, (signatures, comparison.notes, notes, comparison.conclusions)):
        # The user's text may contain terminal control sequences.
        echo("\n" + "\n".join(line.translate(_CONTROL_ESCAPES) for line in paragraph))
    if comparison.decision:
        print_decision(comparison.decision)


def print_decision(decision: Decision) -> None:
    echo(f"\n{decision.summary}\n{decision.next_step}".rstrip())


def _print_table(comparison: Comparison) -> None:
    echo(f"{'score':<17}{'lines':<7}{'without':>8}{'with':>8}{'change':>8}  {'95% interval':<18}p")
    for title, scope, (before, after, delta, low, high, p) in comparison.table_rows:
        interval = f"{low:+.2f} to {high:+.2f}"
        echo(f"{title:<17}{scope:<7}{before:8.2f}{after:8.2f}{delta:+8.2f}  {interval:<18}{p:.2g}")
