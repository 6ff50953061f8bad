"""What automatic post-editing did to the MT, and whether the participant's text is the nearer."""

from collections.abc import Iterator

import numpy as np

from .. import quality
from ..model import Log
from .entry import Entry, ratio
from .wording import scored

ENTRIES = [
    Entry(
        "ape_changed",
        "Changed by automatic post-editing",
        "segments",
        "1 if automatic post-editing changed the MT, and 0 if it left it alone.",
    ),
    Entry(
        "raw_hter_edits",
        "Raw HTER's edits",
        "edits",
        "Word edits and shifts to the final text from the MT before automatic post-editing.",
    ),
    ratio(
        "raw_hter",
        "HTER of the raw MT",
        "edits per word",
        "The TER, against the final text, of the MT before automatic post-editing. It exceeds "
        "the HTER where the automatic changes were kept, if only because they stood in the box.",
        "raw_hter_edits / raw_hter_length",
    ),
    Entry("raw_hter_length", "Raw HTER's length", "words", "HTER's length, where there is raw MT."),
]


def measure(log: Log) -> Iterator[tuple[str, np.ndarray]]:
    raw, mt, final = (log.segments[name] for name in ("raw_mt", "mt", "final_text"))
    yield "ape_changed", np.where(raw.notna(), raw != mt, np.nan)
    languages = log.of_session("target_language")
    yield from scored("raw_hter", quality.ter, ["edits", "length"], raw, final, languages)
