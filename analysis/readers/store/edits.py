"""Edits, with what each counts for."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from .visits import in_visits


def find_edits(events: pd.DataFrame, segments: pd.DataFrame) -> pd.DataFrame:
    """The model's edits, with `seq` and `ref` besides."""
    columns = ("seq", "ref", "time", "origin", "offset", "removed", "inserted")
    edits = in_visits(events, events["kind"] == "edit", *columns)
    edits = edits.fillna({"removed": "", "inserted": ""})
    edits["insertions"] = edits["inserted"].str.len()
    edits["deletions"] = edits["removed"].str.len()
    edits = edits[edits["insertions"] + edits["deletions"] > 0]
    edits["outside"] = edits.index.isin(_from_outside(events, segments))
    return _net_of_compositions(edits.reset_index(drop=True))


def _net_of_compositions(edits: pd.DataFrame) -> pd.DataFrame:
    """Let a composition's last state count for its net change, and the passing ones for nothing."""
    states = edits[(edits["origin"] == "compose") & (edits["ref"] >= 0)]
    changes = list(
        zip(*(states[name].tolist() for name in ("offset", "removed", "inserted")), strict=True)
    )
    compositions: dict[tuple[int, int], list[int]] = defaultdict(list)
    for place, key in enumerate(
        zip(states["visit_row"].tolist(), states["ref"].tolist(), strict=True)
    ):
        compositions[key].append(place)
    counts = np.zeros((len(states), 2), dtype=int)
    for places in compositions.values():
        counts[places[-1]] = net_change(changes[place] for place in places)
    edits.loc[states.index, ["insertions", "deletions"]] = counts
    return edits


def net_change(states: Iterable[tuple[int, str, str]]) -> tuple[int, int]:
    """The characters that a composition leaves, and those of the earlier text that it took out."""
    start, composed, replaced = None, "", ""
    for offset, removed, inserted in states:
        start = offset if start is None else start
        into = offset - start
        before, after = removed[: max(0, -into)], removed[max(0, len(composed) - into) :]
        replaced = before + replaced + after
        composed = composed[: max(0, into)] + inserted + composed[max(0, into + len(removed)) :]
        start = min(start, offset)
    # An IME can take up a word that stands in the box and put it back as it was.
    return (0, 0) if composed == replaced else (len(composed), len(replaced))


def _from_outside(events: pd.DataFrame, segments: pd.DataFrame) -> list[int]:
    """The pastes and drops of text that was neither taken from the page nor is in the source."""
    moves = (events["kind"] == "edit") & events["origin"].isin(["paste", "drop", "cut", "drag"])
    chosen = events[moves | (events["kind"] == "copy")]
    texts = chosen["text"].where(chosen["kind"] == "copy", chosen["removed"])
    brings = (chosen["kind"] == "edit") & chosen["origin"].isin(["paste", "drop"])
    texts = chosen["inserted"].where(brings, texts).fillna("")
    sources = [*segments["source"], ""]

    taken: dict[int, set[str]] = defaultdict(set)
    outside = []
    rows = zip(chosen.index, chosen["person"], chosen["segment_row"], brings, texts, strict=True)
    for row, person, segment_row, brought, text in rows:
        # The clipboard may change line ends and the spaces around a word.
        text = "".join(text.split())
        if not brought:
            taken[person].add(text)
        elif text not in taken[person] and text not in "".join(sources[segment_row].split()):
            outside.append(row)
    return outside
