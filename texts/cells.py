"""Text that a spreadsheet might run as a formula, and the apostrophe that prevents it."""

import re

FORMULA = r"'*(?:[\t\r]|\s*[=+\-@])"
"""Apostrophes are included so that the guard can be told from a text's own, and taken off again."""
GUARDED = f"'{FORMULA}"

_GUARD = re.compile(GUARDED)


def unguarded(cell: str) -> str:
    return cell[1:] if _GUARD.match(cell) else cell
