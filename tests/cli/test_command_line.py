import json
import os
import pty
import sys
import tracemalloc
from compression import bz2, gzip, lzma, zstd

import click
import pytest

from literalize.cli.main import app
from literalize.formats import plain
from literalize.segments import MAX_LINE_BYTES
from literalize.version import VERSION

SOURCE = "She devoured the book.\n"
EXPECTED = "She read the book.\n"


@pytest.fixture
def input_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_text(SOURCE)
    return tmp_path / "in.txt"


def test_help_starts_with_an_example_and_version_is_printed(cli):
    assert "| literalize" in cli("--help").text.splitlines()[2]
    assert cli("--version").text == f"literalize {VERSION}\n"


@pytest.mark.parametrize(
    ("suffix", "module"), [(".gz", gzip), (".xz", lzma), (".BZ2", bz2), (".zst", zstd)]
)
def test_compressed_files_are_read_and_written(cli, run_filter, tmp_path, suffix, module):
    text, edits = tmp_path / f"text{suffix}", tmp_path / f"edits{suffix}"
    text.write_bytes(module.compress(SOURCE.encode()) * 2)
    assert run_filter("-i", text, "-o", text, "--alignment", edits).status == 0
    assert module.decompress(text.read_bytes()).decode() == EXPECTED * 2
    assert cli("restore", "-i", text, "--alignment", edits).text == SOURCE * 2


@pytest.mark.parametrize(
    ("option", "encoding", "text"),
    [
        ("utf-16", "utf-16-le", "\ufeffĊ 😀\r\n"),
        ("utf-16", "utf-16-be", "\ufeffĊ 😀\r\n"),
        ("UTF32", "utf-32-be", "\ufeff😀\n"),
        ("utf-16-be", "utf-16-be", "\u0a0a\n"),
        ("utf-8-sig", "utf-8", "\ufeffé\n"),
        ("utf-8-sig", "utf-8", "é\n"),
        ("cp1252", "cp1252", "“é” \udc81\n"),
        ("shift_jis", "shift_jis", "表示\n"),
        ("iso2022_jp", "iso2022_jp", "表示\n"),
    ],
)
def test_output_is_in_the_inputs_encoding(round_trip, option, encoding, text):
    result = round_trip((text + SOURCE).encode(encoding, "surrogateescape"), "--encoding", option)
    assert result.stdout == (text + EXPECTED).encode(encoding, "surrogateescape")


def test_lines_with_nul_pass_through_with_a_hint(round_trip):
    result = round_trip(f"{SOURCE.strip()}\0\n{SOURCE}")
    assert result.text == f"{SOURCE.strip()}\0\n{EXPECTED}"
    assert result.records[0]["skipped"] == "holds_nul"
    assert "1 line containing NUL" in result.stderr
    assert "--encoding utf-16" in result.stderr


