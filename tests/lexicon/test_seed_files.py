import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from literalize.errors import SeedError
from literalize.lexicon.loading import read_user_lexicon
from literalize.lexicon.parser import read_lexicon
from literalize.lexicon.patterns import parse_pattern

HEADER = "stir.cause: stir X (worn)\n"
SENSE = (
    HEADER + "  when X: fear @good-feeling -> cause X\n  literal X: soup\n  keep: stir ... pot\n"
)


@pytest.fixture(scope="module")
def read_seeds(tmp_path_factory, literalizer):
    path = tmp_path_factory.mktemp("seeds") / "mine.txt"

    def write_and_read(text, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        return read_user_lexicon([path], literalizer.pipeline.model.morphology)

    return write_and_read


def test_seed_phrases(read_seeds):
    seeds = read_seeds("hold back truth (V-O)\ncampaign surge (S-V)\ncling to hope (v-p)\n").seeds
    assert [seed[:3] for seed in seeds] == [
        ("hold back", "patient", "truth"), ("surge", "agent", "campaign"), ("cling", "to", "hope"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SENSE.replace("\n", " \r\n"),
        SENSE.replace("  ", "\t").rstrip(),
        SENSE.replace("fear ", "Fear,\u00a0").replace("->", "→").replace("...", "…"),
        SENSE.replace("soup", "soup  # the dish").replace("when", "When"),
    ],
)
def test_whitespace_case_and_typography_are_normalized(read_seeds, text):
    assert read_seeds(text) == read_seeds(SENSE)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("stir excitement\n", 1, "expected a seed"),
        ("when X: fear -> cause X\n", 1, "must follow"),
        (HEADER, 1, "at least one 'when'"),
        (HEADER + "when X: fear\n", 2, "needs '->'"),
        (HEADER + "when Y: fear -> cause X\n", 2, "has no Y"),
        (HEADER + "when X: @fears -> cause X\n", 2, "no class or group @fears"),
        (HEADER + "when X: fear -> cause\n", 2, "same slots"),
        (HEADER + "when X: fear -> make X worse\n", 2, "fixed words after X"),
        (HEADER + "when X: fear -> stir up X\n", 2, "keeps the metaphorical verb"),
        (HEADER + "when X: fear -> cause X\nliteral X: fear\n", 2, "both signals"),
        (HEADER + "when X: fear -> cause X\nwhen X: fear -> end X\n", 3, "already signals"),
        (HEADER + "when X: fear -> cause X\nforms: passive\n", 3, "forms takes"),
        (SENSE + HEADER + "when X: hope -> give X\n", 5, "already at"),
        (SENSE + "fan.stir: fan X (worn)\nwhen X: fear -> stir X\n", 6, "itself replaced"),
        ("stir fear (V-O)\nstir fear (V-O)\n", 2, "already at"),
        (HEADER + "when X: fear -> caused X\n", 2, "base form"),
        (HEADER + "when X: fear -> no longer have X\n", 2, "base form"),
        ("format 2\n", 1, "version 2 is newer than version 1.*upgrade literalize"),
        ("cling hope (V-P)\n", 1, "'cling hope' needs a verb, a preposition"),
        (HEADER + "when X: fear -> cause X, cause X\n", 2, "'cause X' is listed twice"),
    ],
)
def test_error_reports_file_and_line(read_seeds, text, line, message):
    with pytest.raises(SeedError, match=f"mine.txt:{line}: .*{message}"):
        read_seeds(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encoding_and_line_ends_are_detected(read_seeds, encoding, line_end):
    text = SENSE + "  example: The café’s closure stirred fear.\n"
    lexicon = read_seeds(text.replace("\n", line_end), encoding)
    assert lexicon.senses[0].examples == ("The café's closure stirred fear.",)
    assert lexicon == read_seeds(text)


def test_unreadable_file_raises_seed_error(tmp_path):
    path = tmp_path / "seeds.txt"
    with pytest.raises(SeedError, match=r"cannot read .*seeds\.txt"):
        read_lexicon([path])
    path.write_bytes(b"\x81\x8d\x90")
    with pytest.raises(SeedError, match=r"seeds\.txt.*save it as UTF-8"):
        read_lexicon([path])


@pytest.mark.parametrize(
    "text",
    ["fall sharply", "sharply reduce X", "rely on Y", "invest X in Y", "try to manage Y",
     "crack down on Y", "urge X to VERB", "sweep X under the rug", "say CLAUSE"],
)  # fmt: skip
def test_pattern_round_trips_through_str(text):
    assert str(parse_pattern(text)) == text


@given(st.lists(st.sampled_from([*SENSE.split(" "), "\n", ";", ",", "Y", "(V-P)", "@a = @a"])))
def test_random_input_parses_or_reports_file_line_and_cause(read_seeds, pieces):
    text = " ".join(pieces)
    try:
        lexicon = read_seeds(text)
    except SeedError as error:
        messages = str(error).split("\n")
    else:
        assert all(sense.rules for sense in lexicon.senses)
        return
    for message in messages:
        match = re.fullmatch(r".*mine\.txt:(\d+): \S+( +\S+){3,}", message)
        assert match, message
        assert text.split("\n")[int(match[1]) - 1].strip(), message


def test_user_lexicon_overrides_senses_and_extends_groups(read_seeds, tmp_path):
    (tmp_path / "base.txt").write_text(HEADER + "when X: hope -> give X\n@ill = flu\n")
    merged = read_lexicon([tmp_path]).merge_user_lexicon(read_seeds(SENSE + "@ill = gout\n"))
    assert [str(sense.rules[0].paraphrases[0]) for sense in merged.senses] == ["cause X"]
    assert merged.groups["@ill"].members == {"flu", "gout"}


def test_check_command(cli, tmp_path):
    (tmp_path / "a.txt").write_text(SENSE)
    assert cli("check", tmp_path).text == "1 senses of 1 verbs, 0 seeds: no errors\n"
    (tmp_path / "b.txt").write_text("\n" + SENSE)
    result = cli("check", tmp_path)
    assert result.status == 1
    assert "b.txt:2: 'stir.cause' is already at" in result.stderr
