"""Tokens, and the place in the final text that each inserted or removed character belongs to."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..texts.compiling import compiled
from ..texts.words import token_spans
from .model import Log
from .replay import texts_or_none

TEXT_OF = {"source": "source", "target": "final_text"}


def find_tokens(log: Log, side: str, rows: np.ndarray | None = None) -> pd.DataFrame:
    """`segment_row, start, end, text` for the tokens of one side: the log's own, if it has any."""
    texts = texts_or_none(log.segments[TEXT_OF[side]])
    wanted = range(len(texts)) if rows is None else rows.tolist()
    columns = ["segment_row", "start", "end"]
    if log.tokens is not None and (own := log.tokens["side"] == side).any():
        tokens = log.tokens.loc[own & log.tokens["segment_row"].isin(wanted), columns]
        tokens = tokens.sort_values(columns, ignore_index=True)
    else:
        spans = [(row, *span) for row in wanted for span in token_spans(texts[row] or "")]
        tokens = pd.DataFrame(spans, columns=columns, dtype=int)
    words = [(texts[row] or "")[start:end] for row, start, end in tokens.to_numpy().tolist()]
    return tokens.assign(text=pd.Series(words, dtype="str"))


def token_at(tokens: pd.DataFrame, segment_rows: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The token at each offset, or -1. White space belongs to the token before it."""
    rows = np.append(tokens["segment_row"], -1)
    starts = rows[:-1] * 2**32 + tokens["start"].to_numpy()
    found = np.searchsorted(starts, segment_rows * 2**32 + offsets, side="right") - 1
    found += rows[found] != segment_rows
    return np.where((rows[found] == segment_rows) & (offsets >= 0), found, -1)


class Anchors(NamedTuple):
    """Offsets in the final text, or -1. A character that is not there has that of its successor."""

    edits: np.ndarray
    """By edit, that of the first character that it inserted or else removed."""
    inserted: np.ndarray
    """For all edits' inserted characters in a row."""
    removed: np.ndarray


def find_anchors(log: Log, edits: pd.DataFrame) -> Anchors:
    """Undo the edits from the final text backwards, as the TPR-DB does.

    The edits have `segment_row, offset, removed, inserted`, and are all those of their segments.
    """
    finals, last_texts = (
        texts_or_none(log.segments["final_text"]),
        log.visits.drop_duplicates("segment_row", keep="last").set_index("segment_row")["end_text"],
    )
    last_texts = texts_or_none(last_texts.reindex(log.segments.index))
    # A final text may be the last state without the white space around it.
    leads = [
        max(0, (last or "").find(final or ""))
        for last, final in zip(last_texts, finals, strict=True)
    ]
    segment_rows = np.array(edits["segment_row"], dtype=int)
    inserted, removed = (
        np.r_[0, np.cumsum(edits[name].str.len().to_numpy(dtype=int))]
        for name in ("inserted", "removed")
    )
    anchors = Anchors(*(np.full(size, -1) for size in (len(edits), inserted[-1], removed[-1])))
    _undo(
        np.argsort(segment_rows, kind="stable")[::-1].copy(),
        (segment_rows, np.array(edits["offset"], dtype=int), inserted, removed),
        np.array([len(final or "") for final in finals], dtype=int),
        np.array(leads, dtype=int),
        anchors,
    )
    return anchors


@compiled()
def _undo(
    order: np.ndarray, edits: tuple, sizes: np.ndarray, leads: np.ndarray, anchors: Anchors
) -> None:
    segment_rows, offsets, inserted, removed = edits
    box, segment = [0], -1
    successor = site = site_end = 0
    for edit in order:
        if segment_rows[edit] != segment:
            segment, site, site_end = segment_rows[edit], -1, -1
            lead, size = int(leads[segment]), int(sizes[segment])
            box, successor = [max(0, at - lead) for at in range(lead + size)], size - 1
        offset, count = min(offsets[edit], len(box)), inserted[edit + 1] - inserted[edit]
        out = removed[edit + 1] - removed[edit]
        if offset < 0 or not sizes[segment]:
            continue
        while len(box) < offset + count:  # White space at the end may have been trimmed.
            box.append(int(sizes[segment]) - 1)
        replaced = out and offset in (site, site_end)
        if count or (offset < len(box) and not replaced):
            anchor = box[offset]
        else:
            anchor = successor if offset in (site, site_end) or not len(box) else box[-1]
        anchors.edits[edit] = anchor
        for at in range(count):
            anchors.inserted[inserted[edit] + at] = box[offset + at]
        anchors.removed[removed[edit] : removed[edit + 1]] = anchor
        box[offset : offset + count] = [anchor] * out
        if count or out:
            successor, site, site_end = anchor, offset, offset + out
