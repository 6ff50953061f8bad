"""An n-gram model with interpolated, modified Kneser-Ney smoothing (Chen and Goodman 1998).

An n-gram is known by its number, which is also the state after it. The empty one is 0.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...texts.compiling import compiled
from ..graphs.lattice import Indices
from .corpus import BOUNDARY
from .hashing import Keys, empty_slots, slot_of

ORDER = 4
START = 1
"""The state at the start of a segment."""


class LanguageModel(NamedTuple):
    slots: Indices
    keys: Keys
    """The number of the n-gram less its last word, and that word."""
    chance: NDArray[np.float32]
    """Of its last word after the others. That of the empty n-gram is the uniform one."""
    backoff: NDArray[np.float32]
    suffix: Indices
    """The n-gram less its first word."""
    after: Indices
    """The state that follows it."""


class Mixture(NamedTuple):
    """The trained model, and that of the segments learned since, which has `share` of the say."""

    trained: LanguageModel
    learned: LanguageModel
    share: float


MIXED_START = START << 32 | START


def train_language_model(tokens: Indices, words: int) -> LanguageModel:
    """From segments that each follow a `BOUNDARY` and end in one, in a vocabulary of `words`."""
    room = ORDER * len(tokens) + 2
    keys, orders = np.zeros(room, np.int64), np.zeros(room, np.int8)
    suffix, counts = np.zeros(room, np.int32), np.zeros(room, np.int32)
    size = _count(tokens, empty_slots(room), keys, orders, suffix, counts)
    keys, orders = keys[:size].copy(), orders[:size].copy()
    suffix, counts = suffix[:size].copy(), counts[:size].copy()

    chance, backoff = np.full(size, 1 / words, np.float32), np.ones(size, np.float32)
    for order in range(1, ORDER + 1):
        own = np.flatnonzero((orders == order) & (counts > 0))
        context, taken = keys[own] >> 32, _discounts(counts[own])[np.minimum(counts[own], 3)]
        totals = np.bincount(context, counts[own])[context]
        backoff[context] = np.bincount(context, taken)[context] / totals
        chance[own] = (counts[own] - taken) / totals + backoff[context] * chance[suffix[own]]
    slots = empty_slots(size)
    _index(slots, keys)
    after = np.where(orders < ORDER, np.arange(size, dtype=np.int32), suffix)
    return LanguageModel(slots, keys, chance, backoff, suffix, after)


def _discounts(counts: Indices) -> NDArray[np.float64]:
    """For counts of 0, 1, 2 and more. One of each count is added, for the sake of tiny corpora."""
    n = np.bincount(np.minimum(counts, 5), minlength=6) + 1.0
    y = n[1] / (n[1] + 2 * n[2])
    return np.array([0, *(max(c - (c + 1) * y * n[c + 1] / n[c], y) for c in (1, 2, 3))])


@compiled()
def _count(
    tokens: Indices,
    slots: Indices,
    keys: Keys,
    orders: NDArray[np.int8],
    suffix: Indices,
    counts: Indices,
) -> int:
    """The longest n-grams count their occurrences, and the others the words seen before them."""
    keys[START], orders[START] = BOUNDARY, 1
    slots[slot_of(slots, keys, keys[START])] = START
    contexts, size, known = np.zeros(ORDER + 1, np.int64), 2, 1
    for position in range(1, len(tokens)):
        if tokens[position - 1] == BOUNDARY:
            contexts[1], known = START, 1
        shorter = 0
        for length in range(known + 1):
            key = contexts[length] << 32 | tokens[position]
            slot = slot_of(slots, keys, key)
            if not slots[slot]:
                slots[slot], keys[size], orders[size], suffix[size] = size, key, length + 1, shorter
                counts[shorter] += 1
                size += 1
            contexts[length], shorter = shorter, slots[slot]
        counts[shorter] += 1
        contexts[known + 1], known = shorter, min(known + 1, ORDER - 1)
    return size


@compiled()
def _index(slots: Indices, keys: Keys) -> None:
    for number in range(1, len(keys)):
        slots[slot_of(slots, keys, keys[number])] = number


@compiled(inline="always")
def _step(model: LanguageModel, state: int | np.int64, word: int) -> tuple[Any, Any]:
    """The word's probability, and the next state."""
    chance = 1.0
    while True:
        found = model.slots[slot_of(model.slots, model.keys, state << 32 | word)]
        if found:
            return chance * model.chance[found], np.int64(model.after[found])
        chance *= model.backoff[state]
        if not state:
            return chance * model.chance[0], 0
        state = np.int64(model.suffix[state])


@compiled(_nrt=False)
def read(model: Mixture, state: int, words: Indices, start: int, end: int) -> tuple[float, int]:
    """The log-probability of `words[start:end]` from a state of both models, and the next state."""
    trained, learned, product = state >> 32, state & 0xFFFFFFFF, 1.0
    for place in range(start, end):
        chance, trained = _step(model.trained, trained, words[place])
        if model.share:
            recent, learned = _step(model.learned, learned, words[place])
            chance += model.share * (recent - chance)
        product *= chance
    return np.log(product), trained << 32 | (learned if model.share else 0)


@compiled()
def read_each(
    model: Mixture, state: int, words: Indices, bounds: Indices, out: NDArray[np.float64]
) -> None:
    """The log-probability of each phrase from the same state."""
    for phrase in range(len(out)):
        out[phrase] = read(model, state, words, bounds[phrase], bounds[phrase + 1])[0]
