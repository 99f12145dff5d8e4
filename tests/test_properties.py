"""Property-based tests on real sentences with random casing, separators and noise."""

import multiprocessing
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from literalize.alignment import moses

VIVID_PATH = Path(__file__).parents[1] / "labeled_data" / "sentences" / "vivid-dev.txt"
EDITED_SENTENCES = [
    "She devoured the book.",
    "He brushed the claim aside.",
    "Prices plunged on Monday.",
]

sentences = st.sampled_from(EDITED_SENTENCES) | st.sampled_from(
    VIVID_PATH.read_text("utf-8").splitlines()
)
text_transforms = st.sampled_from([str, str, str.lower, str.upper, str.title, moses.tokenize_line])
separators = st.sampled_from(
    ["  ", "\t", "\xa0", "\r", "\u2028", " <b>", "</b> ", " {0} ", "\u200b ", "\xad", "@@ ", ' "']
)
noise = st.one_of(
    st.text(st.characters(exclude_characters="\n", exclude_categories=["Cs"]), max_size=8),
    st.sampled_from(["\udcff", "\ufeff", "<p>", "“", "”", "İß", "&apos;", "- ", "http://a.b/c "]),
)


@st.composite
def lines(draw):
    words = re.split("( )", draw(text_transforms)(" ".join(draw(st.lists(sentences, max_size=3)))))
    for _ in range(draw(st.integers(0, 3)) if len(words) > 1 else 0):
        words[2 * draw(st.integers(0, len(words) // 2 - 1)) + 1] = draw(separators)
    return draw(noise) + "".join(words) + draw(noise)


@given(st.lists(lines(), min_size=1, max_size=5))
def test_only_words_change_and_restore_is_byte_exact(round_trip, source):
    result = round_trip("".join(line + "\n" for line in source))
    output = result.text.split("\n")[:-1]
    for line, edited, record in zip(source, output, result.records, strict=True):
        for edit in reversed(record["edits"]):
            assert re.fullmatch(r"[\w' -]+", edit["original"] + edit["replacement"])
            line = line[: edit["start"]] + edit["replacement"] + line[edit["end"] :]
        assert line == edited


@given(st.lists(lines(), max_size=6), st.integers(1, 6))
def test_a_line_does_not_depend_on_its_neighbors(literalizer, source, batch_size):
    batched_rewrites = list(literalizer.stream(source, batch_size=batch_size))
    assert batched_rewrites == list(literalizer.stream(reversed(source)))[::-1]


@given(st.sampled_from(EDITED_SENTENCES), lines(), lines())
def test_a_sentence_keeps_its_edit_among_other_cells(literalizer, sentence, before, after):
    # Brackets could open markup around the sentence, and a tab does not end a statement.
    before, after = (re.sub(r"[<`{\[(=\0]", "", cell) for cell in (before, after))
    rewrite = literalizer.rewrite(f"{before}\t{sentence}\t{after}")
    assert rewrite.skipped or f"\t{literalizer.literalize(sentence)}\t" in rewrite.text


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_loaded_literalizer_works_in_parent_and_forked_child(literalizer):
    expected = list(literalizer.stream(EDITED_SENTENCES))
    context = multiprocessing.get_context("fork")
    parent_connection, child_connection = context.Pipe()
    child = context.Process(
        target=lambda: child_connection.send(list(literalizer.stream(EDITED_SENTENCES)))
    )
    child.start()
    child_connection.close()
    assert list(literalizer.stream(EDITED_SENTENCES)) == parent_connection.recv() == expected
    assert all(rewrite.edits for rewrite in expected)
    child.join()
    assert child.exitcode == 0
