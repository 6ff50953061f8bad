"""How far a translation of a term is approved, in the words that termbases use for it."""

import re
from typing import NamedTuple

PREFERRED, UNSTATED, ADMITTED, FORBIDDEN = range(4)

_WORDS = {
    PREFERRED: "preferred standardized standardised recommended approved legal regulated entry",
    UNSTATED: "new proposed",
    ADMITTED: "admitted accepted allowed permitted synonym variant",
    FORBIDDEN: "forbidden deprecated superseded obsolete notrecommended rejected donotuse banned",
}
_STATUSES = {"": UNSTATED} | {word: key for key, words in _WORDS.items() for word in words.split()}
_DRESS = re.compile(r"[\W_]|term|admn|sts")
"""What makes `preferredTerm-admn-sts` of `preferred`."""


class Rendering(NamedTuple):
    line: int
    source: str
    target: str
    status: int
    note: str


def read_status(written: str) -> int | None:
    return _STATUSES.get(_DRESS.sub("", written.lower()))
