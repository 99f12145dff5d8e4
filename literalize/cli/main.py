"""The entry point: registers the commands, and maps errors and signals to exit statuses."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType

from click import group

from literalize.cli.filter import filter_text
from literalize.cli.lazy_group import LazyGroup
from literalize.cli.messages import log_message
from literalize.cli.standard_streams import guard_standard_streams
from literalize.errors import LiteralizeError
from literalize.io.outputs import ClosedPipeError
from literalize.parallel.gc_threshold import raise_gc_threshold

app = group(
    cls=LazyGroup,
    subcommands={
        "files": "files:filter_files",
        "translate": "translate:translate_text",
        "lint": "lint:lint_paths",
        "restore": "restore:restore_text",
        "review": "review:review_edits",
        "project": "project:project_links",
        "explain": "explain:explain_sentence",
        "check": "check:check_seed_files",
        "train": "train:train_model",
        "tune": "tune:tune_profile",
        "harvest": "harvest:harvest_metaphors",
        "inspect": "inspect:inspect_word",
        "eval": "evaluate:select_evaluation",
    },
    invoke_without_command=True,
    subcommand_metavar="[COMMAND [ARGS]...]",
    context_settings={
        "help_option_names": ["--help", "-h"],
        "max_content_width": 100,
        "show_default": True,
    },
)(filter_text)

_CLOSED_PIPE_STATUS = 141
"""What a shell reports for a program that SIGPIPE ended."""


def main(arguments: Sequence[str] | None = None) -> None:
    if sys.platform == "win32":
        log_message("native Windows is not supported; use Linux or macOS, or run it under WSL")
        sys.exit(1)
    raise_gc_threshold()
    with guard_standard_streams():
        try:
            with _exit_on_signals():
                app(arguments, prog_name="literalize")
        except ClosedPipeError:
            sys.exit(_CLOSED_PIPE_STATUS)
        except LiteralizeError as error:
            log_message(str(error))
            sys.exit(1)
        except MemoryError:
            log_message("out of memory; raise the memory limit, or run again with fewer --jobs")
            sys.exit(1)


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """Raise `SystemExit` on a signal, so that workers stop and unfinished files are removed."""

    def handle_signal(signal_number: int, _: FrameType | None) -> None:
        for stop_signal in previous_handlers:
            signal.signal(stop_signal, signal.SIG_IGN)
        sys.exit(128 + signal_number)

    # A signal that is ignored already, as under nohup, stays ignored.
    stop_signals = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
    handlers = {stop_signal: signal.getsignal(stop_signal) for stop_signal in stop_signals}
    previous_handlers = {
        stop_signal: handler
        for stop_signal, handler in handlers.items()
        if handler is not signal.SIG_IGN
    }
    for stop_signal in previous_handlers:
        signal.signal(stop_signal, handle_signal)
    try:
        yield
    finally:
        for stop_signal, handler in previous_handlers.items():
            signal.signal(stop_signal, handler)
