"""TER's greedy search for shifts, over words given as integers.

The result depends on every heuristic below, so the limits and the order in which ties are broken
are sacrebleu's. The speed comes from how a shift is priced. It changes only a stretch of the
hypothesis, so one table of costs from the start and one from the end serve all the shifts of a
round, and only the rows of that stretch are worked out again.

Plain loops stand where numpy calls would be shorter, since each such call adds to the compile time.
So would a bare 0 as an argument, for which numba compiles a version apart: hence `np.int64(0)`.
The whole search is in this file, since numba's cache does not notice a change in another.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ...texts.compiling import compiled

Integers = NDArray[np.int32]

INSERTION, DELETION, SUBSTITUTION, MATCH = range(4)

_BEAM = 25
_LONGEST_SHIFT = 10
_FARTHEST_SHIFT = 50
_MOST_CANDIDATES = 1_000
_UNREACHABLE = 1 << 29

# Python never calls these.
_inner = compiled(no_cpython_wrapper=True)


@_inner
def _beam(rows: int, columns: int) -> NDArray[np.int64]:
    """For each count of hypothesis words, the first and past-last reference counts considered.

    A third column is left for `_new_table`.
    """
    beam = np.empty((rows + 1, 3), np.int64)
    slope = columns / max(rows, 1)
    # On a steep slope, rows of the usual width would not touch each other.
    reach = math.ceil(slope / 2 + _BEAM) if slope / 2 > _BEAM else _BEAM
    for row in range(rows + 1):
        centre = math.floor(row * slope)
        beam[row, 0] = max(0, centre - reach)
        beam[row, 1] = min(columns + 1, centre + reach)
    beam[0, 1] = columns + 1
    return beam


@_inner
def _mirrored(beam: NDArray[np.int64], columns: int) -> NDArray[np.int64]:
    """The same cells, counted from the ends of both texts."""
    mirror = np.empty((len(beam), 3), np.int64)
    for row in range(len(beam)):
        mirror[row, 0] = columns + 1 - beam[len(beam) - 1 - row, 1]
        mirror[row, 1] = columns + 1 - beam[len(beam) - 1 - row, 0]
    return mirror


@_inner
def _new_table(beam: NDArray[np.int64]) -> Integers:
    """Room for the beam's costs, with the first row filled in.

    Cell (row, column) lies at `beam[row, 2] + column`, an offset that is set here. Each row is
    padded with unreachable cells as far as the next row looks, so that filling needs no tests.
    """
    size = 0
    for row in range(len(beam)):
        beam[row, 2] = size + 1 - beam[row, 0]
        size = beam[row, 2] + max(beam[row, 1], beam[min(row + 1, len(beam) - 1), 1])
    table = np.empty(size, np.int32)
    for cell in range(size):
        table[cell] = _UNREACHABLE
    for column in range(beam[0, 1]):
        table[beam[0, 2] + column] = column
    return table


@_inner
def _fill(
    table: Integers,
    beam: NDArray[np.int64],
    words: Integers,
    reference: Integers,
    first: int,
    last: int,
) -> None:
    """Work out the rows for `words[first:last]` from the row before them."""
    # Unsigned indices spare the inner loop numba's test for negative ones.
    one = np.uint64(1)
    for row in range(first + 1, last + 1):
        word = words[row - 1]
        above, here = np.uint64(beam[row - 1, 2]), np.uint64(beam[row, 2])
        cost = _UNREACHABLE
        if beam[row, 0] == 0:
            cost = table[above] + 1
            table[here] = cost
        for column in range(np.uint64(max(beam[row, 0], 1)), np.uint64(beam[row, 1])):
            paired = table[above + column - one] + (word != reference[column - one])
            cost = min(cost + 1, min(paired, table[above + column] + 1))
            table[here + column] = cost


@_inner
def _trace(
    table: Integers, beam: NDArray[np.int64], words: Integers, reference: Integers
) -> Integers:
    """The steps of a cheapest path. From the end, a tie goes to pairing words, then to deleting."""
    row, column = len(words), len(reference)
    steps = np.empty(row + column, np.int32)
    first = len(steps)
    while row > 0 or column > 0:
        step = INSERTION
        if row > 0:
            cost = table[beam[row, 2] + column]
            above = beam[row - 1, 2] + column
            differ = column == 0 or words[row - 1] != reference[column - 1]
            if table[above - 1] + differ == cost:
                step = SUBSTITUTION if differ else MATCH
            elif table[above] + 1 == cost:
                step = DELETION
        row -= step != INSERTION
        column -= step != DELETION
        first -= 1
        steps[first] = step
    return steps[first:]


@_inner
def _list_candidates(
    words: Integers, reference: Integers, steps: Integers, candidates: Integers
) -> int:
    """Write down the shifts to try as (start, length, slot); stop if `candidates` fills up.

    A phrase may move if it also stands nearby in the reference, and both copies hold an error.
    It is tried in each slot between words that the alignment puts beside or inside that copy.
    """
    # Running totals, so that a phrase holds an error if the totals at its ends differ.
    wrong = np.empty(len(words) + 1, np.int32)
    missed = np.empty(len(reference) + 1, np.int32)
    slots = np.empty(len(reference) + 1, np.int32)
    wrong[0] = missed[0] = slots[0] = 0
    row = column = 0
    for step in steps:
        if step != INSERTION:
            row += 1
            wrong[row] = wrong[row - 1] + (step != MATCH)
        if step != DELETION:
            column += 1
            missed[column] = missed[column - 1] + (step != MATCH)
            slots[column] = row

    count = 0
    for start in range(len(words)):
        longest = min(_LONGEST_SHIFT, len(words) - start)
        if wrong[start + longest] == wrong[start]:
            continue
        nearest = max(0, start - _FARTHEST_SHIFT)
        for copy in range(nearest, min(len(reference), start + _FARTHEST_SHIFT + 1)):
            length = 0
            while words[start + length] == reference[copy + length]:
                length += 1
                in_error = wrong[start + length] > wrong[start]
                in_error = in_error and missed[copy + length] > missed[copy]
                if in_error and not start < slots[copy + 1] <= start + length:
                    for column in range(copy, copy + length + 1):
                        if column > copy and slots[column] == slots[column - 1]:
                            continue
                        candidates[count, 0] = start
                        candidates[count, 1] = length
                        candidates[count, 2] = slots[column]
                        count += 1
                        if count == len(candidates):
                            return count
                if length == longest or copy + length == len(reference):
                    break
    return count


@_inner
def _landing(words: Integers, start: int, length: int, slot: int) -> int:
    """Where a phrase starts once it has moved to `slot`.

    A slot inside the phrase or at its end is counted among the words that stay behind.
    """
    if slot > start + length:
        return slot - length
    return min(slot, len(words) - length)


@_inner
def _move(words: Integers, moved: Integers, start: int, length: int, landing: int) -> None:
    """Write into `moved` the stretch of `words` that a shift changes."""
    for place in range(landing, start):
        moved[place + length] = words[place]
    for place in range(start, landing):
        moved[place] = words[place + length]
    for offset in range(length):
        moved[landing + offset] = words[start + offset]


@_inner
def _reversed(words: Integers) -> Integers:
    backwards = np.empty(len(words), np.int32)
    for place in range(len(words)):
        backwards[place] = words[len(words) - 1 - place]
    return backwards


@_inner
def _best_candidate(
    table: Integers,
    beam: NDArray[np.int64],
    words: Integers,
    reference: Integers,
    candidates: Integers,
) -> int:
    """The shift that saves most edits, or -1 if none saves any.

    A tie goes to the longest phrase, then the earliest, then the earliest slot.
    """
    rows, columns = len(words), len(reference)
    mirror = _mirrored(beam, columns)
    to_end = _new_table(mirror)
    _fill(to_end, mirror, _reversed(words), _reversed(reference), np.int64(0), rows)
    trial = _new_table(beam)
    moved = np.empty(rows, np.int32)

    best, lowest, best_rank = -1, np.int64(table[beam[rows, 2] + columns]), 0
    for number in range(len(candidates)):
        start, length, slot = candidates[number, 0], candidates[number, 1], candidates[number, 2]
        landing = _landing(words, start, length, slot)
        first, last = min(start, landing), max(start, landing) + length
        _move(words, moved, start, length, landing)
        for cell in range(beam[first, 2] + beam[first, 0], beam[first, 2] + beam[first, 1]):
            trial[cell] = table[cell]
        _fill(trial, beam, moved, reference, first, last)
        cost = _UNREACHABLE
        before, after = beam[last, 2], mirror[rows - last, 2] + columns
        for column in range(beam[last, 0], beam[last, 1]):
            cost = min(cost, trial[before + column] + to_end[after - column])
        rank = ((_LONGEST_SHIFT - length) * (rows + 1) + start) * (rows + 1) + slot
        if cost < lowest or (cost == lowest and rank < best_rank):
            best, lowest, best_rank = number, cost, rank
    return best


@compiled()
def search(hypothesis: Integers, reference: Integers) -> tuple[Integers, Integers]:
    """The shifts made, as (start, length, landing), and the steps that remain after them."""
    words = hypothesis.copy()
    beam = _beam(len(words), len(reference))
    table = _new_table(beam)
    # Each round takes its share of one allowance of candidates, and leaves its shift in the
    # first row not yet holding one.
    record = np.empty((_MOST_CANDIDATES, 3), np.int32)
    shifts = tried = first = np.int64(0)
    while True:
        _fill(table, beam, words, reference, first, len(words))
        steps = _trace(table, beam, words, reference)
        candidates = record[tried:]
        count = _list_candidates(words, reference, steps, candidates)
        tried += count
        # The round that uses up the allowance makes no shift, however good.
        if count == 0 or tried == _MOST_CANDIDATES:
            break
        best = _best_candidate(table, beam, words, reference, candidates[:count])
        if best < 0:
            break
        start, length = candidates[best, 0], candidates[best, 1]
        landing = _landing(words, start, length, candidates[best, 2])
        record[shifts, 0], record[shifts, 1], record[shifts, 2] = start, length, landing
        shifts += 1
        _move(words.copy(), words, start, length, landing)
        first = min(start, landing)
    return record[:shifts], steps


@_inner
def _same(hypothesis: Integers, reference: Integers) -> bool:
    shared, most = 0, min(len(hypothesis), len(reference))
    while shared < most and hypothesis[shared] == reference[shared]:
        shared += 1
    return shared == len(hypothesis) == len(reference)


@compiled()
def count_edits(
    words: Integers, bounds: Integers, owners: NDArray[np.intp], counts: Integers
) -> None:
    """Add each reference's insertions, deletions, substitutions and shifts to its row of `counts`.

    Text `n` is `words[bounds[n] : bounds[n + 1]]`. The hypotheses come first and the references
    last, and `owners` names each reference's hypothesis.
    """
    for number in range(len(owners)):
        ours, theirs = owners[number], len(bounds) - 1 - len(owners) + number
        hypothesis = words[bounds[ours] : bounds[ours + 1]]
        reference = words[bounds[theirs] : bounds[theirs + 1]]
        if _same(hypothesis, reference):
            continue
        shifts, steps = search(hypothesis, reference)
        for step in steps:
            if step != MATCH:
                counts[number, step] += 1
        counts[number, 3] = len(shifts)
