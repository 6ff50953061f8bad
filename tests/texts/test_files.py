from pathlib import Path

import pytest

from tprlab.texts.errors import InputError
from tprlab.texts.files import read_text


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        ("é\n猫".encode(), "é\n猫"),
        (b"a\r\nb\rc\n", "a\nb\nc\n"),
        ("é\r\n".encode("utf-8-sig"), "é\n"),
        ("\ufeffé\r\n".encode("utf-16-le"), "é\n"),
        ("\ufeffé\r\n".encode("utf-16-be"), "é\n"),
    ],
)
def test_text(tmp_path, data, text):
    (tmp_path / "a.txt").write_bytes(data)
    assert read_text(tmp_path / "a.txt") == text


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", "one\r\ntwo\r\ncafé.".encode("cp1252"), r"a\.txt, line 3: .*as UTF-8"),
        ("a.txt", b"\xef\xbb\xbfa\n\xff", "line 2: .*as UTF-8"),
        ("a.txt", "a\nb".encode("utf-16") + b"x", "line 2: .*as UTF-8"),
        ("a.txt", "no mark".encode("utf-16-le"), "line 1: .*as UTF-8"),
        ("a.rtf", rb"{\rtf1 text}", r"\.rtf files .*plain text"),
        ("a.txt", b"x" * 1_001, "limit of 0.001 MB"),
    ],
)
def test_refused(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / name, limit=1_000)


def test_missing_file_and_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        read_text(tmp_path / "absent.txt")
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path)


def test_file_that_cannot_be_opened(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "a.txt").write_text("a")
    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(InputError, match=r"cannot be opened \(Permission denied\)"):
        read_text(tmp_path / "a.txt")
