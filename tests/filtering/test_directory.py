"""`literalize files`."""

import gzip
import json
import os
from pathlib import Path

import pytest

SOURCE_LINE = b"She devoured the book.\n"
LITERAL_LINE = b"She read the book.\n"


@pytest.fixture
def run_files(cli, literalizer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_bytes(SOURCE_LINE * 2)
    Path("b.txt.gz").write_bytes(gzip.compress(SOURCE_LINE))
    return lambda *arguments: cli(
        "files", "--seeds", *literalizer.settings.seeds, "-o", "out", *arguments
    )


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_output_equals_that_of_the_filter(run_files, run_filter, jobs):
    Path("c.srt").write_bytes(b"1\n00:00:01,000 --> 00:00:02,000\n" + SOURCE_LINE)
    side_options = "--alignment", "--pharaoh", "--summary", "summary.json"
    assert (
        run_files("a.txt", "b.txt.gz", "c.srt", "./a.txt", *side_options, "--jobs", jobs).status
        == 0
    )
    for name, compression_suffix in ("a.txt", ""), ("b.txt", ".gz"), ("c.srt", ""):
        text, edits, links = (
            name + suffix + compression_suffix for suffix in ("", ".edits.jsonl", ".links")
        )
        run_filter(
            "-i", text, "-o", f"1{text}", "--alignment", f"1{edits}", "--pharaoh", f"1{links}"
        )
        for output_name in text, edits, links:
            assert Path("out", output_name).read_bytes() == Path(f"1{output_name}").read_bytes()
    assert json.loads(Path("summary.json").read_text())["edited_lines"] == 4


@pytest.mark.parametrize(
    "change",
    [
        lambda: os.utime("a.txt", (1, 1)),
        lambda: Path("out/a.txt").unlink(),
    ],
    ids=["newer input", "lost output"],
)
def test_a_rerun_skips_only_finished_files(run_files, change):
    run_files("a.txt", "b.txt.gz")
    original_inode = Path("out/b.txt.gz").stat().st_ino
    change()
    assert "1 of 2 files were already" in run_files("a.txt", "b.txt.gz", "--summary", "sum").stderr
    assert Path("out/a.txt").read_bytes() == LITERAL_LINE * 2
    assert Path("out/b.txt.gz").stat().st_ino == original_inode
    assert json.loads(Path("sum").read_text())["lines"] == 3


@pytest.mark.parametrize("options", [["--alignment"], ["--max-length", 5], ["--protect", "x"]])
def test_changed_options_invalidate_a_checkpoint(run_files, options):
    run_files("a.txt")
    assert run_files("a.txt", *options).stderr == ""
    assert "already finished" in run_files("a.txt", *options).stderr


@pytest.mark.parametrize("checkpoint", ["", "[]", "{}", "[" * 9999])
def test_a_corrupt_checkpoint_is_ignored(run_files, checkpoint):
    run_files("a.txt")
    next(Path("out/.literalize").iterdir()).write_text(checkpoint)
    assert run_files("a.txt")[:3] == (0, b"", "")


def test_an_invalid_file_is_reported_and_the_others_are_filtered(run_files):
    Path("b.txt.gz").write_bytes(gzip.compress(SOURCE_LINE)[:-9])
    result = run_files("b.txt.gz", "missing.txt", "a.txt")
    damaged, missing, summary_line = result.stderr.splitlines()
    assert result.status == 1
    assert "b.txt.gz: it is truncated" in damaged
    assert "missing.txt" in missing
    assert "2 of 3 files failed" in summary_line
    assert sorted(os.listdir("out")) == [".literalize", "a.txt"]
    assert len(os.listdir("out/.literalize")) == 1


def test_duplicate_file_names_require_root(run_files):
    Path("news").mkdir()
    Path("news/a.txt").write_bytes(SOURCE_LINE)
    Path("list").write_bytes(b"\xef\xbb\xbfa.txt \r\n\r\nnews/a.txt\r\n")
    assert "give --root" in run_files("--list", "list").error
    assert "not inside --root" in run_files("--list", "list", "--root", "news").error
    assert run_files("--list", "list", "--root", ".").status == 0
    assert Path("out/news/a.txt").read_bytes() == LITERAL_LINE


def test_no_input_is_replaced(run_files):
    assert "both input and output" in run_files("a.txt", "-o", ".").error
    assert "also an input" in run_files("a.txt", "--summary", "a.txt").error
    Path("out").symlink_to(".")
    assert "would be replaced" in run_files("a.txt").stderr
    assert Path("a.txt").read_bytes() == SOURCE_LINE * 2


def test_an_unrelated_file_is_kept_and_the_others_are_filtered(run_files):
    Path("out").mkdir()
    Path("out/a.txt.links").write_text("Mine.\n")
    for _ in range(2):
        result = run_files("a.txt", "b.txt.gz", "--pharaoh")
        assert result.status == 1
        assert "out/a.txt.links exists" in result.stderr
        assert "--force" in result.stderr
    assert Path("out/a.txt.links").read_text() == "Mine.\n"
    assert (Path("out/a.txt").exists(), Path("out/b.txt.gz").exists()) == (False, True)


@pytest.mark.parametrize(
    "correction", [LITERAL_LINE, LITERAL_LINE + LITERAL_LINE.replace(b"read", b"took")]
)
@pytest.mark.parametrize("options", [[], ["--alignment"]])
def test_a_corrected_output_needs_force(run_files, correction, options):
    run_files("a.txt")
    Path("out/a.txt").write_bytes(correction)
    assert "out/a.txt exists" in run_files("a.txt", *options).stderr
    assert Path("out/a.txt").read_bytes() == correction
    assert run_files("a.txt", *options, "--force").status == 0
    assert Path("out/a.txt").read_bytes() == LITERAL_LINE * 2


def test_unmodified_outputs_of_any_earlier_run_are_replaced(run_files):
    for line_count, options in enumerate([["--alignment"], [], ["--alignment"]], 1):
        Path("a.txt").write_bytes(SOURCE_LINE * line_count)
        assert run_files("a.txt", *options).status == 0
        assert Path("out/a.txt").read_bytes() == LITERAL_LINE * line_count


@pytest.mark.parametrize("interrupted_name", ["a.txt.edits.jsonl", "a.txt"])
def test_a_run_interrupted_between_renames_resumes(run_files, monkeypatch, interrupted_name):
    run_files("a.txt", "--alignment")
    Path("a.txt").write_bytes(SOURCE_LINE * 3)
    rename = Path.replace

    def rename_and_exit(path, target):
        rename(path, target)
        if target.name == interrupted_name:
            raise SystemExit(137)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", rename_and_exit)
        assert run_files("a.txt", "--alignment").status == 137
    Path("a.txt").write_bytes(SOURCE_LINE * 4)
    assert run_files("a.txt", "--alignment").status == 0
    assert Path("out/a.txt").read_bytes() == LITERAL_LINE * 4


@pytest.mark.parametrize(
    ("output_age", "expected"), [(1, LITERAL_LINE * 3), (-1, LITERAL_LINE * 2)]
)
def test_a_checkpoint_without_digests_owns_older_outputs(run_files, output_age, expected):
    run_files("a.txt")
    (checkpoint,) = Path("out/.literalize").iterdir()
    fields = json.loads(checkpoint.read_text())
    del fields["digests"]
    checkpoint.write_text(json.dumps(fields))
    os.utime("out/a.txt", (0, checkpoint.stat().st_mtime - output_age))
    Path("a.txt").write_bytes(SOURCE_LINE * 3)
    run_files("a.txt")
    assert Path("out/a.txt").read_bytes() == expected


def test_the_target_of_a_linked_input_is_never_replaced(run_files):
    Path("out").mkdir()
    Path("out/a.txt").write_bytes(SOURCE_LINE)
    Path("link.txt").symlink_to("out/a.txt")
    assert "link.txt would be replaced" in run_files("a.txt", "link.txt", "--force").error
    assert Path("out/a.txt").read_bytes() == SOURCE_LINE


def test_records_are_kept_when_the_output_was_copied_over_the_input(run_files):
    run_files("a.txt", "--alignment")
    records = Path("out/a.txt.edits.jsonl").read_bytes()
    Path("a.txt").write_bytes(LITERAL_LINE * 2)
    assert "needed to restore" in run_files("a.txt", "--alignment").stderr
    assert Path("out/a.txt.edits.jsonl").read_bytes() == records


def test_the_summary_replaces_only_a_summary(run_files):
    assert "also an output" in run_files("a.txt", "--summary", "out/a.txt", "--force").error
    Path("notes").write_text("Mine.\n")
    assert "notes exists" in run_files("a.txt", "--summary", "notes").error
    assert Path("notes").read_text() == "Mine.\n"
    assert run_files("a.txt", "--summary", "notes", "--force").status == 0
    assert run_files("a.txt", "--summary", "notes").status == 0


def test_a_dash_is_stdout_for_the_summary_and_invalid_as_a_directory(run_files):
    assert json.loads(run_files("a.txt", "--summary", "-").stdout)["lines"] == 2
    assert "-o cannot be -" in run_files("a.txt", "-o", "-").error
    assert not Path("-").exists()


@pytest.mark.parametrize("arguments", ["--alignment x.jsonl", "--pharaoh x.links", "--alignment -"])
def test_a_name_after_a_flag_is_explained(run_files, arguments):
    result = run_files("a.txt", *arguments.split())
    assert result.status == 1
    assert "take no file name" in result.stderr
