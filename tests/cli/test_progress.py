import io
import subprocess
import sys
from contextlib import redirect_stderr

from literalize.cli.messages import log_message
from literalize.cli.progress import show_progress


class FakeTerminal(io.StringIO):
    def isatty(self):
        return True


def test_every_step_is_logged_by_default(capsys):
    with show_progress() as update:
        update("one")
        update("two")
    assert capsys.readouterr().err == "literalize: one\nliteralize: two\n"


def test_only_a_final_message_is_logged_within_the_interval(capsys):
    with show_progress(log_interval=1000) as update:
        update("one")
        update("two", is_final=True)
    assert capsys.readouterr().err == "literalize: two\n"


def test_a_terminal_shows_messages_verbatim(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    warning = " ".join(["long"] * 50)
    with redirect_stderr(FakeTerminal()) as terminal, show_progress() as update:
        update("reading [/corpus]")
        log_message(warning)
    assert "reading [/corpus]" in terminal.getvalue()
    assert f"literalize: {warning}\n" in terminal.getvalue()


def test_rich_is_not_imported_without_a_terminal():
    script = (
        "import sys, literalize.cli.main\n"
        "from literalize.cli.progress import show_progress\n"
        "with show_progress() as update: update('step')\n"
        "assert 'rich.progress' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
