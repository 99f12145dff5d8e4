import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from literalize import LiteralizeError, Literalizer

SOURCE = "She devoured the book."


def test_offsets_and_groups_are_relative_to_the_whole_text(literalizer):
    source = f"{SOURCE}\r\n\nPrices plunged.\n"
    rewrite = literalizer.rewrite(source)
    assert rewrite.text == "She read the book.\r\n\nPrices fell sharply.\n"
    assert [edit.group for edit in rewrite.edits] == [0, 1]
    for edit in rewrite.edits:
        assert source[edit.start : edit.end] == source[slice(*edit.metaphor[:2])] == edit.original
        assert rewrite.text[edit.out_start : edit.out_end] == edit.replacement


def test_stream_reads_only_a_batch_ahead(literalizer):
    numbers = count()
    rewrites = literalizer.stream((SOURCE for _ in numbers), batch_size=8)
    assert [rewrite.text for rewrite in islice(rewrites, 3)] == ["She read the book."] * 3
    assert next(numbers) == 8


def test_stream_rejects_a_string(literalizer):
    with pytest.raises(TypeError, match="use rewrite"):
        literalizer.stream(SOURCE)


def test_a_literalizer_pickles_as_its_settings(literalizer):
    pickled = pickle.dumps(literalizer)
    assert len(pickled) < 1000
    assert pickle.loads(pickled).rewrite(SOURCE) == literalizer.rewrite(SOURCE)


def test_a_literalizer_is_thread_safe(literalizer):
    lines = [f"In week {n} she devoured the book, and the ruling sparked fury." for n in range(60)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(literalizer.rewrite, lines)) == list(literalizer.stream(lines))


def test_the_fingerprint_depends_on_contents_and_settings_but_not_file_names(tmp_path):
    for name, noun in ("a", "fear"), ("b", "fear"), ("c", "hope"):
        (tmp_path / name).write_text(f"stir {noun} (V-O)\n")
    a, b, c, quoted = (
        Literalizer(method="paper", seeds=tmp_path / name, keep_quotes=keep).fingerprint
        for name, keep in (("a", False), ("b", False), ("c", False), ("a", True))
    )
    assert a == b
    assert len({a, c, quoted}) == 3


@pytest.mark.parametrize(
    ("options", "expected_message"),
    [
        ({"method": "best"}, "default or paper"),
        ({"threshold": 90}, "from 0 to 1"),
        ({"protect": "("}, "regular expression"),
        ({"model": "nowhere"}, "no model at nowhere"),
        ({"keep": "nowhere.txt"}, "cannot read nowhere.txt"),
    ],
)
def test_invalid_settings_raise_an_error_with_a_hint(options, expected_message):
    with pytest.raises(LiteralizeError, match=expected_message):
        Literalizer(**options).rewrite(SOURCE)


def test_filtering_imports_nothing_from_an_extra():
    script = "import sys, literalize; literalize.Literalizer().rewrite('It sparked a row.'); "
    output = subprocess.check_output([sys.executable, "-c", script + "print(*sys.modules)"])
    loaded = set(output.decode().split())
    assert "onnxruntime" in loaded
    assert not loaded & {"torch", "spacy", "scipy", "sklearn", "nltk", "literalize.training"}


def test_explain_shows_each_verbs_evidence_and_outcome(cli):
    report = cli("explain", "The ruling sparked protests, and she ate the bread.").text
    sparked, ate = report.split("\n\n")[1:]
    for fact in ("patient: protests", "SPS", "spark.", "paraphrases", "edited       to"):
        assert fact in sparked
    assert "not edited   no sense" in ate or "not edited   its arguments" in ate
