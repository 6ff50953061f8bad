"""What a cell stands for: text that is kept from running as a formula, and yes or no."""

import re
from pathlib import Path

from .errors import located

FORMULA = r"'*(?:[\t\r]|\s*[=+\-@])"
"""Apostrophes are included so that the guard can be told from a text's own, and taken off again."""
GUARDED = f"'{FORMULA}"

_GUARD = re.compile(GUARDED)
# Excel saves TRUE and FALSE in its own language.
_YES = frozenset("true yes y x 1 1.0 wahr vrai verdadero vero waar".split())  # noqa: SIM905
_NO = frozenset("false no n na - 0 0.0 falsch faux falso onwaar".split())  # noqa: SIM905


def unguarded(cell: str) -> str:
    return cell[1:] if _GUARD.match(cell) else cell


def is_yes(path: Path, line: int, column: str, cell: str) -> bool:
    word = cell.lower()
    if word and word not in _YES and word not in _NO:
        raise located(path, line, f'"{column}" is "{cell[:30]}". Write yes, no or nothing.')
    return word in _YES
