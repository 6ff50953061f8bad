"""Names and texts that are the same but for how they were typed."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import regex

from .errors import located
from .words import INVISIBLE

_UNSEEN = regex.compile(rf"[\s{INVISIBLE}]+")
_QUOTE = regex.compile(r"[\p{Quotation_Mark}`ʼ]+")
_DASH = regex.compile(r"\p{Pd}+")


def without_typography(text: str) -> str:
    """What is left to compare once word processors have changed quotes, dashes and spaces."""
    return _DASH.sub("-", _unspaced(text))


def as_label(text: str) -> str:
    """A name or an answer, whatever its case or full stop. A scale may have both `-` and `--`."""
    return _unspaced(text).casefold().rstrip(".")


def _unspaced(text: str) -> str:
    return _QUOTE.sub("'", _UNSEEN.sub("", unicodedata.normalize("NFKC", text)))


def check_spelling(path: Path, column: str, cells: Sequence[str], lines: Sequence[int]) -> None:
    """`PE` beside `pe` is most likely a slip, which would make two groups of one."""
    spellings: dict[str, str] = {}
    for cell in dict.fromkeys(cells):
        if (other := spellings.setdefault(as_label(cell), cell)) != cell:
            problem = (
                f'the {column} "{cell}" is written "{other}" on line {lines[cells.index(other)]}. '
                "Write them alike or, if they are two, give them clearly different names."
            )
            raise located(path, lines[cells.index(cell)], problem)
