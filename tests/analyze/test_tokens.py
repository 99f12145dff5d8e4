import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from literalize.analyze.language import has_foreign_script, has_foreign_words
from literalize.analyze.masking import OPAQUE, mask_markup
from literalize.analyze.tokens import MAX_SENTENCE_TOKENS, LineTokens

MARKUP = st.lists(st.sampled_from([*"<>{}[]%&;'\"\\/`* \t.aB1", "<b>", "http://", "&apos;", "@-@"]))


def get_forms(line):
    return LineTokens(mask_markup(line)).forms


def split_sentences(line):
    tokens = LineTokens(mask_markup(line))
    return [" ".join(tokens.forms[start:end]) for start, end in tokens.iter_sentence_ranges()]


@pytest.mark.parametrize(
    "line",
    [
        'She didn\'t kill the "well-known" deal.',
        "She didn’t kill the “well-known” deal.",
        "She didn &apos;t kill the &quot; well @-@ known &quot; deal .",
        '\ufeffSHE DIDN\'T <b>KILL</b> THE "WELL-KNOWN" <a href="x y">DEAL</a>.',
        '{\\i1}She didn\'t ki\u00adll\u00a0the<br/>"well-known" **deal**.',
    ],
)
def test_markup_and_escapes_do_not_change_tokens(line):
    assert get_forms(line) == [
        "she",
        "didn",
        "'t",
        "kill",
        "the",
        '"',
        "well-known",
        '"',
        "deal",
        ".",
    ]


@pytest.mark.parametrize(
    "placeholder",
    ["{name}", "{{ user }}", "${x}", "%1$s", "%(who)s", "https://a.org/b-c?d=e", "`kill it`",
     "<code>kill the deal</code>", "%lld", "%1$#@files@", "$USER$", "$t(kill the deal)"],
)  # fmt: skip
def test_placeholder_is_one_opaque_token(placeholder):
    assert get_forms(f"Ask {placeholder}.") == ["ask", OPAQUE, "."]


def test_comparisons_and_percentages_are_not_markup():
    assert get_forms("if 3 < 4 and 5% fell > 2") == "if 3 < 4 and 5 % fell > 2".split()


def test_protected_pattern_matches_unmasked_line():
    masked = mask_markup("<b>§kill it§</b> now", [re.compile("<b>§.*§")])
    assert LineTokens(masked).forms == [OPAQUE, "now"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("It fell. it rose!", ["it fell .", "it rose !"]),
        ("Mr. Li left the U.S. on Jan. 5.", ["mr . li left the u.s . on jan . 5 ."]),
        ('"Go." She went.', ['" go . "', "she went ."]),
        ("They killed\tthe deal", ["they killed", "the deal"]),
        ("<td>They killed</td><td>the deal</td>", ["they killed", "the deal"]),
    ],
)
def test_sentence_boundaries(line, expected):
    assert split_sentences(line) == expected


def test_long_sentence_is_split_at_token_limit():
    lengths = [len(sentence.split()) for sentence in split_sentences("word " * 1000)]
    assert (max(lengths), sum(lengths)) == (MAX_SENTENCE_TOKENS, 1000)


@given(st.one_of(st.text(), MARKUP.map("".join)))
def test_token_spans_match_masked_text(line):
    masked = mask_markup(line)
    tokens = LineTokens(masked)
    assert len(masked) == len(line)
    assert len(tokens.spans) == len(tokens.words)
    for word, (start, end) in zip(tokens.words, tokens.spans, strict=True):
        assert masked[start:end].startswith(word)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Die Kinder fallen in den See.", True),
        ("Le ministre a tackle la question.", True),
        ("今日は雨です。", True),
        ("de Blasio slams plan", False),
        ("The mayor of Los Angeles met Ursula von der Leyen in the city.", False),
        ("Stocks plunge", False),
    ],
)
def test_foreign_language_detection(line, expected):
    assert (has_foreign_script(line) or has_foreign_words(get_forms(line))) is expected
