"""What was picked and revised, and how much the engine then changed."""

from collections.abc import Iterator

import numpy as np

from ..model import Log
from .entry import Entry, ratio

ENTRIES = [
    Entry("picks", "Picks", "picks", "The phrases picked, those that Tab passed over included."),
    Entry("cycles", "Cycles", "cycles", "The times that the segment was translated again."),
    Entry("cycles_chosen", "With an option", "cycles", "The cycles after choosing an option."),
    Entry("cycles_typed", "With typed words", "cycles", "The cycles after typing in the box."),
    Entry(
        "cycles_kept",
        "With a phrase kept",
        "cycles",
        "The cycles after keeping a wording.",
    ),
    Entry(
        "cycles_suggested_pick",
        "At the suggested phrase",
        "cycles",
        "The cycles whose picked phrase was the one that the engine marked as most doubtful.",
    ),
    Entry(
        "cycles_suggested_option",
        "With the first option",
        "cycles",
        "The cycles after choosing the option that the engine put first.",
    ),
    Entry(
        "retranslated",
        "Characters retranslated",
        "characters",
        "The characters that the engine wrote in cycles, around the phrases that were kept.",
    ),
    ratio(
        "retranslated_per_cycle",
        "Characters retranslated in a cycle",
        "characters per cycle",
        "The characters that the engine wrote in cycles, divided by the cycles.",
        "retranslated / cycles",
    ),
]


def measure(log: Log) -> Iterator[tuple[str, np.ndarray]]:
    rows, edits = log.revisions, log.edits
    if rows is None:
        return
    is_cycle = rows["kind"] == "cycle"
    totals = {
        "picks": log.total(rows, ~is_cycle),
        "cycles": log.total(rows, is_cycle),
        "cycles_chosen": log.total(rows, is_cycle & (rows["origin"] == "option")),
        "cycles_typed": log.total(rows, is_cycle & (rows["origin"] == "typed")),
        "cycles_kept": log.total(rows, is_cycle & (rows["origin"] == "keep")),
        "cycles_suggested_pick": log.total(rows, rows["suggested_pick"]),
        "cycles_suggested_option": log.total(rows, rows["suggested_option"]),
        "retranslated": log.total(edits, edits["insertions"] * (edits["origin"] == "system")),
    }
    offered = log.of_session("revises").to_numpy()
    for name, total in totals.items():
        yield name, np.where(offered, total, np.nan)