@pytest.mark.parametrize("length", [(1 << 20) + 1, plain.MAX_BUFFERED_CHARACTERS * 5 // 4])
@pytest.mark.parametrize("ending", ["", "\n", "\n" + SOURCE])
def test_a_line_over_the_limit_passes(round_trip, length, ending):
    line = SOURCE.strip().ljust(length, "x")
    result = round_trip(SOURCE + line + ending)
    assert result.stdout == (EXPECTED + line + ending.replace(SOURCE, EXPECTED)).encode()
    assert [record["line"] for record in result.records] == [1, 2, 3][: 2 + (SOURCE in ending)]
    assert result.records[1]["skipped"] == "too_long"
    assert "1 line over 1 MiB" in result.stderr


def test_an_unterminated_line_uses_bounded_memory(run_filter, input_path):
    run_filter("-i", input_path)
    with input_path.open("wb") as file:
        file.truncate(64 << 20)
    tracemalloc.start()
    try:
        assert run_filter("-i", input_path, "-o", os.devnull).status == 0
        assert tracemalloc.get_traced_memory()[1] < 32 << 20
    finally:
        tracemalloc.stop()


def test_the_summary_and_first_record_share_the_fingerprint(round_trip, literalizer, tmp_path):
    path = tmp_path / "summary.json"
    result = round_trip(SOURCE + "Hello.\n\0\n", filter_options=["--summary", path])
    summary = json.loads(path.read_text())
    assert (summary["lines"], summary["edited_lines"], summary["edits"]) == (3, 1, 1)
    assert summary["skipped"] == {"too_long": 0, "holds_nul": 1, "not_english": 0}
    fingerprints = [record.get("fingerprint") for record in result.records]
    assert fingerprints == [summary["fingerprint"], None, None]
    assert summary["fingerprint"] == literalizer.fingerprint


def test_a_terminal_gets_a_closing_summary(spawn):
    primary, secondary = pty.openpty()
    process = spawn(stderr=secondary)
    assert process.communicate(SOURCE.encode())[0] == EXPECTED.encode()
    assert b"1 line, 1 edited, 1 metaphor" in os.read(primary, 1000)
    os.close(primary)
    os.close(secondary)


def test_the_method_options_reach_the_stages(run_filter, tmp_path):
    (tmp_path / "keep.txt").write_text("kill the deal\n")
    protected_text = (
        'They killed the deal.\nShe devoured the book.\n"They buried the plan," he said.\n'
    )
    options = ["--keep", tmp_path / "keep.txt", "--protect", "devou?red", "--keep-quotes"]
    result = run_filter(*options, stdin=protected_text + "They buried the plan.")
    assert result.text == protected_text + "They gave up the plan."


def test_replacing_a_file_keeps_its_mode_and_the_links_to_it(run_filter, input_path):
    input_path.chmod(0o600)
    os.symlink(input_path, "link.txt")
    assert run_filter("-i", "in.txt", "-o", "link.txt").status == 0
    assert (input_path.read_text(), input_path.stat().st_mode & 0o777) == (EXPECTED, 0o600)
    assert sorted(os.listdir()) == ["in.txt", "link.txt"]


def test_a_dash_is_the_standard_stream(run_filter):
    assert run_filter("-i", "-", "-o", "-", stdin=SOURCE).text == EXPECTED


def test_two_pipes_can_be_read_alternately(spawn, input_path):
    input_path.write_text("Yes.\n" * 5000)
    os.mkfifo("edits")
    process = spawn("-i", input_path, "--alignment", "edits")
    with open("edits") as records:
        assert sum(1 for _ in zip(process.stdout, records, strict=True)) == 5000
    assert process.wait() == 0


@pytest.mark.parametrize(
    "arguments",
    [
        "-i in.txt --alignment in.txt",
        "-i in.txt --pharaoh hard-link",
        "-o out --summary ./out",
        "--alignment side --pharaoh side",
        "--keep in.txt -o in.txt",
        "restore --alignment in.txt -o in.txt",
        "project in.txt in.txt -o in.txt",
    ],
)
def test_colliding_paths_are_refused(cli, input_path, arguments):
    os.link(input_path, "hard-link")
    assert "same file" in cli(*arguments.split()).error
    assert input_path.read_text() == SOURCE
    assert sorted(os.listdir()) == ["hard-link", "in.txt"]


def test_appending_to_the_input_is_refused(spawn, input_path):
    with input_path.open("ab") as stdout:
        assert b"same file" in spawn("-i", input_path, stdout=stdout).communicate()[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-i absent.txt", "cannot read absent.txt: No such file"),
        ("-i .", "Is a directory"),
        ("-o absent/out.txt", "cannot write absent/out.txt"),
        ("-o .", "Is a directory"),
        ("--seeds absent.txt", "absent.txt"),
        ("--keep absent.txt", "absent.txt"),
        ("--encoding klingon", "no encoding 'klingon'"),
        ("--encoding base64", "no encoding 'base64'"),
        ("--encoding utf-16", "check --encoding"),
        ("--threshold 2", "from 0 to 1"),
        ("--protect (", "regular expression"),
        ("--jobs 0", "give 1 or more"),
        ("--tokenize --alignment edits", "use --pharaoh"),
        ("--tokenize --format tsv", "plain text"),
        ("--column 2", "--format"),
        ("-i in.txt restore --alignment edits", "after its name"),
        ("restore --alignment absent.jsonl", "cannot read absent.jsonl"),
    ],
)
def test_an_invalid_argument_gives_a_one_line_error(cli, input_path, arguments, message):
    assert message in cli(*arguments.split(), stdin=SOURCE).error
    assert os.listdir() == ["in.txt"]


def test_a_file_given_as_a_command_suggests_the_input_option(cli, tmp_path):
    (tmp_path / "text").write_text(SOURCE)
    assert f"-i {tmp_path / 'text'}" in cli(tmp_path / "text").stderr


@pytest.mark.parametrize(("name", "hint"), [("a.XLSX", "as CSV"), ("a.tar.gz", "unpack")])
def test_a_binary_format_is_rejected(cli, tmp_path, name, hint):
    assert hint in cli("-i", tmp_path / name).error


def test_detect_only_without_alignment_gives_a_warning(run_filter):
    result = run_filter("--detect-only", stdin=SOURCE)
    assert result.text == SOURCE
    assert "give --alignment" in result.stderr


def test_a_directory_given_as_an_input_file_is_reported(cli, tmp_path):
    (tmp_path / "in").mkdir()
    assert "is a directory" in cli("files", tmp_path / "in", "-o", tmp_path / "out").stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_path_list_is_decoded(cli, input_path, encoding):
    input_path.rename("café.txt")
    input_path.write_bytes("café.txt\r\n\r\n".encode(encoding))
    assert cli("files", "--list", input_path, "-o", "out").status == 0
    assert "café.txt" in os.listdir("out")


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems require UTF-8 names")
def test_a_path_list_keeps_undecodable_bytes(cli, input_path):
    os.rename(input_path, b"caf\xe9.txt")
    input_path.write_bytes(b"caf\xe9.txt\n")
    assert cli("files", "--list", input_path, "-o", "out").status == 0
    assert b"caf\xe9.txt" in os.listdir(b"out")


def test_an_invalid_zst_side_file_is_not_overwritten(run_filter, input_path):
    input_path.rename("edits.zst")
    assert "--force" in run_filter("--alignment", "edits.zst", stdin=SOURCE).error


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("lnt", "Did you mean 'lint'?"),
        ("eval mtt", "Did you mean 'mt'?"),
        ("--method PAPER", "'PAPER' is not one of 'default', 'paper'."),
        ("--max-length x", "'x' is not a valid integer."),
        ("--max-length -1", "-1 is not in the range x>=0."),
    ],
)
def test_a_usage_error_says_what_is_accepted(cli, arguments, expected_message):
    result = cli(*arguments.split())
    assert result.status == 2
    assert expected_message in result.stderr


def test_the_warning_about_a_long_line_states_the_analyzers_limit(run_filter):
    assert f"({MAX_LINE_BYTES:,} bytes)" in run_filter(stdin="a" * (MAX_LINE_BYTES + 1)).stderr


def iter_commands(command):
    yield command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from iter_commands(command.get_command(context, name))


def test_no_two_options_of_a_command_share_a_parameter():
    """Click would silently give both options one value."""
    commands = list(iter_commands(app))
    assert len(commands) > 20
    for command in commands:
        names = [parameter.name for parameter in command.params]
        assert sorted(set(names)) == sorted(names), command.name
