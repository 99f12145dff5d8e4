"""Bugs that users have reported in similar tools, each with related cases."""

import json
import os
import subprocess
import sys

import pytest

SOURCE = "She devoured the book."
EXPECTED = "She read the book."


@pytest.mark.parametrize("separator", "\u2028\u2029\x85\x0b\x0c\x1c\x1d\x1e\r")
def test_only_a_line_feed_ends_a_line(round_trip, separator):
    result = round_trip(f"{SOURCE}{separator}Yes{separator}no\n")
    assert result.text == f"{EXPECTED}{separator}Yes{separator}no\n"
    assert len(result.records) == 1


def test_each_line_ending_is_preserved(round_trip):
    result = round_trip(f"Note\r{SOURCE}\r\nFine.\n")
    assert result.text == f"Note\r{EXPECTED}\r\nFine.\n"
    assert len(result.records) == 2


@pytest.mark.parametrize(
    ("source", "lines"), [(f"\n  \n{SOURCE}", 3), ("", 0), ("\n", 1), ("\r", 1)]
)
def test_empty_lines_and_the_last_line(round_trip, source, lines):
    result = round_trip(source)
    assert result.text == source.replace(SOURCE, EXPECTED)
    assert [record["line"] for record in result.records] == list(range(1, lines + 1))


def test_a_byte_order_mark_is_kept_and_counted(round_trip):
    result = round_trip("\ufeffDevoured the book in a day.\n" * 2)
    assert result.text == "\ufeffRead the book in a day.\n" * 2
    assert [record["edits"][0]["start"] for record in result.records] == [1, 1]


@pytest.mark.parametrize("invalid_bytes", [b"\xe9", b"\xff\xfe", b"\xf0\x9f", b"\xed\xa0\x80"])
def test_invalid_utf8_survives_and_each_byte_counts(round_trip, invalid_bytes):
    source = b"caf%s is open\nAt the caf%s she devoured the book.\n%s" % (
        invalid_bytes,
        invalid_bytes,
        invalid_bytes,
    )
    result = round_trip(source)
    assert result.stdout == source.replace(b"devoured", b"read")
    assert result.records[1]["edits"][0]["start"] == len(b"At the caf%s she " % invalid_bytes)


def test_the_locale_does_not_choose_the_encoding(spawn):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    process = spawn(env=os.environ | locale)
    output = process.communicate("Zoë devoured the book.\n".encode())
    assert output == ("Zoë read the book.\n".encode(), b"")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_line_and_its_record_are_flushed_immediately(spawn, tmp_path, jobs):
    process = spawn("--jobs", jobs, "--alignment", tmp_path / "edits.jsonl")
    for line_number in (1, 2, 3):
        process.stdin.write(f"{SOURCE}\n".encode())
        process.stdin.flush()
        assert process.stdout.readline() == f"{EXPECTED}\n".encode()
        *_, record = (tmp_path / "edits.jsonl").read_text().splitlines()
        assert json.loads(record)["line"] == line_number
    assert process.communicate() == (b"", b"")
    assert process.returncode == 0


def test_importing_changes_no_signal_handler():
    script = (
        "import signal\n"
        "handlers = lambda: [signal.getsignal(each) for each in signal.Signals]\n"
        "before = handlers()\n"
        "import literalize.cli.main\n"
        "assert handlers() == before"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "line",
    [
        "12 apples " * 5000,
        "v" + ".7" * 3000,
        "<a " * 3000,
        *(unit * 20_000 for unit in ("{", "&", "a-", "http://", '"', " ", "<!--", "[[", "%1")),
    ],
    ids=lambda line: line[:9],
)
def test_long_and_repetitive_lines_pass(round_trip, line):
    assert round_trip(f"{line}\n{SOURCE}\n").text == f"{line}\n{EXPECTED}\n"


@pytest.mark.parametrize(
    "template",
    [
        "  Jo’s son  {verb} the book\u00a0(v2.1) !\t",
        "She\u00a0{verb}\u2009the   book . ",
        "Al &apos;s aunt {verb} the well @-@ known book &#91; 2 &#93; .",
        "She didn &apos;t say &quot; hello &quot; , but she {verb} the book &amp; left .",
        "The lighthousekeeper's niece hasn't {verb} the book.",
        "They’ve {verb} the book, and we can’t.",
    ],
)
def test_spacing_escapes_and_contractions_are_untouched(round_trip, template):
    assert round_trip(template.format(verb="devoured")).text == template.format(verb="read")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("McRae DEVOURED THE BOOK", "McRae READ THE BOOK"),
        ("Tariffs Killed the Deal", "Tariffs Ended the Deal"),
        ("she devoured the book", "she read the book"),
        ("She devours books.", "She reads books."),
        ("She is devouring the book.", "She is reading the book."),
        ("They buried the plan.", "They gave up the plan."),
        ("They have buried the plan.", "They have given up the plan."),
        ("The deal was killed by tariffs.", "The deal was ended by tariffs."),
    ],
)
def test_casing_and_inflection_are_preserved(round_trip, source, expected):
    assert round_trip(source).text == expected


@pytest.mark.parametrize(
    "template",
    [
        "%1$s <b>{}</b> the deal {{killed}} https://example.org/killed-the-deal this morning.",
        'They <a title="They killed the deal">{}</a> the deal.',
        "They {} the deal, says {{{{ they killed the deal }}}} at www.example.org/killed/the/deal",
    ],
)
def test_placeholders_tags_and_urls_are_never_edited(round_trip, template):
    assert round_trip(template.format("killed")).text == template.format("ended")


def test_the_right_occurrence_is_edited(round_trip):
    source = "Skilled hunters killed a deer, and that killed the deal."
    result = round_trip(source)
    assert result.text == "Skilled hunters killed a deer, and that ended the deal."
    assert [edit["start"] for edit in result.records[0]["edits"]] == [source.rindex("killed")]


def test_other_languages_pass_with_a_warning(round_trip):
    source = "Die Kinder fallen in den See.\n今日は雨です。\n"
    result = round_trip(source)
    assert result.text == source
    assert "not English" in result.stderr
    assert round_trip(source + f"{SOURCE}\n" * 3).stderr == ""


def test_neither_the_batch_nor_the_workers_change_a_result(literalizer, round_trip):
    lines = [
        f"{index}. " + (SOURCE if index % 3 == 0 else "Prices plunged" + " and rose" * (index % 7))
        for index in range(200)
    ]
    unbatched = list(literalizer.stream(lines, batch_size=1))
    assert list(literalizer.stream(lines, batch_size=64)) == unbatched
    # The model has now run in this process, which would deadlock forked workers.
    serial, parallel = (round_trip("\n".join(lines), filter_options=["--jobs", n]) for n in (1, 2))
    assert serial == parallel
    assert serial.text.split("\n") == [rewrite.text for rewrite in unbatched]
    assert serial.text.count(EXPECTED) == 67


def test_a_short_quotation_is_not_treated_as_scare_quotes(literalizer):
    assert "plunged" not in literalizer.literalize('"Prices plunged," he said.')
    assert "plunged" in literalizer.literalize('Prices "plunged," he said.')
