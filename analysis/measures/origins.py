"""Where each character of the final text came from."""

from collections.abc import Iterator

import numpy as np

from ..model import Log
from .aids import LOOK_UPS
from .effort import INSERTED_BY
from .entry import Entry, ratio
from .trace import Trace

_ORIGINS = {
    "mt": ("from the MT", "stood in the box at the start or were written there by the engine"),
    "typed": ("typed", "were typed or composed"),
    "accepted": ("accepted", "came from an accepted suggestion, or were stepped over in the box"),
    "pasted": ("pasted", "were pasted or dropped"),
    "terms": ("from the terms", "were taken from the list of terms"),
    "look_up": ("looked up", "were taken from the concordance, the options or other wordings"),
    "assistant": ("from the assistant", "were taken from the assistant's answers"),
    "other": ("of other origin", "came from autocorrection, dictation or another program"),
}
_EDITS = INSERTED_BY | {"mt": ["system"], "pasted": ["paste", "drop"]}
_EDITS |= {"terms": ["terms"], "look_up": list(LOOK_UPS), "assistant": ["assistant"]}

ENTRIES = [
    entry
    for name, (title, how) in _ORIGINS.items()
    for entry in (
        Entry(
            f"final_from_{name}",
            f"Final characters {title}",
            "characters",
            f"The characters of the final text that {how}. Text that is moved, or brought back by "
            "undoing, keeps its origin.",
        ),
        ratio(
            f"share_from_{name}",
            f"Share {title}",
            "fraction",
            f"The share of the final text's characters that {how}.",
            f"final_from_{name} / characters",
        ),
    )
]


def measure(log: Log, trace: Trace) -> Iterator[tuple[str, np.ndarray]]:
    number = {name: place for place, name in enumerate(_ORIGINS)}
    of_edits = np.select(
        [log.edits["origin"].isin(origins) for origins in _EDITS.values()],
        [number[name] for name in _EDITS],
        number["other"],
    )
    kept = np.flatnonzero(trace.places >= 0)
    origins = np.append(of_edits, number["mt"])[trace.edit_rows[kept]]
    origins[trace.takers[kept] >= 0] = number["accepted"]
    cells = trace.segment_rows[kept] * len(number) + origins
    counts = np.bincount(cells, minlength=len(log.segments) * len(number)).reshape(-1, len(number))
    # A segment without visits is all as it was given.
    counts[:, number["mt"]] += np.diff(trace.finals.bounds) - counts.sum(axis=1)
    for name, place in number.items():
        yield f"final_from_{name}", np.where(trace.traced, counts[:, place], np.nan)
