"""Following every character of a running text from its insertion to its removal.

A character is known by its place in `codes`: the text at the start, then all that was inserted, in
order. The text of a moment is a gap buffer of such places, `text[:left]` and `text[right:]`, so an
edit costs only as much as the cursor has moved. Numba's cache does not notice a change in another
file, so all that these functions call is here.
"""

import numpy as np

from ....texts.compiling import compiled

TRACE, LOOK = -1, -2
"""In place of a segment: an edit whose segment is to be found, and a look that changes nothing."""


@compiled()
def play(
    codes: np.ndarray, cursors: np.ndarray, cuts: np.ndarray, puts: np.ndarray, widths: np.ndarray
) -> tuple[np.ndarray, ...]:
    """The final text, the characters removed, and each edit's offset, removals and whether it fits.

    A cursor counts the `widths` of the characters before it. An edit that lies off the text is
    applied as far as it can be.
    """
    size = len(codes)
    text, gone = np.arange(size), np.empty(size, np.int64)
    offsets, taken = np.empty(len(cuts), np.int64), np.empty(len(cuts), np.int64)
    fits = np.empty(len(cuts), np.bool_)
    left, right, removed = size - puts.sum(), size, 0
    fresh, cursor = left, widths[:left].sum()
    for edit in range(len(cuts)):
        while cursor > cursors[edit] and left > 0:
            left, right = left - 1, right - 1
            text[right] = text[left]
            cursor -= widths[text[right]]
        while cursor < cursors[edit] and right < size:
            text[left] = text[right]
            cursor += widths[text[left]]
            left, right = left + 1, right + 1
        offsets[edit], taken[edit] = left, min(cuts[edit], size - right)
        fits[edit] = cursor == cursors[edit] and taken[edit] == cuts[edit]
        for _ in range(taken[edit]):
            gone[removed] = text[right]
            removed, right = removed + 1, right + 1
        for _ in range(puts[edit]):
            text[left] = fresh
            cursor += widths[fresh]
            left, fresh = left + 1, fresh + 1
    for place in range(size - right):
        text[left + place] = text[right + place]
    return text[: left + size - right], gone[:removed], offsets, taken, fits


@compiled()
def place_removed(
    codes: np.ndarray,
    segments: np.ndarray,
    final: np.ndarray,
    gone: np.ndarray,
    offsets: np.ndarray,
    taken: np.ndarray,
    puts: np.ndarray,
) -> None:
    """Fill in `segments` for the characters that were removed, by undoing the edits.

    Each belongs to the segment that stood around it. Between two segments, one of the starting text
    keeps the segment that it has already. Any other goes with the next edit if that is there, and
    else with the words that it touched.
    """
    size = len(codes)
    text = np.empty(size, np.int64)
    left, right, removed, later = len(final), size, len(gone), -1
    for place in range(left):
        text[place] = final[place]
    for edit in range(len(offsets) - 1, -1, -1):
        while left > offsets[edit] + puts[edit]:
            left, right = left - 1, right - 1
            text[right] = text[left]
        while left < offsets[edit] + puts[edit]:
            text[left] = text[right]
            left, right = left + 1, right + 1
        if puts[edit]:
            left -= puts[edit]
            later = segments[text[left]]
        before = segments[text[left - 1]] if left else -1
        after = segments[text[right]] if right < size else size
        if before <= later <= after and later >= 0:
            nearest = later
        elif after < size and (left == 0 or codes[text[left - 1]] <= 32):
            nearest = after
        else:
            nearest = max(before, 0)
        for _ in range(taken[edit]):
            removed, right = removed - 1, right - 1
            character = text[right] = gone[removed]
            if before == after:
                segments[character] = before
            elif segments[character] < 0:
                segments[character] = nearest
            later = segments[character]


@compiled()
def divide(
    segments: np.ndarray,
    count: int,
    offsets: np.ndarray,
    taken: np.ndarray,
    puts: np.ndarray,
    homes: np.ndarray,
) -> tuple[np.ndarray, ...]:
    """The edits as pieces that each lie in one segment, and the segments' texts between visits.

    A piece is a row of edit, segment, offset, removals and insertions. Then come the characters
    that the pieces remove, those of each visit's first and last text, and where these texts end.
    An edit whose home is a segment stays whole there, though it may remove some of the next.
    """
    size = len(segments)
    text, gone = np.arange(size), np.empty(size, np.int64)
    pieces = np.zeros((len(offsets) + 2 * size, 5), np.int64)
    shots, ends = np.empty(size + 1, np.int64), np.zeros(2 * len(pieces) + 1, np.int64)
    before, total = np.zeros(count, np.int64), np.zeros(count, np.int64)
    left, right = size - puts.sum(), size
    fresh, piece, removed, shot, visited = left, -1, 0, 0, -1
    for character in range(left):
        before[segments[character]] += 1
        total[segments[character]] += 1

    for edit in range(len(offsets) + 1):
        over = edit == len(offsets)
        offset, cut, put = (left, 0, 0) if over else (offsets[edit], taken[edit], puts[edit])
        while left > offset:
            left, right = left - 1, right - 1
            text[right] = text[left]
            before[segments[text[right]]] -= 1
        while left < offset:
            text[left] = text[right]
            before[segments[text[left]]] += 1
            left, right = left + 1, right + 1

        for step in range(max(1, cut + put)):
            home = TRACE if over else homes[edit]
            if over or home >= 0:
                segment = home
            elif step < cut or (home == LOOK and right < size):
                segment = segments[text[right]]
            elif put:
                segment = segments[fresh]
            else:
                segment = segments[text[left - 1]] if left else max(visited, 0)

            if segment != visited and home != LOOK:
                for each in (visited, segment):
                    if each >= 0:
                        stop = ends[shot] + total[each]
                        if stop > len(shots):
                            shots = np.concatenate((shots, np.empty(stop, np.int64)))
                        middle = ends[shot] + before[each]
                        _gather(text, left - 1, -1, segments, each, shots, middle - 1, before[each])
                        _gather(text, right, 1, segments, each, shots, middle, stop - middle)
                        shot += 1
                        ends[shot] = stop
                visited = segment
            if over:
                break
            if step == 0 or segment != pieces[piece, 1]:
                piece += 1
                pieces[piece, 0], pieces[piece, 1] = edit, segment
                pieces[piece, 2] = before[segment]
            if step < cut:
                total[segments[text[right]]] -= 1
                if segments[text[right]] == segment:
                    gone[removed] = text[right]
                    removed += 1
                    pieces[piece, 3] += 1
                right += 1
            elif put:
                text[left] = fresh
                left, fresh = left + 1, fresh + 1
                before[segment] += 1
                total[segment] += 1
                pieces[piece, 4] += 1
    return pieces[: piece + 1], gone[:removed], shots[: ends[shot]], ends[: shot + 1]


@compiled()
def _gather(
    text: np.ndarray,
    place: int,
    way: int,
    segments: np.ndarray,
    segment: int,
    into: np.ndarray,
    at: int,
    count: int,
) -> None:
    """Copy the nearest `count` characters of a segment on one side of the gap."""
    while count:
        if segments[text[place]] == segment:
            into[at] = text[place]
            at, count = at + way, count - 1
        place += way
