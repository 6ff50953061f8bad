"""A stack of Transformer layers, encoder or decoder, in one compiled call.

Plain loops stand where numpy calls would be shorter, since each such call adds to the compile time.
Every floating-point sum runs over one token's values, so its order depends on no other token.
"""

import math
from typing import NamedTuple

import numpy as np

from ...texts.compiling import compiled
from .architecture import GELU, RELU, SWISH
from .products import Matrices, multiply

_SUMS_IN_ANY_ORDER = {"reassoc", "contract", "nsz"}


class Stack(NamedTuple):
    """The weights of an encoder or a decoder. An encoder's two `cross` are never read."""

    self_in: Matrices
    """Queries, keys and values."""
    self_out: Matrices
    cross_in: Matrices
    cross_out: Matrices
    feed_in: Matrices
    """With a gate, the gate's values come first."""
    feed_out: Matrices
    norms: np.ndarray
    """The gain and shift of each normalisation, in the order of use."""
    bias: np.ndarray
    """What is added to self-attention scores, by head and offset from query to key, centred."""


class Style(NamedTuple):
    activation: int
    gated: bool
    centred: bool
    """Whether normalising takes the mean away."""
    normalises_after: bool
    epsilon: float
    aligning_layers: tuple[int, int]
    """The first, and the one after the last."""


@compiled(error_model="numpy")
def run_stack(
    stack: Stack, style: Style, rows: np.ndarray, start: int, past: np.ndarray, source: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The states of consecutive tokens from `start` on, and their attention to the source.

    `past` and `source` hold keys and values by position and layer. Those of these tokens are
    written to `past`. An encoder has an empty source, and its tokens see those that follow them.
    """
    count, length = len(rows), len(source)
    attention = np.zeros((count, length), np.float32)
    norm = np.int64(0)
    for layer in range(len(stack.self_in.panels)):
        for block in range(3):
            if block == 1 and not length:
                continue
            entered = rows if style.normalises_after else _normalise(rows, stack, style, norm)
            inward = (stack.self_in, stack.cross_in, stack.feed_in)[block]
            outward = (stack.self_out, stack.cross_out, stack.feed_out)[block]
            inner = multiply(entered, inward, layer)
            if block == 2:
                inner = _activate(inner, style)
            else:
                projected, held = inner, past if block == 0 else source
                inner = np.zeros((count, past.shape[2] // 2), np.float32)
                if block == 0:
                    _remember(projected, past[start:], layer)
                for row in range(count):
                    seen = length if block else start + (row + 1 if length else count)
                    offset = -1 if block else stack.bias.shape[1] // 2 - start - row
                    weights = _attend(projected[row], held[:seen], layer, stack, offset, inner[row])
                    if block == 1 and style.aligning_layers[0] <= layer < style.aligning_layers[1]:
                        _average(weights, attention[row])
            rows = _add(multiply(inner, outward, layer), rows)
            if style.normalises_after:
                rows = _normalise(rows, stack, style, norm)
            norm += 1
    return rows if style.normalises_after else _normalise(rows, stack, style, norm), attention


@compiled(error_model="numpy", fastmath=_SUMS_IN_ANY_ORDER)
def _normalise(rows: np.ndarray, stack: Stack, style: Style, number: int) -> np.ndarray:
    count, width = rows.shape
    gain, shift = stack.norms[number, 0], stack.norms[number, 1]
    results = np.empty((count, width), np.float32)
    for row in range(count):
        total = squares = np.float32(0)
        for at in range(width if style.centred else 0):
            total += rows[row, at]
        mean = np.float32(total / width)
        for at in range(width):
            squares += (rows[row, at] - mean) * (rows[row, at] - mean)
        scale = np.float32(1 / math.sqrt(squares / width + style.epsilon))
        for at in range(width):
            results[row, at] = (rows[row, at] - mean) * scale * gain[at] + shift[at]
    return results


@compiled()
def _remember(projected: np.ndarray, past: np.ndarray, layer: int) -> None:
    for row in range(len(projected)):
        entry = projected[row, -past.shape[2] :]
        for at in range(len(entry)):
            past[row, layer, at] = entry[at]


@compiled(error_model="numpy", fastmath=_SUMS_IN_ANY_ORDER)
def _attend(
    query: np.ndarray, held: np.ndarray, layer: int, stack: Stack, offset: int, result: np.ndarray
) -> np.ndarray:
    """Add one token's mix of values to `result`, and give its weights by head and position.

    `offset` is where the first position lies in the stack's bias, or -1 for no bias.
    """
    heads, seen = len(stack.bias), len(held)
    width = len(result) // heads
    weights = np.empty((heads, seen), np.float32)
    for position in range(seen):
        entry = held[position, layer]
        for head in range(heads):
            total = stack.bias[head, offset + position] if offset >= 0 else np.float32(0)
            for at in range(np.uint64(head * width), np.uint64((head + 1) * width)):
                total += query[at] * entry[at]
            weights[head, position] = total
    for head in range(heads):
        largest, total = weights[head, 0], np.float32(0)
        for position in range(seen):
            largest = max(largest, weights[head, position])
        for position in range(seen):
            # The floor keeps out numbers so small that processors take a slow path for them.
            weight = math.exp(max(weights[head, position] - largest, np.float32(-40)))
            weights[head, position] = weight
            total += weight
        for position in range(seen):
            weights[head, position] /= total
    for position in range(seen):
        values = held[position, layer, len(result) :]
        for head in range(heads):
            weight = weights[head, position]
            for at in range(np.uint64(head * width), np.uint64((head + 1) * width)):
                result[at] += weight * values[at]
    return weights


@compiled(error_model="numpy")
def _average(weights: np.ndarray, result: np.ndarray) -> None:
    for head in range(len(weights)):
        for position in range(len(result)):
            result[position] += weights[head, position] / len(weights)


@compiled(error_model="numpy")
def _activate(rows: np.ndarray, style: Style) -> np.ndarray:
    width = rows.shape[1] // 2 if style.gated else rows.shape[1]
    results = np.empty((len(rows), width), np.float32)
    for row in range(len(rows)):
        for at in range(width):
            value = rows[row, at]
            if style.activation == RELU:
                results[row, at] = max(value, np.float32(0))
            elif style.activation == SWISH:
                results[row, at] = value / (np.float32(1) + math.exp(-value))
            elif style.activation == GELU:
                results[row, at] = value * (1 + math.erf(value / math.sqrt(2))) / 2
            else:
                bent = math.sqrt(2 / math.pi) * (value + 0.044715 * value * value * value)
                results[row, at] = value / (1 + math.exp(-2 * bent))
        for at in range(width if style.gated else 0):
            results[row, at] *= rows[row, np.uint64(width + at)]
    return results


@compiled()
def _add(changes: np.ndarray, rows: np.ndarray) -> np.ndarray:
    for row in range(len(rows)):
        for at in range(rows.shape[1]):
            changes[row, at] += rows[row, at]
    return changes
