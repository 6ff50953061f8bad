"""The beam search (Koehn 2004), which keeps the hypotheses that it recombines as arcs.

A state covers the source up to its first gap, and some of the `WINDOW` tokens from there. Stack k
holds the states that cover k tokens, and is made from the stacks before it.
"""

from typing import NamedTuple

import numpy as np

from ...texts.compiling import compiled
from ..graphs.lattice import NONE, Indices, Scores
from .corpus import LONGEST
from .extraction import BACK, IN_ORDER, ON
from .hashing import Keys, mixed, slot_of
from .language_model import Mixture, read

WINDOW = 8
PATH_FEATURES = {"language model": 0.5, "distortion": -0.1, "arrival": 0.2, "leaving": 0.2}
"""With the weights that tuning starts from."""

GAP, COVERED, END, CONTEXT, OPTION = range(5)
"""The columns of a state. Its option is that of the best arc into it."""
ORIGIN, TARGET, PHRASE = range(3)
"""The columns of an arc."""
SCORE, ESTIMATE = 4, 5
"""The columns of an arc's values, after its `PATH_FEATURES`."""


class Choices(NamedTuple):
    """The options, by span and then from the most promising down."""

    firsts: Indices
    """Each span's first option."""
    words: Indices
    bounds: Indices
    score: Scores
    promise: Scores
    """The score with the language model's, out of context."""
    turns: Scores
    outlook: Scores
    """The best promise of the tokens from each position: of 0 to `WINDOW`, and last of all."""


class Room(NamedTuple):
    states: Keys
    scores: Scores
    """Each state's best score so far, and that with the outlook for what it has not covered."""
    arcs: Indices
    values: Scores


@compiled(inline="always")
def _outlook(outlook: Scores, gap: int, covered: int) -> float:
    total, run = 0.0, 0
    while covered:
        if covered & 1:
            total += outlook[gap - run, run]
            run = 0
        else:
            run += 1
        gap, covered = gap + 1, covered >> 1
    return total + outlook[gap, WINDOW + 1]


@compiled(_nrt=False)
def expand(
    choices: Choices,
    language: Mixture,
    weights: Scores,
    margin: float,
    stacks: Indices,
    stack: int,
    kept: Room,
    new: Room,
    slots: Indices,
    keys: Keys,
) -> tuple[int, int]:
    """Write the arcs into a stack that come within `margin` of the best, and their states from 1.

    Returns how many there are of each.
    """
    length = len(choices.outlook) - 1
    arcs, states, best = 0, 1, -np.inf
    for size in range(min(LONGEST, stack), 0, -1):
        for origin in range(stacks[stack - size], stacks[stack - size + 1]):
            old_gap, old_covered = kept.states[origin, GAP], kept.states[origin, COVERED]
            old_end, before = kept.states[origin, END], kept.states[origin, OPTION]
            for offset in range(min(WINDOW - size, length - old_gap - size) + 1):
                start, taken = old_gap + offset, (1 << size) - 1 << offset
                span = start * LONGEST + size - 1
                if taken & old_covered or choices.firsts[span] == choices.firsts[span + 1]:
                    continue
                gap, covered = old_gap, old_covered | taken
                while covered & 1:
                    gap, covered = gap + 1, covered >> 1
                turn = IN_ORDER if start == old_end else BACK if start < old_end else ON
                leaving = 0.0 if before == NONE else choices.turns[before, 1, turn]
                # The jump back to the gap is paid now, or states would pile up that never make it.
                debt = max(start + size - gap, 0) - max(old_end - old_gap, 0)
                jump = float(abs(start - old_end) + debt)
                moved = weights[1] * jump + weights[3] * leaving
                outlook = _outlook(choices.outlook, gap, covered)
                base = kept.scores[origin, 0] + outlook
                for option in range(choices.firsts[span], choices.firsts[span + 1]):
                    if base + moved + choices.promise[option] < best - margin:
                        break
                    fluency, context = read(
                        language,
                        kept.states[origin, CONTEXT],
                        choices.words,
                        choices.bounds[option],
                        choices.bounds[option + 1],
                    )
                    if stack == length:
                        fluency += read(language, context, choices.words, 0, 1)[0]
                    arrival = choices.turns[option, 0, turn]
                    score = choices.score[option] + moved
                    score += weights[0] * fluency + weights[2] * arrival
                    if base + score < best - margin or arcs == len(new.arcs):
                        continue
                    best = max(best, base + score)

                    key = mixed(mixed(mixed(mixed(0, context), gap), covered), start + size)
                    slot = slot_of(slots, keys, key if stack < length else 0)
                    if not slots[slot]:
                        slots[slot], keys[states] = states, key if stack < length else 0
                        new.scores[states, 1] = -np.inf
                        states += 1
                    state = slots[slot]
                    if base + score > new.scores[state, 1]:
                        new.scores[state, 0] = kept.scores[origin, 0] + score
                        new.scores[state, 1] = base + score
                        new.states[state, GAP], new.states[state, COVERED] = gap, covered
                        new.states[state, END], new.states[state, OPTION] = start + size, option
                        new.states[state, CONTEXT] = context
                    new.arcs[arcs, ORIGIN], new.arcs[arcs, TARGET] = origin, state
                    new.arcs[arcs, PHRASE] = option
                    for column, amount in enumerate(
                        (fluency, jump, arrival, leaving, score, base + score)
                    ):
                        new.values[arcs, column] = amount
                    arcs += 1
    return arcs, states


@compiled()
def fill_outlook(best: Scores, outlook: Scores) -> None:
    """From the best promise of each span, as positions by lengths."""
    for start in range(len(best) - 1, -1, -1):
        for column in range(1, WINDOW + 2):
            outlook[start, column] = -np.inf
            for size in range(1, min(LONGEST, len(best) - start) + 1):
                if size <= column or column > WINDOW:
                    rest = outlook[start + size, column if column > WINDOW else column - size]
                    outlook[start, column] = max(
                        outlook[start, column], best[start, size - 1] + rest
                    )
