"""Training the word alignment, and aligning new segments with it held fixed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...texts.compiling import compiled
from ...texts.progress import Progress
from ..graphs.lattice import NONE, Indices
from .corpus import BOUNDARY, Side
from .hmm import JUMPS, REACH, Table, expect

LONGEST_ALIGNED = 200
"""Tokens. A longer segment teaches only the language model."""
FLOOR = 1e-7

_MODEL_1_ROUNDS = 4
_HMM_ROUNDS = 4
_NEGLIGIBLE = 1e-3
_NEW_USE = 1e-3
_NEW_WORD = 0.05
_SAME_SPELLING = 10.0
"""How much likelier it is at first that a word translates one that is spelt the same."""


class Lexicon(NamedTuple):
    """Word translation probabilities. The word `BOUNDARY` stands for any that is not known."""

    starts: Indices
    """Each source word's rows."""
    words: Indices
    """Each row's target word."""
    table: Table
    """The HMM's p(target | source) and p(source | target), and Model 1's p(target | source)."""
    unaligned: Table
    jumps: Table

    def between(self, source: Sequence[int], target: Sequence[int]) -> Table:
        """The rows of `table` for each of these source words by each of these target words."""
        columns, places = np.unique(np.array(target, np.int32), return_inverse=True)
        shape = len(self.starts) - 1, self.unaligned.shape[1]
        found = np.full((len(source), len(columns), 3), FLOOR, np.float32)
        column_of = np.full(shape[1], NONE)
        column_of[columns] = np.arange(len(columns))
        for row, word in enumerate(source):
            own = slice(*self.starts[word : word + 2])
            wanted = column_of[self.words[own]]
            found[row, wanted[wanted != NONE]] = self.table[own][wanted != NONE]
        return found[:, places]

    def align(self, source: Side, target: Side, between: Table) -> None:
        """Write the links of a single segment pair, given its probabilities.

        A translator may have used a word anew, so no pair is ruled out, and an unknown word could
        stand for any. The words around it then decide.
        """
        cells = np.arange(between[..., 0].size, dtype=np.int32)
        floor = np.full((*between.shape[:2], 2), _NEW_USE, np.float32)
        floor[source.tokens[1:-1] == BOUNDARY, :, 0] = _NEW_WORD
        floor[:, target.tokens[1:-1] == BOUNDARY, 1] = _NEW_WORD
        table = np.maximum(between[..., :2], floor).reshape(-1, 2)
        if max(between.shape) <= LONGEST_ALIGNED:
            models = table, self.unaligned, self.jumps
            _round(source, target, cells, np.array([0, len(cells)]), models, True)


def train_alignment(source: Side, target: Side, twins: Indices, progress: Progress) -> Lexicon:
    """Also writes both sides' links. `twins` has the target word spelt as each source word is."""
    rows, columns = np.diff(source.starts) - 1, np.diff(target.starts) - 1
    sizes = np.where(np.maximum(rows, columns) <= LONGEST_ALIGNED, rows.astype(int) * columns, 0)
    cell_starts = np.concatenate([[0], np.cumsum(sizes)])
    width = max(len(twins), int(target.tokens.max()) + 1)
    cells, words = _number_pairs(source, target, cell_starts, width)

    table = np.where(twins[words[0]] == words[1], _SAME_SPELLING, 1).astype(np.float32)
    table = np.column_stack([table, table])
    unaligned = np.ones((2, width), np.float32)
    near = np.exp(-np.abs(np.arange(JUMPS, dtype=np.float32) - REACH - 1))
    jumps = _shares(np.array([[*near[:-1], 0.5]] * 2))
    rounds, model_1 = _MODEL_1_ROUNDS + _HMM_ROUNDS, table[:, 0]
    for done in range(rounds):
        progress("Aligning words", done, rounds)
        use_jumps = done >= _MODEL_1_ROUNDS
        models = table, unaligned, jumps
        counts, alone, jumped = _round(source, target, cells, cell_starts, models, use_jumps)
        for way in range(2):
            totals = np.bincount(words[way], counts[:, way]).astype(np.float32)
            counts[:, way] /= (totals + 0.1)[words[way]]
        table, unaligned = np.maximum(counts, FLOOR, out=counts), _shares(alone + 0.01)
        if use_jumps:
            jumps = _shares(jumped + 1)
        else:
            model_1 = table[:, 0].copy()
    progress("Aligning words", rounds, rounds)
    unaligned[:, BOUNDARY] = _NEW_USE

    kept = (table.max(axis=1) > _NEGLIGIBLE) | (model_1 > 10 * _NEGLIGIBLE)
    starts = np.searchsorted(words[0][kept], np.arange(len(twins) + 1)).astype(np.int32)
    table = np.column_stack([table[kept], model_1[kept]])
    return Lexicon(starts, words[1][kept], table, unaligned, jumps)


def _round(
    source: Side,
    target: Side,
    cells: Indices,
    cell_starts: NDArray[np.int64],
    models: tuple[Table, Table, Table],
    use_jumps: bool,
) -> tuple[Table, Table, NDArray[np.float64]]:
    counts = np.zeros_like(models[0]), np.zeros_like(models[1]), np.zeros((2, JUMPS))
    expect(*source, *target, cells, cell_starts, *models, *counts, use_jumps)
    return counts


def _shares(counts: NDArray) -> Table:
    return (counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)


def _number_pairs(
    source: Side, target: Side, cell_starts: NDArray[np.int64], width: int
) -> tuple[Indices, tuple[Indices, Indices]]:
    """The cells, and the two words of each pair that they name, in the order of the source's."""
    positions = np.argsort(source.tokens, kind="stable")
    positions = positions[source.tokens[positions] != BOUNDARY]
    pairs = np.searchsorted(source.starts, positions, "right") - 1
    # Only the part that is written takes memory.
    cells, left, right = (np.empty(cell_starts[-1], np.int32) for _ in range(3))
    seen = np.full(width, NONE, np.int32)
    count = _fill_cells(
        *source[:2], *target[:2], positions, pairs, cell_starts, seen, cells, left, right
    )
    return cells, (left[:count], right[:count])


@compiled()
def _fill_cells(
    source: Indices,
    source_starts: Indices,
    target: Indices,
    target_starts: Indices,
    positions: NDArray[np.int64],
    pairs: NDArray[np.int64],
    cell_starts: NDArray[np.int64],
    seen: Indices,
    cells: Indices,
    left: Indices,
    right: Indices,
) -> int:
    count = 0
    for index in range(len(positions)):
        word, pair = source[positions[index]], pairs[index]
        if cell_starts[pair + 1] == cell_starts[pair]:
            continue
        columns = target_starts[pair + 1] - target_starts[pair] - 1
        first = cell_starts[pair] + (positions[index] - source_starts[pair]) * columns
        for column in range(columns):
            other = target[target_starts[pair] + column]
            if seen[other] == NONE or left[seen[other]] != word:
                seen[other], left[count], right[count] = count, word, other
                count += 1
            cells[first + column] = seen[other]
    return count
