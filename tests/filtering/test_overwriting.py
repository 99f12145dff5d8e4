"""No command overwrites data that it cannot regenerate, unless `--force` is given."""

import gzip
import json
import os
from pathlib import Path

import pytest

from literalize.filtering.side_files import PROFILE, REPORT, check_side_files
from literalize.io.outputs import OverwriteError
from literalize.io.text import CHUNK_BYTES
from literalize.realize.profiles import format_profile

SOURCE_LINE = "She devoured the book.\n"
LITERAL_LINE = "She read the book.\n"
OTHER_SOURCE_LINE = "They buried the plan.\n"
UNEDITED_LINE = "It rained.\n"
IN_PLACE = "-i a.txt -o a.txt --alignment e.jsonl"
SIDE_OPTIONS = ["--alignment", "--pharaoh", "--summary"]


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text(SOURCE_LINE)


@pytest.fixture
def run_command(cli, run_filter):
    def run(command, stdin=""):
        is_filter = command.startswith("-")
        return (run_filter if is_filter else cli)(*command.split(), stdin=stdin)

    return run


def read_directory():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.fixture
def assert_overwrite_refused(run_command):
    def check(command, name, stdin=""):
        original_files = read_directory()
        result = run_command(command, stdin)
        assert name in result.error
        assert "--force" in result.error
        assert (result.stdout, read_directory()) == (b"", original_files)

    return check


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", SOURCE_LINE.encode(), ""),
        ("a.txt", (SOURCE_LINE + LITERAL_LINE).encode("utf-16"), "--encoding utf-16"),
        ("a.txt.gz", gzip.compress(SOURCE_LINE.encode(), mtime=0), ""),
        ("a.tsv", f"1\t{SOURCE_LINE}".encode(), "--column 2"),
        ("a.srt", f"1\n00:00:01,000 --> 00:00:02,000\n{SOURCE_LINE}".encode(), ""),
        (
            "a.xlf",
            f'<xliff><unit id="1"><source>{SOURCE_LINE}</source></unit></xliff>'.encode(),
            "",
        ),
    ],
    ids=["text", "utf-16", "gzip", "tsv", "srt", "xliff"],
)
def test_a_file_filtered_in_place_stays_restorable(
    run_command, assert_overwrite_refused, name, content, options
):
    Path(name).write_bytes(content)
    command = f"-i {name} --alignment e.jsonl.gz {options}"
    assert run_command(f"{command} -o {name}").status == 0
    for _ in range(2):
        assert_overwrite_refused(f"{command} -o {name}", "e.jsonl.gz")
    expected = gzip.decompress(content) if name.endswith(".gz") else content
    assert run_command(f"restore {command}").stdout == expected


@pytest.mark.parametrize("options", ["-i lit.txt -o lit2.txt", "-i link.txt", "-o lit.txt", ""])
def test_filtering_the_output_keeps_its_records(run_command, assert_overwrite_refused, options):
    run_command("-i a.txt -o lit.txt --alignment e.jsonl")
    Path("link.txt").symlink_to("lit.txt")
    assert_overwrite_refused(f"--alignment e.jsonl {options}", "e.jsonl", stdin=LITERAL_LINE)
    assert run_command(f"--alignment e.jsonl {options} --force", stdin=LITERAL_LINE).status == 0
    assert json.loads(Path("e.jsonl").read_text())["edits"] == []


def test_an_edit_beyond_the_first_batch_is_found(run_command, assert_overwrite_refused):
    padding = "0" * (2 * CHUNK_BYTES) + "\n"
    output = run_command("--alignment e.jsonl", stdin=UNEDITED_LINE + padding + SOURCE_LINE).text
    assert_overwrite_refused("--alignment e.jsonl", "e.jsonl", stdin=output)


@pytest.mark.parametrize("options", [[], ["-o", "out", "--jobs", "2"]])
def test_piped_output_is_refused_and_piped_source_is_not(run_command, spawn, options):
    run_command("--alignment e.jsonl", stdin=SOURCE_LINE)
    original_files = read_directory()
    assert (
        b"--force"
        in spawn("--alignment", "e.jsonl", *options).communicate(LITERAL_LINE.encode())[1]
    )
    assert read_directory() == original_files
    assert (
        spawn("--alignment", "e.jsonl", *options).communicate((SOURCE_LINE * 2).encode())[1] == b""
    )
    assert len(Path("e.jsonl").read_text().splitlines()) == 2


