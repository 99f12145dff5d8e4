"""English is edited in any letter case; code and logs are not edited."""

import pytest

from literalize.analyze.casing import to_sentence_case

CLAUSE = "she devoured the book"


@pytest.mark.parametrize("convert_case", [str.lower, str.upper])
def test_single_cased_line_is_analyzed_in_sentence_case(literalizer, convert_case):
    line = "When I left, she devoured the book. They buried the plan."
    original, converted = map(literalizer.rewrite, (line, convert_case(line)))
    assert converted.text == convert_case(original.text) != convert_case(line)
    assert [m.metaphoricity for m in converted.metaphors] == [
        m.metaphoricity for m in original.metaphors
    ]


def test_sentence_case_skips_leading_non_words():
    assert to_sentence_case(['"', "SO", "I", "WENT"]) == ['"', "So", "I", "went"]
    assert to_sentence_case(["42"]) == ["42"]


@pytest.mark.parametrize(
    "line",
    [
        f"2024-05-01 10:00:01,120 worker says {CLAUSE}",
        f"May  1 10:00:01 host cron[12]: {CLAUSE}",
        f"[   12.000345] {CLAUSE}",
        f"10:00:01.120 WARN {CLAUSE}",
        f"[INFO] {CLAUSE}",
        f'    log.warning("{CLAUSE}")',
        f'message = "{CLAUSE}"',
        f'        raise ValueError("{CLAUSE}")\r',
        f'}} else {{ puts("{CLAUSE}");',
        f'    return "{CLAUSE}"',
    ],
)
def test_code_and_logs_are_unchanged(literalizer, line):
    assert literalizer.literalize(line) == line


@pytest.mark.parametrize(
    "line",
    [
        f"2024-05-01 10:00:01\t{CLAUSE}",
        f"[10:00:01] Ann: {CLAUSE}",
        f"WARNING: {CLAUSE}.",
        f"Reader(s) said that {CLAUSE}.",
        f"    if {CLAUSE}, i shall know.",
        f"# And then {CLAUSE}",
    ],
)
def test_prose_resembling_code_is_edited(literalizer, line):
    assert literalizer.literalize(line) == line.replace("devoured", "read")
