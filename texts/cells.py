"""What a cell stands for: text that is kept from running as a formula, a list, yes or no."""

import re
from collections.abc import Iterator
from pathlib import Path

from .errors import located

FORMULA = r"'*(?:[\t\r]|\s*[=+\-@])"
"""Apostrophes are included so that the guard can be told from a text's own, and taken off again."""
GUARDED = f"'{FORMULA}"

_GUARD = re.compile(GUARDED)

LIST_SEPARATORS = ";|；\n"
_LIST_SEPARATOR = re.compile(f"[{LIST_SEPARATORS}]")

# Excel saves TRUE and FALSE in its own language.
_YES = frozenset("true yes y x 1 1.0 wahr vrai verdadero vero waar".split())  # noqa: SIM905
_NO = frozenset("false no n na - 0 0.0 falsch faux falso onwaar".split())  # noqa: SIM905


def unguarded(cell: str) -> str:
    return cell[1:] if _GUARD.match(cell) else cell


def listed(cell: str) -> Iterator[str]:
    """The translations in one cell of a glossary or a dictionary."""
    parts = _LIST_SEPARATOR.split(unguarded(cell))
    return filter(None, (" ".join(part.split()) for part in parts))


def is_yes(path: Path, line: int, column: str, cell: str) -> bool:
    word = cell.lower()
    if word and word not in _YES and word not in _NO:
        raise located(path, line, f'"{column}" is "{cell[:30]}". Write yes, no or nothing.')
    return word in _YES
