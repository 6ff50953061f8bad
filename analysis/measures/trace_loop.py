"""The compiled loop that replays every segment and keeps track of each character.

A character is known by its place in `codes`: the visits' start texts, then all that was inserted.
"""

import numpy as np

from ...texts.compiling import compiled
from .characters import SPACE, Texts

CONTEXT = 16
"""The characters kept from before each edit: enough to tell an abbreviation from a full stop."""
PLAIN, RESTORES, LIFTS, DROPS = range(4)
"""An undo brings back characters that were removed, and a paste those that were just cut."""


@compiled()
def follow(
    codes: np.ndarray,
    kinds: np.ndarray,
    visits: tuple,
    edits: tuple,
    suggestions: tuple,
    finals: Texts,
    found: tuple,
) -> None:
    """Fill the arrays in `found`, which `Trace` describes."""
    order, segment_rows, starts, has_start, edit_bounds, shown_bounds = visits
    offsets, removed, inserted, ways = edits
    shown_before, shown_at, stepped = suggestions
    before, placed, traced, places, takers, lefts, agrees = found
    box, snapshot = np.empty(len(codes), np.int32), np.empty(len(codes), np.int32)
    bin_ = np.empty(len(removed.codes), np.int32)
    in_box = np.zeros(len(codes), np.bool_)
    size = binned = cut = cut_size = 0
    sound = whole = matched = False

    for turn, visit in enumerate(order):
        segment = segment_rows[visit]
        final = finals.codes[finals.bounds[segment] : finals.bounds[segment + 1]]
        first = turn == 0 or segment_rows[order[turn - 1]] != segment
        if first:
            size = binned = cut_size = 0
            sound, whole, matched = True, True, False
        if has_start[visit]:
            start = codes[starts[visit] : starts[visit + 1]]
            lead = _find(start, box[:size], codes, kinds) if sound and not first else -1
            whole &= first or lead >= 0
            size, sound = len(start), True
            for at in range(size):
                box[at] = box[lead + at] if lead >= 0 else starts[visit] + at
                in_box[box[at]] = True

        agreed, shown = 0, shown_bounds[visit]
        for edit in range(edit_bounds[visit], edit_bounds[visit + 1] + 1):
            while sound and shown < shown_bounds[visit + 1] and shown_before[shown] <= edit:
                caret = shown_at[shown]
                if 0 <= caret <= size:
                    while agreed < min(caret, len(final)) and codes[box[agreed]] == final[agreed]:
                        agreed += 1
                    agrees[shown] = agreed >= caret
                    lefts[shown] = box[caret - 1] if caret else -1
                    for at in range(caret, min(size, caret + stepped[shown])):
                        takers[box[at]] = shown
                shown += 1
            if edit == edit_bounds[visit + 1]:
                break

            offset, out = offsets[edit], removed.bounds[edit + 1] - removed.bounds[edit]
            sound &= 0 <= offset <= size - out
            for at in range(out if sound else 0):
                sound &= codes[box[offset + at]] == removed.codes[removed.bounds[edit] + at]
            if not sound:
                whole = False
                break
            placed[edit], agreed = True, min(agreed, offset)
            for back in range(1, min(CONTEXT, offset) + 1):
                before[edit, CONTEXT - back] = codes[box[offset - back]]

            earlier, new, count = binned, inserted[edit], inserted[edit + 1] - inserted[edit]
            for at in range(offset, offset + out):
                bin_[binned], in_box[box[at]] = box[at], False
                binned += 1
            _shift(box, offset + out, size, count - out)
            size += count - out
            moved = ways[edit] == DROPS and count == cut_size
            for at in range(count if moved else 0):
                moved &= not in_box[bin_[cut + at]] and codes[bin_[cut + at]] == codes[new + at]
            for at in range(count - 1, -1, -1):
                character = bin_[cut + at] if moved else new + at
                if ways[edit] == RESTORES:
                    while earlier and in_box[bin_[earlier - 1]]:
                        earlier -= 1
                    character = _latest_like(character, bin_[:earlier], codes, in_box)
                box[offset + at], in_box[character] = character, True
            if ways[edit] == LIFTS:
                cut, cut_size = binned - out, out

        lead = _find(final, box[:size], codes, kinds) if sound and finals.known[segment] else -1
        if lead >= 0:
            matched = whole
            for at in range(len(final)):
                snapshot[at] = box[lead + at]
        if matched and (turn + 1 == len(order) or segment_rows[order[turn + 1]] != segment):
            traced[segment] = True
            for at in range(len(final)):
                places[snapshot[at]] = at


@compiled()
def _shift(box: np.ndarray, start: int, stop: int, by: int) -> None:
    if by > 0:
        for at in range(stop - 1, start - 1, -1):
            box[at + by] = box[at]
    elif by < 0:
        for at in range(start, stop):
            box[at + by] = box[at]


@compiled()
def _latest_like(character: int, bin_: np.ndarray, codes: np.ndarray, in_box: np.ndarray) -> int:
    """The last removed character that looks like this one or, failing that, itself."""
    for at in range(len(bin_) - 1, -1, -1):
        if codes[bin_[at]] == codes[character] and not in_box[bin_[at]]:
            return bin_[at]
    return character


@compiled()
def _find(text: np.ndarray, box: np.ndarray, codes: np.ndarray, kinds: np.ndarray) -> int:
    """Where the text stands in a box that has only white space besides, which logs trim; or -1."""
    for lead in range(len(box) - len(text) + 1):
        if lead and kinds[codes[box[lead - 1]]] != SPACE:
            break
        at = lead
        while at < lead + len(text) and codes[box[at]] == text[at - lead]:
            at += 1
        while lead + len(text) <= at < len(box) and kinds[codes[box[at]]] == SPACE:
            at += 1
        if at == len(box):
            return lead
    return -1