@pytest.mark.parametrize("content", [SOURCE_LINE, OTHER_SOURCE_LINE])
def test_another_input_keeps_in_place_records_until_the_restore(
    run_command, assert_overwrite_refused, content
):
    run_command(IN_PLACE)
    Path("b.txt").write_text(content)
    assert_overwrite_refused("-i b.txt -o b.txt --alignment e.jsonl", "a.txt")
    assert_overwrite_refused("--alignment e.jsonl", "a.txt", stdin=content)
    run_command(f"restore {IN_PLACE}")
    assert run_command("-i b.txt -o b.txt --alignment e.jsonl").status == 0


def test_in_place_records_are_kept_after_the_file_or_options_change(
    run_command, assert_overwrite_refused
):
    run_command(IN_PLACE)
    assert_overwrite_refused(f"{IN_PLACE} --encoding utf-16", "e.jsonl")
    Path("a.txt").write_text(UNEDITED_LINE + LITERAL_LINE)
    assert_overwrite_refused(IN_PLACE, "e.jsonl")
    Path("a.txt").rename("b.txt")
    assert_overwrite_refused("-i b.txt --alignment e.jsonl", "e.jsonl")


@pytest.mark.parametrize(
    "content",
    [SOURCE_LINE, UNEDITED_LINE + SOURCE_LINE, OTHER_SOURCE_LINE],
    ids=["same", "updated", "replaced"],
)
def test_a_restored_or_replaced_file_can_be_filtered_in_place(run_command, content):
    run_command(IN_PLACE)
    Path("a.txt").write_text(content)
    assert run_command(IN_PLACE).status == 0
    assert run_command("restore -i a.txt --alignment e.jsonl").text == content


def test_only_in_place_records_name_their_file(run_command):
    run_command("-i a.txt -o b.txt --alignment e.jsonl")
    ordinary_record = json.loads(Path("e.jsonl").read_text())
    run_command(IN_PLACE)
    in_place_record = json.loads(Path("e.jsonl").read_text())
    assert in_place_record.pop("in_place")["path"] == "a.txt"
    assert in_place_record == ordinary_record


@pytest.mark.parametrize("options", ["", "-i a.txt -o out"])
def test_a_pipeline_reruns_over_its_own_side_files(run_command, options):
    command = f"--alignment e.jsonl --pharaoh links.gz --summary counts {options}"
    for source in [
        SOURCE_LINE + OTHER_SOURCE_LINE,
        SOURCE_LINE + OTHER_SOURCE_LINE,
        LITERAL_LINE + OTHER_SOURCE_LINE,
        UNEDITED_LINE + SOURCE_LINE,
        "\n",
        "",
        SOURCE_LINE,
    ]:
        Path("a.txt").write_text(source)
        assert run_command(command, stdin=source).status == 0
        assert len(Path("e.jsonl").read_text().splitlines()) == source.count("\n")


@pytest.mark.parametrize("name", ["side", "side.gz"])
@pytest.mark.parametrize("option", ["--alignment", "--pharaoh"])
def test_a_side_file_of_an_interrupted_run_is_replaced(run_command, option, name):
    run_command(f"{option} {name}", stdin=SOURCE_LINE)
    Path(name).write_bytes(Path(name).read_bytes()[:-6])
    assert run_command(f"{option} {name}", stdin=SOURCE_LINE).status == 0


@pytest.mark.parametrize("failure", ["--encoding utf-16", "--format xliff"])
def test_an_immediate_failure_keeps_the_side_files(run_command, failure):
    side_options = "--alignment e.jsonl --pharaoh links --summary counts"
    assert run_command(f"{side_options} {failure}", stdin=SOURCE_LINE).status == 1
    assert os.listdir() == ["a.txt"]
    run_command(side_options, stdin=SOURCE_LINE)
    original_files = read_directory()
    assert run_command(f"{side_options} {failure}", stdin=SOURCE_LINE).status == 1
    assert read_directory() == original_files


