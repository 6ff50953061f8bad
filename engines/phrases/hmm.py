"""The expectation steps of IBM Model 1 and of the HMM alignment model (Vogel et al. 1996).

A segment pair's *cells* are its source tokens by its target tokens, each holding the number of that
pair of words. Whatever has two rows has them for the target given the source, and the reverse.
"""

import numpy as np
from numpy.typing import NDArray

from ...texts.compiling import compiled
from ..graphs.lattice import NONE, Indices
from .corpus import Links

Table = NDArray[np.float32]

REACH = 4
"""Jumps up to this far each have their own probability. All longer ones share one."""
JUMPS = 2 * REACH + 2
UNALIGNED = 0.12
LINKED = 0.2
"""Two words are linked where the product of the two directions' beliefs in it is above this."""


@compiled(fastmath=True)
def _model_1(emits: Table, alone: Table, beliefs: Table) -> None:
    for word in range(emits.shape[0]):
        share = 1 / (emits[word].sum() + alone[word])
        for place in range(emits.shape[1]):
            beliefs[word, place] = emits[word, place] * share


@compiled(fastmath=True)
def _hmm(emits: Table, alone: Table, jumps: Table, beliefs: Table, jumped: Table) -> None:
    """Forward and backward. A word that is aligned to nothing leaves the position as it was."""
    words, places = emits.shape
    far = jumps[JUMPS - 1] / places
    # Position p is at p + REACH, so that no jump needs a test. The start is at position -1.
    ahead = np.zeros((words + 1, places + 2 * REACH), np.float32)
    behind = np.ones(places + 2 * REACH, np.float32)
    arriving = np.zeros(places + 4 * REACH, np.float32)
    scales = np.empty(words, np.float32)
    ahead[0, REACH - 1] = 1
    for word in range(words):
        stays, total = UNALIGNED * alone[word], 0.0
        for place in range(places):
            chance = far
            for jump in range(JUMPS - 1):
                chance += jumps[jump] * ahead[word, place + 2 * REACH - jump]
            beliefs[word, place] = (1 - UNALIGNED) * chance * emits[word, place]
            ahead[word + 1, place + REACH] = beliefs[word, place]
            total += beliefs[word, place]
        scales[word] = 1 / (total + stays)
        for at in range(REACH - 1, places + REACH):
            ahead[word + 1, at] = (ahead[word + 1, at] + stays * ahead[word, at]) * scales[word]
    for word in range(words - 1, -1, -1):
        total = 0.0
        for place in range(places):
            later = behind[place + REACH] * scales[word]
            beliefs[word, place] *= later
            arriving[place + 2 * REACH] = (1 - UNALIGNED) * emits[word, place] * later
            total += arriving[place + 2 * REACH]
        jumped[JUMPS - 1] += far * total
        for at in range(REACH - 1, places + REACH):
            chance = far * total + UNALIGNED * alone[word] * scales[word] * behind[at]
            for jump in range(JUMPS - 1):
                chance += jumps[jump] * arriving[at + jump]
                jumped[jump] += ahead[word, at] * jumps[jump] * arriving[at + jump]
            behind[at] = chance


@compiled(fastmath=True)
def expect(
    source: Indices,
    source_starts: Indices,
    source_links: Links,
    target: Indices,
    target_starts: Indices,
    target_links: Links,
    cells: Indices,
    cell_starts: NDArray[np.int64],
    table: Table,
    unaligned: Table,
    jumps: Table,
    counts: Table,
    unaligned_counts: Table,
    jump_counts: NDArray[np.float64],
    use_jumps: bool,
) -> None:
    """Add each segment pair's expected counts and, with `use_jumps`, write its links.

    The HMMs count a link as far as both believe in it (Liang et al. 2006).
    """
    for pair in range(len(source_starts) - 1):
        left, right, first = source_starts[pair], target_starts[pair], cell_starts[pair]
        rows, columns = source_starts[pair + 1] - left - 1, target_starts[pair + 1] - right - 1
        if cell_starts[pair + 1] == first:
            continue
        emits = np.empty((columns, rows), np.float32), np.empty((rows, columns), np.float32)
        beliefs = np.empty((columns, rows), np.float32), np.empty((rows, columns), np.float32)
        words = target[right : right + columns], source[left : left + rows]
        for row in range(rows):
            for column in range(columns):
                cell = cells[first + row * columns + column]
                emits[0][column, row], emits[1][row, column] = table[cell, 0], table[cell, 1]
        for way in range(2):
            alone, jumped = np.empty(len(words[way]), np.float32), np.zeros(JUMPS, np.float32)
            for word in range(len(alone)):
                alone[word] = unaligned[way, words[way][word]]
            if use_jumps:
                _hmm(emits[way], alone, jumps[way], beliefs[way], jumped)
            else:
                _model_1(emits[way], alone, beliefs[way])
            for jump in range(JUMPS):
                jump_counts[way, jump] += jumped[jump]
            for word in range(len(alone)):
                unaligned_counts[way, words[way][word]] += max(1 - beliefs[way][word].sum(), 0)
        for row in range(rows):
            source_links[left + row, 0] = source_links[left + row, 1] = NONE
        for column in range(columns):
            target_links[right + column, 0] = target_links[right + column, 1] = NONE
        for row in range(rows):
            for column in range(columns):
                cell = cells[first + row * columns + column]
                forward, backward = beliefs[0][column, row], beliefs[1][row, column]
                both = forward * backward
                counts[cell, 0] += both if use_jumps else forward
                counts[cell, 1] += both if use_jumps else backward
                if use_jumps and both > LINKED:
                    _link(source_links, left + row, column)
                    _link(target_links, right + column, row)


@compiled()
def _link(links: Links, token: int, other: int) -> None:
    if links[token, 0] == NONE:
        links[token, 0] = other
    links[token, 1] = other
