import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from literalize.filtering.stream import FilterJob
from literalize.formats.plain import PlainText

SENTENCE = "She devoured the book."
SPLIT_PARTICLE_SENTENCE = "He brushed the claim aside."
SENTENCES = [
    SENTENCE,
    SPLIT_PARTICLE_SENTENCE,
    "Prices plunged on Monday.",
    "They buried the plan.",
    "It rained.",
]

arbitrary_bytes = st.one_of(
    st.binary(max_size=12),
    st.text(max_size=12).map(str.encode),
    st.sampled_from([b"\n", b"\r\n", b"\t", b" ", b"\0", b"<b>", b'"', b"\xef\xbb\xbf"]),
)
documents = st.lists(
    st.one_of(
        arbitrary_bytes, st.sampled_from([f" {sentence} ".encode() for sentence in SENTENCES])
    )
).map(b"".join)


def test_a_record_describes_its_edit(round_trip):
    (record,) = round_trip(f"😀 {SENTENCE}\r\n").records
    assert record["checksum"] == format(zlib.crc32("😀 She read the book.\r".encode()), "08x")
    assert record["version"] == 1
    expected = {"start": 6, "end": 14, "out_start": 6, "out_end": 10, "group": 0}
    expected |= {"original": "devoured", "replacement": "read", "verb": "devour"}
    expected |= {"sense": "devour.read", "grade": "vivid", "argument": "book", "role": "patient"}
    (edit,) = record["edits"]
    assert edit.items() >= expected.items()
    assert 0 < edit["score"] <= 1
    assert "in_quotation" not in edit


def test_the_parts_of_a_rewrite_share_a_group(round_trip):
    edits = round_trip(f"{SPLIT_PARTICLE_SENTENCE} {SENTENCE}").records[0]["edits"]
    parts = [(edit["group"], edit["original"], edit["replacement"]) for edit in edits]
    assert parts == [(0, "brushed", "dismissed"), (0, " aside", ""), (1, "devoured", "read")]


def test_detect_only_lists_metaphors_and_edits_nothing(round_trip):
    result = round_trip(f"{SENTENCE}\n\n", filter_options=["--detect-only"])
    assert result.text == f"{SENTENCE}\n\n"
    first, second = result.records
    assert [(m["start"], m["end"], m["verb"]) for m in first["metaphors"]] == [(4, 12, "devour")]
    assert first["edits"] == second["metaphors"] == []


@given(documents)
def test_records_replay_and_restore(round_trip, data):
    result = round_trip(data)
    lines = data.decode(errors="surrogateescape").split("\n")
    assert len(result.records) == len(lines) - (not lines[-1])
    for index, record in enumerate(result.records):
        for edit in reversed(record["edits"]):
            line = lines[index]
            assert line[edit["start"] : edit["end"]] == edit["original"]
            lines[index] = line[: edit["start"]] + edit["replacement"] + line[edit["end"] :]
    assert "\n".join(lines) == result.text


@given(documents, st.integers(1, 40))
def test_output_is_independent_of_chunk_size(literalizer, data, size):
    text = data.decode(errors="surrogateescape")
    job = FilterJob(literalizer, literalizer.fingerprint, PlainText(), True, True)

    def filter_chunks(chunks):
        results = [job(batch)[:3] for batch in job.format.iter_batches(chunks)]
        return ["".join(parts) for parts in zip(*results, strict=True)]

    assert filter_chunks(
        text[offset : offset + size] for offset in range(0, len(text), size)
    ) == filter_chunks([text])


@pytest.mark.parametrize(
    ("corrupt_text", "corrupt_records", "message"),
    [
        (lambda text: text.replace("book", "bock"), str, "line 1: the text does not match"),
        (lambda text: text.replace("rained", "snowed"), str, "line 2: the text does not match"),
        (lambda text: text + "More.\n", str, "no record for line 3"),
        (lambda text: text.splitlines()[0], str, "ends before line 2"),
        (str, lambda records: records[:-9], "line 2: invalid alignment record"),
        (str, lambda records: records.replace('"read"', '"reed"'), "does not match"),
        (str, lambda records: records.replace("devoured", "inhaling"), "does not match"),
        (str, lambda records: records.replace('"devoured"', '"ate"'), "edits[0] are inconsistent"),
        (str, lambda records: records.replace('"version": 1', '"version": 2'), "upgrade"),
        (str, lambda records: records.replace('"out_end"', '"x"'), "field `out_end`"),
        (str, lambda records: records.replace('"line": 2', '"line": "2"'), "`$.line`"),
        (str, lambda records: "[" * 100_000, "line 1: invalid alignment record"),
    ],
)
def test_restore_rejects_mismatched_or_invalid_records(
    cli, run_filter, tmp_path, corrupt_text, corrupt_records, message
):
    edits = tmp_path / "edits.jsonl"
    text = run_filter("--alignment", edits, stdin=f"{SENTENCE}\nIt rained.\n").text
    edits.write_text(corrupt_records(edits.read_text()))
    result = cli("restore", "--alignment", edits, "-o", tmp_path / "out", stdin=corrupt_text(text))
    assert message in result.error
    assert list(tmp_path.iterdir()) == [edits]


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@given(st.data())
def test_no_corrupt_record_crashes_restore(cli, round_trip, tmp_path, data):
    result = round_trip(SENTENCE)
    (record,) = result.records
    fields = data.draw(st.sampled_from([record, record["edits"][0]]))
    fields[data.draw(st.sampled_from(sorted(fields)))] = data.draw(json_values)
    (tmp_path / "edits").write_text(json.dumps(record))
    restored = cli("restore", "--alignment", tmp_path / "edits", stdin=result.stdout)
    assert restored.text == SENTENCE or restored.error
