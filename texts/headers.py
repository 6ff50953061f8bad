"""Column names, and which row of a table holds them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

HEADER_SEARCH_LINES = 50

Record = tuple[int, list[str]]
"""The line on which a row starts, and its cells in order."""

HeaderTest = Callable[[Sequence[str]], bool]
"""Whether a row, given as column names, can be the header."""

_GAP = re.compile(r"[\s-]+")


def column_name(heading: str) -> str:
    """`post_edit` for ` Post-edit `."""
    heading = unicodedata.normalize("NFC", heading).replace("\ufeff", "")
    return _GAP.sub("_", heading.strip().lower())


def count_filled(cells: Iterable[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def find_header(top: Iterable[Record], is_header: HeaderTest) -> Record | None:
    """The first row that passes the test, unless it is a one-word title right above the header."""
    lone = None
    above: list[int] = []
    for line, cells in top:
        filled = count_filled(cells)
        if not filled:
            above.clear()
            continue
        passes = is_header([column_name(cell) for cell in cells])
        if passes and filled > 1:
            # Right below rows of its own shape, it is data that happens to read "Source".
            return None if above[-3:] == [filled] * 3 else (line, cells)
        if lone:
            break
        if passes:
            lone = line, cells
        above.append(filled)
    return lone
