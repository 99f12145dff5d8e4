import pytest
from sacremoses import MosesTokenizer


@pytest.fixture
def run_with_links(run_filter, tmp_path):
    def run(text, *options):
        result = run_filter("--pharaoh", tmp_path / "links", *options, stdin=text)
        return result.text, (tmp_path / "links").read_text()

    return run


@pytest.mark.parametrize(
    ("line", "links"),
    [
        ("She devoured the book.", "0-0 1-1 2-2 3-3"),
        ("They buried the plan.", "0-0 1-1 1-2 2-3 3-4"),
        ("He brushed aside the claim.", "0-0 1-1 2-1 3-2 4-3"),
        ("He brushed the claim aside today.", "0-0 1-1 2-2 3-3 4-1 5-4"),
        ("He brushed the claim aside.", "0-0 1-1 2-2 3-3 4-1 4-3"),
        (" It\u00a0rained \t today.\r", "0-0 1-1"),
        ("", ""),
    ],
)
def test_links_count_words_between_spaces(run_with_links, line, links):
    assert run_with_links(line + "\n")[1] == links + "\n"


def test_with_tokenize_both_sides_count_in_moses_tokens(run_with_links):
    assert run_with_links("Jo's son buried the plan & left.\n\nYes, no.", "--tokenize") == (
        "Jo &apos;s son gave up the plan &amp; left .\n\nYes , no .",
        "0-0 1-1 2-2 3-3 3-4 4-5 5-6 6-7 7-8 8-9\n\n0-0 1-1 2-2 3-3\n",
    )


@pytest.mark.parametrize(
    "prefix", ["Wait... [a|b] ", "Mr. O'Neil,\x01 5,000 ", "caf\udce9\u2028", "\ufeff“Oh” -- "]
)
def test_tokens_are_those_of_sacremoses(run_with_links, prefix):
    text, links = run_with_links(f"{prefix}. She devoured the book.\r\n", "--tokenize")
    tokens = MosesTokenizer("en").tokenize(f"{prefix}. She read the book.")
    assert text == " ".join(tokens) + "\n"
    assert links.split() == [f"{index}-{index}" for index in range(len(tokens))]


def test_a_skipped_line_is_not_tokenized(run_with_links):
    assert run_with_links("a,\0b\n", "--tokenize") == ("a,\0b\n", "0-0\n")


@pytest.fixture
def run_project(cli, tmp_path):
    def run(filter_links, translation_links):
        (tmp_path / "filter.links").write_text(filter_links, "utf-8")
        (tmp_path / "translation.links").write_text(translation_links, "utf-8")
        return cli("project", tmp_path / "filter.links", tmp_path / "translation.links")

    return run


def test_project_traces_target_words_to_the_original(run_project):
    result = run_project("0-0 1-1 1-2 2-3\n\n0-0 1-0\n", "\ufeff0-0 1-1 2-3 3-2\r\n\r\n0-0 0-1")
    assert result.text == "0-0 1-1 1-3 2-2\n\n0-0 0-1 1-0 1-1\n"


@pytest.mark.parametrize(
    ("translation_links", "message"),
    [
        ("", "ends after line 0"),
        ("0-0\n0-0\n", "ends after line 1"),
        ("0-0 5-1\n", "line 1: a link starts at word 5"),
        ("Hallo ||| 0-0\n", "line 1: 'Hallo' is not a word link"),
    ],
)
def test_project_rejects_links_of_another_text(run_project, translation_links, message):
    assert message in run_project("0-0 1-1\n", translation_links).error
