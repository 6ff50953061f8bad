"""The switches of search-graph prediction (Tsoukala 2014, 3.2 to 3.4)."""

import math
from dataclasses import dataclass, fields, replace

from ..interface import EngineError

METHOD = 1
"""Raise this with any change in what a graph suggests."""

_SWITCH = dict.fromkeys(("on", "yes", "true"), True) | dict.fromkeys(("off", "no", "false"), False)


@dataclass(frozen=True)
class Refinements:
    threshold: float = math.inf
    """Paths that score lower than the best by more than this are pruned."""
    last_word: float = math.inf
    """How many words along the path the last typed word is sought, if it was not matched."""
    case: bool = True
    accents: bool = True
    approximate: float = 0.1
    """The share of letters in which a near miss may differ."""
    stems: bool = True
    completion: bool = True
    desperate: bool = True
    ranking: bool = False
    """By the features of her table 3.1. It is off because it does not help, as she found too."""
    context: bool = True
    """The same ranking, knowing also how well a word follows what is typed."""


BASELINE = Refinements(math.inf, 0, False, False, 0, False, False, False, False, False)
"""Least edit distance, then best score, and nothing else (Koehn 2009)."""

OPTIONS = ("refinements", *(field.name for field in fields(Refinements)))

_NUMBERS = {
    "threshold": ({"off": math.inf}, math.inf, 'a difference in score such as 0.4, or "off"'),
    "last_word": (
        {"off": 0, "anywhere": math.inf},
        math.inf,
        'a number of words, "anywhere" or "off"',
    ),
    "approximate": ({"off": 0}, 1, 'a share from 0 to 1 such as 0.1, or "off"'),
}


def read_refinements(options: dict[str, str]) -> Refinements:
    """The usual refinements or, with `refinements=off`, none; and then those that are named."""
    values = {name: _value(name, options[name].lower()) for name in OPTIONS if name in options}
    if "ranking" in values:
        values.setdefault("context", False)
    return replace(Refinements() if values.pop("refinements", True) else BASELINE, **values)


def _value(name: str, written: str) -> float:
    if name not in _NUMBERS:
        if written not in _SWITCH:
            raise EngineError(f'"{name}={written}" needs "on" or "off".')
        return _SWITCH[written]
    words, most, wanted = _NUMBERS[name]
    try:
        value = words[written] if written in words else float(written.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value <= most:
        raise EngineError(f'"{name}={written}" needs {wanted}.')
    return value
