from compression import gzip, zstd

import pytest
from hypothesis import given
from hypothesis import strategies as st

from literalize.errors import InputError
from literalize.io.decoding import read_text

TEXTS = ["’", "“”", "é", "“kill the deal”\r\n", "don’t\n", "café — €5…\n", "a\n" * 9000 + "‘b’"]


@pytest.fixture(scope="module")
def decode_file(tmp_path_factory):
    directory = tmp_path_factory.mktemp("decoding")

    def decode(data, name="terms.txt", **options):
        (directory / name).write_bytes(data)
        return read_text(directory / name, **options)

    return decode


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf8_is_always_utf8(decode_file, text):
    assert decode_file(text.encode()) == text


@pytest.mark.parametrize("text", ["", "Ã©", "\x1b\x07§¤¶", "# coding: cp1252\né", "+/v8-"])
def test_ambiguous_utf8_is_utf8(decode_file, text):
    assert decode_file(text.encode()) == text


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_windows_1252_is_decoded(decode_file, text):
    assert decode_file(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_selects_the_encoding_and_is_removed(decode_file, encoding):
    for text in ["", "a", "表示 😀", "§¤¶\x07", *TEXTS]:
        assert decode_file(f"\ufeff{text}".encode(encoding)) == text


@pytest.mark.parametrize(("name", "module"), [("terms.gz", gzip), ("terms.zst", zstd)])
def test_a_compressed_file_is_decoded(decode_file, name, module):
    assert decode_file(module.compress("don’t".encode("cp1252")), name) == "don’t"


@pytest.mark.parametrize(
    "data",
    [b"\x81\x8d", b"PK\x03\x04\0\0", "term".encode("utf-16-le"), "term".encode("utf-16")[:-1]],
)
def test_other_data_is_an_error_that_names_the_file(decode_file, data):
    with pytest.raises(InputError, match=r"terms\.txt is not text.*save it as UTF-8"):
        decode_file(data)


def test_invalid_bytes_can_be_escaped(decode_file):
    assert decode_file(b"caf\xe9 \xc3\xa9", escape_invalid_bytes=True) == "caf\udce9 é"
    assert decode_file("café".encode("utf-16"), escape_invalid_bytes=True) == "café"
