"""Edits with a clean record, which a network with few cases could not yet tell from chance."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from .edits import Edit
from .outcomes import BETTER, HELPFUL
from .sites import Sites
from .tokens import Tokens

_FEWEST_SOURCES = 4
_LEAST_SHARE = 0.85
"""Of the places where it fits, at which it must have helped."""


def habits_in(trials: Iterable[tuple[Sites, np.ndarray]]) -> frozenset[Edit]:
    """Each trial has an outcome for each of its places."""
    tried, helped, mended = Counter[Edit](), Counter[Edit](), defaultdict[Edit, set[Tokens]](set)
    for sites, outcomes in trials:
        places = sites.places
        for segment, number, outcome in zip(places.segment, places.edit, outcomes, strict=True):
            edit = sites.candidates.edits[number]
            tried[edit] += 1
            helped[edit] += outcome in HELPFUL
            if outcome == BETTER:
                mended[edit].add(sites.sources[segment])
    return frozenset(
        edit
        for edit, sources in mended.items()
        if len(sources) >= _FEWEST_SOURCES and helped[edit] >= _LEAST_SHARE * tried[edit]
    )