@pytest.mark.parametrize("option", SIDE_OPTIONS)
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mine", SOURCE_LINE.encode()),
        ("mine", b"\n\n1984\n"),
        ("mine", b'{"line": 1, "text": "Yes."}'),
        ("mine.gz", gzip.compress(SOURCE_LINE.encode(), mtime=0)),
        ("mine.gz", SOURCE_LINE.encode()),
    ],
    ids=["text", "number", "json", "gzip", "misnamed"],
)
def test_other_content_is_not_overwritten(
    run_command, assert_overwrite_refused, option, name, content
):
    Path(name).write_bytes(content)
    assert_overwrite_refused(f"{option} {name}", name, stdin=SOURCE_LINE)
    assert_overwrite_refused(f"{option} {name} -o out", name, stdin=SOURCE_LINE)
    assert run_command(f"{option} {name} --force", stdin=SOURCE_LINE).text == LITERAL_LINE
    assert Path(name).read_bytes() != content


def test_one_kind_of_side_file_does_not_replace_another(run_command, assert_overwrite_refused):
    run_command("--alignment e.jsonl --pharaoh links", stdin=SOURCE_LINE)
    assert_overwrite_refused("--pharaoh e.jsonl", "e.jsonl", stdin=SOURCE_LINE)
    assert_overwrite_refused("--alignment links", "links", stdin=SOURCE_LINE)


def test_empty_files_devices_and_the_text_output_are_overwritten(run_command):
    Path("empty").touch()
    assert (
        run_command(f"--alignment empty --pharaoh {os.devnull} -o a.txt", stdin=SOURCE_LINE).status
        == 0
    )
    assert Path("a.txt").read_text() == LITERAL_LINE


def test_reports_and_profiles_replace_only_their_own_kind(run_command):
    pytest.importorskip("jinja2")
    run_command("-i a.txt --alignment e.jsonl")
    run_command("review -i a.txt --alignment e.jsonl -o page")
    Path("profile").write_text(format_profile(["Tuned."], {"devour.read": 1}))
    check_side_files({REPORT: Path("page"), PROFILE: Path("profile")})
    for option in REPORT, PROFILE:
        with pytest.raises(OverwriteError, match=r"a\.txt exists"):
            check_side_files({option: Path("a.txt")})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-o a.txt", "a.txt exists and does not hold a profile"),
        ("-o profile --report a.txt", "a.txt exists and does not hold a report"),
        ("-o -", "--output cannot be -"),
        ("-o profile --report -", "--report cannot be -"),
    ],
)
def test_tune_checks_its_outputs_before_running_the_engine(run_command, options, message):
    pytest.importorskip("sacrebleu")
    assert message in run_command(f"tune --engine-command cat {options}").error
    assert read_directory() == {"a.txt": SOURCE_LINE.encode()}


@pytest.mark.parametrize(
    ("option", "expected"),
    [("--alignment", '"original": "devoured"'), ("--pharaoh", "0-0"), ("--summary", '"edits": 1')],
)
def test_a_dash_is_stdout_when_the_text_goes_elsewhere(run_command, option, expected):
    assert expected in run_command(f"{option} - -o out", stdin=SOURCE_LINE).text
    for text_option in "", "-o -", "-o /dev/stdout":
        assert (
            "standard output" in run_command(f"{option} - {text_option}", stdin=SOURCE_LINE).error
        )
    assert read_directory() == {"a.txt": SOURCE_LINE.encode(), "out": LITERAL_LINE.encode()}


def test_two_side_files_cannot_share_stdout(run_command):
    assert (
        "standard output"
        in run_command("--alignment - --pharaoh - -o out", stdin=SOURCE_LINE).error
    )


@pytest.mark.parametrize(
    ("command", "expected"), [("restore", SOURCE_LINE), ("review", "devoured")]
)
def test_a_dash_is_stdin_when_the_text_comes_from_a_file(run_command, command, expected):
    if command == "review":
        pytest.importorskip("jinja2")
    records = run_command("-i a.txt -o out --alignment -").text
    assert expected in run_command(f"{command} -i out --alignment -", stdin=records).text
    assert "standard input" in run_command(f"{command} --alignment -", stdin=records).error


def test_harvest_takes_a_dash_for_stdout(run_command):
    assert run_command("harvest a.txt -o -").status == 0
    assert os.listdir() == ["a.txt"]
