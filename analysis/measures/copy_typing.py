"""Each participant's speed in copying a text, the baseline of their typing."""

import pandas as pd

from ..model import Log
from ..settings import Settings
from .entry import Entry, ratio

SPEED = ratio(
    "typing_cpm",
    "Copy-typing speed",
    "characters per minute",
    "The characters copied per minute. Empty if the text was pasted, dictated or not confirmed, "
    "or its log is corrupt.",
    "typing_characters / typing_minutes",
)
ENTRIES = [
    Entry(
        "typing_characters",
        "Characters copied",
        "characters",
        "The characters of the copied text but the first, with which the clock starts.",
    ),
    Entry(
        "typing_minutes",
        "Time copying",
        "minutes",
        "The time from the first edit to the last, less every gap of {fdur_ms} ms or more.",
    ),
    SPEED,
]


def measure(
    log: Log, gaps: pd.DataFrame, segments: pd.DataFrame, settings: Settings
) -> pd.DataFrame:
    """The two parts of the speed, by participant."""
    ms = gaps["ms"] * (gaps["between_edits"] & (gaps["ms"] < settings.fdur_ms))
    edits = log.edits
    brought_in = edits["insertions"] * edits["origin"].isin(["paste", "drop", "unkeyed"])
    parts = pd.DataFrame(
        {
            "participant": segments["participant"],
            "typing_characters": segments["characters"] - 1,
            "typing_minutes": log.total(gaps, ms) / 60_000,
        }
    )
    sound = ~segments["excluded"] & (log.total(edits, brought_in) == 0)
    copied = log.of_session("copy_typing") & sound & (segments["characters"] > 1)
    return parts[copied].groupby("participant").sum()
