"""Opening a user's file: its size limit, its encoding, and what to say when either is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import webencodings

from .errors import located

MEGABYTE = 1_000_000
SIZE_LIMIT = 100 * MEGABYTE
LINE_LIMIT = 1_000_000
CELL_LIMIT = 5_000_000
CHARACTER_LIMIT = 100_000_000
"""Workbooks and XML can state a text once and use it any number of times."""

OTHER_WORKBOOKS = (".numbers", ".ods", ".xls", ".xlsb")

_REMEDIES = {
    suffix: remedy
    for suffixes, remedy in (
        (
            ".doc .docx .odt .pages .pdf .rtf",
            "Save the text as plain text (.txt, UTF-8), with one segment on each line.",
        ),
        (" ".join(OTHER_WORKBOOKS), "Save it as an Excel workbook (.xlsx) or as CSV (UTF-8)."),
        (".sdltm", "Export the memory as TMX."),
        (".gz .mqxlz .sdlppx .sdlrpx .xlz .zip", "Unpack it and give the file that is inside."),
    )
    for suffix in suffixes.split()
}


def read_bytes(path: Path, *, limit: int = SIZE_LIMIT) -> bytes:
    """The content of a file of at most `limit` bytes."""
    with opened(path, limit=limit) as file:
        # A pipe reports no size, so its read has a bound, for which memory is set aside.
        data = file.read(-1 if path.is_file() else limit + 1)
    _check_size(path, len(data), limit)
    return data


@contextmanager
def opened(path: Path, *, limit: int = SIZE_LIMIT) -> Iterator[IO[bytes]]:
    """For a file that is read in parts."""
    if path.is_dir():
        raise located(path, None, "this is a folder. Give the name of a file in it.")
    suffix = path.suffix.lower()
    try:
        size = path.stat().st_size
        if suffix in _REMEDIES:
            raise located(path, None, f"{suffix} files cannot be read. {_REMEDIES[suffix]}")
        _check_size(path, size, limit)
        file = path.open("rb")
    except FileNotFoundError:
        raise located(path, None, "there is no such file. Check its name and folder.") from None
    except OSError as error:
        problem = (
            f"the file cannot be opened ({error.strerror}). "
            "Check that you may read it and that no other program has it open."
        )
        raise located(path, None, problem) from None
    with file:
        yield file


def _check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        problem = f"the file is larger than the limit of {limit / MEGABYTE:,g} MB."
        raise located(path, None, f"{problem} Split or shorten it.")


def read_text(path: Path, *, limit: int = SIZE_LIMIT) -> str:
    """The text of a UTF-8 file, or a UTF-16 file with a byte-order mark. Lines end in `\\n`."""
    remedy = 'Save the file as UTF-8 (in Excel, choose "CSV UTF-8").'
    try:
        text, _ = webencodings.decode(read_bytes(path, limit=limit), "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        before = unify_newlines(error.object[: error.start].decode(error.encoding))
        line = before.count("\n") + 1
        raise located(path, line, f"this is not UTF-8 text. {remedy}") from None
    text = unify_newlines(text)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise located(path, line, f"this is not plain text. {remedy}")
    return text


def check_count(path: Path, count: int, limit: int, things: str) -> None:
    """Refuse a file that is small in bytes but would fill the memory once taken apart."""
    if count > limit:
        raise located(path, None, f"the file is over the limit of {limit:,} {things}. Split it.")


def unify_newlines(text: str) -> str:
    # Seeking one character is far quicker than seeking two.
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
