"""Decoding a corpus and splitting it into lines."""

import pytest

from literalize.errors import InputError
from literalize.segments import MAX_LINE_BYTES
from literalize.training.corpus import check_readable, read_corpus


@pytest.fixture
def read_lines(tmp_path):
    def read_bytes(data, encoding="utf-8"):
        (tmp_path / "corpus.txt").write_bytes(data)
        chunks, (source,) = read_corpus([tmp_path / "corpus.txt"], encoding)
        return [line for chunk in chunks for line in chunk.lines], source

    return read_bytes


@pytest.mark.parametrize("read_size", [1, 3, 1 << 18])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_lines_do_not_depend_on_encoding_or_read_size(read_lines, monkeypatch, encoding, read_size):
    monkeypatch.setattr("literalize.io.text.CHUNK_BYTES", read_size)
    lines, source = read_lines("café\r\none\rtwo\n\nlast\r".encode(encoding), encoding)
    assert lines == ["café", "one", "two", "", "last"]
    assert (source.lines, source.words, source.skipped_lines) == (5, 4, 0)


def test_undecodable_bytes_are_replaced(read_lines):
    assert read_lines(b"caf\xe9 au lait")[0] == ["caf\ufffd au lait"]


@pytest.mark.parametrize("length", [MAX_LINE_BYTES + 1, 3 * MAX_LINE_BYTES])
def test_overlong_line_is_skipped_once(read_lines, length):
    lines, source = read_lines(b"first\n" + b"x" * length + b"\nlast\n")
    assert lines == ["first", "last"]
    assert (source.lines, source.skipped_lines) == (3, 1)
    check_readable([source], "utf-8")


def test_mostly_unreadable_file_is_input_error(read_lines):
    _, source = read_lines(b"a\0\nb\0\nc\n")
    with pytest.raises(InputError, match=r"corpus.txt is not .* 2 of its 3 lines .*--encoding"):
        check_readable([source], "utf-8")
