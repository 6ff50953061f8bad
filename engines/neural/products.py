"""Products with int8 weights that treat each token alone.

A token's values are scaled by their own largest and integer sums are exact, so its result has the
same bits whichever tokens share the call.
"""

import platform
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from ...texts.compiling import compiled

_PANEL = 32
"""Outputs. Their weights for two inputs fill one line of the processor's cache."""
_LINES_AHEAD = 128
"""Enough to cover the wait for main memory, where the weights mostly are."""
_ADDS_PAIRS = platform.machine().lower() in ("x86_64", "amd64")
"""x86 multiplies and adds two neighbours in one instruction; others do better to add them last."""


class Linear(NamedTuple):
    weight: np.ndarray
    """By output and input, as torch keeps it."""
    bias: np.ndarray


class Matrices(NamedTuple):
    """Linear layers of one shape, laid out in the order in which a product reads them."""

    panels: np.ndarray
    """By layer, panel of outputs, pair of inputs, and then output and member of the pair."""
    scales: np.ndarray
    biases: np.ndarray


def pack(layers: Sequence[Linear]) -> Matrices:
    weights = np.stack([layer.weight for layer in layers], dtype=np.float32)
    count, outputs, inputs = weights.shape
    scales = np.maximum(np.abs(weights).max(axis=2), np.float32(1e-12)) / np.float32(127)
    weights /= scales[..., None]
    levels = np.rint(weights, out=weights).astype(np.int8)
    levels = np.pad(levels, [(0, 0), (0, -outputs % _PANEL), (0, inputs % 2)])
    pairs = levels.shape[2] // 2
    panels = levels.reshape(count, -1, _PANEL, pairs, 2).swapaxes(2, 3)
    biases = np.stack([layer.bias for layer in layers], dtype=np.float32)
    return Matrices(panels.reshape(count, -1, pairs, 2 * _PANEL), scales, biases)


def _tile(tokens: int, adds_pairs: bool = _ADDS_PAIRS) -> Any:
    """The inner loop: one panel times so many tokens, with the sums kept in vector registers.

    It is spelled out in portable vectors because the plain loop compiles to a tenth of the speed.
    """
    byte, short, whole, index = (ir.IntType(bits) for bits in (8, 16, 32, 64))
    wide = ir.VectorType(whole, 2 * _PANEL)

    def generate(context: Any, code: Any, signature: Any, arguments: Any) -> None:
        panel, values, used, sums = (
            context.make_array(kind)(context, code, array)
            for kind, array in zip(signature.args, arguments[:4], strict=False)
        )

        def row(array: Any, number: int) -> Any:
            length = code.extract_value(array.shape, 1)
            return code.gep(array.data, [code.mul(length, index(number))])

        def pick(vector: Any, lanes: Sequence[int]) -> Any:
            return code.shuffle_vector(vector, vector, ir.VectorType(whole, len(lanes))(lanes))

        def add_pairs(vector: Any) -> Any:
            return code.add(*(pick(vector, list(range(at, 2 * _PANEL, 2))) for at in (0, 1)))

        def load(pointer: Any, kind: Any) -> Any:
            return code.load(code.bitcast(pointer, kind.as_pointer()), align=1)

        zeros = (ir.VectorType(whole, _PANEL) if adds_pairs else wide)(None)
        totals = [cgutils.alloca_once_value(code, zeros) for _ in range(tokens)]
        fetch = code.module.declare_intrinsic(
            "llvm.prefetch.p0",
            fnty=ir.FunctionType(ir.VoidType(), [byte.as_pointer(), whole, whole, whole]),
        )
        with cgutils.for_range(code, used.nitems) as loop:
            pair = code.load(code.gep(used.data, [loop.index]))
            line = code.gep(panel.data, [code.mul(pair, index(2 * _PANEL))])
            ahead = code.gep(line, [arguments[5]])
            code.call(fetch, [ahead, whole(0), whole(3), whole(1)])
            weights = code.sext(load(line, ir.VectorType(byte, 2 * _PANEL)), wide)
            for token, total in enumerate(totals):
                two = load(
                    code.gep(row(values, token), [code.add(pair, pair)]), ir.VectorType(whole, 1)
                )
                spread = code.bitcast(pick(two, [0] * _PANEL), ir.VectorType(short, 2 * _PANEL))
                products = code.mul(weights, code.sext(spread, wide))
                products = add_pairs(products) if adds_pairs else products
                code.store(code.add(code.load(total), products), total)
        for token, total in enumerate(totals):
            result = code.load(total) if adds_pairs else add_pairs(code.load(total))
            place = code.gep(row(sums, token), [arguments[4]])
            code.store(result, code.bitcast(place, result.type.as_pointer()), align=1)

    @intrinsic
    def tile(_: Any, panel: Any, values: Any, used: Any, sums: Any, column: Any, ahead: Any) -> Any:
        return types.void(panel, values, used, sums, types.int64, types.int64), generate

    return tile


_one, _two, _three, _four = (_tile(tokens) for tokens in (1, 2, 3, 4))


@compiled(error_model="numpy")
def multiply(rows: np.ndarray, matrices: Matrices, layer: int) -> np.ndarray:
    """Each row through one of the linear layers."""
    panels, scales, biases = matrices.panels[layer], matrices.scales[layer], matrices.biases[layer]
    count, pairs = len(rows), panels.shape[1]
    values, steps, used = _quantise(rows, pairs)
    # Where most lines are skipped, the next one to be read is the same line of the next panel.
    ahead = 2 * _PANEL * (_LINES_AHEAD if 2 * len(used) > pairs else pairs)
    sums = np.empty((count, len(panels) * _PANEL), np.int32)
    for number in range(len(panels)):
        panel, column = panels[number], number * _PANEL
        for first in range(0, count, 4):
            arguments = panel, values[first:], used, sums[first:], column, ahead
            if count - first == 1:
                _one(*arguments)
            elif count - first == 2:
                _two(*arguments)
            elif count - first == 3:
                _three(*arguments)
            else:
                _four(*arguments)
    results = np.empty((count, len(scales)), np.float32)
    for row in range(count):
        step = steps[row]
        for output in range(len(scales)):
            scaled = np.float32(sums[row, output]) * step * scales[output]
            results[row, output] = scaled + biases[output]
    return results


@compiled(error_model="numpy")
def _quantise(rows: np.ndarray, pairs: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows in 16 bits, the size of a step in each, and the pairs that are not all zero."""
    count, inputs = rows.shape
    levels = np.float32(min(32_767, (2**31 - 1) // (127 * inputs)))  # No sum can overflow.
    values = np.zeros((count, 2 * pairs), np.int16)
    steps = np.empty(count, np.float32)
    seen = np.zeros(2 * pairs, np.int16)
    # The bits of a float without its sign are ordered as its size is, and compare in vectors.
    bits = rows.view(np.int32)
    for row in range(count):
        largest = np.int32(1 << 28)
        for at in range(inputs):
            largest = max(largest, np.int32(bits[row, at] & 0x7FFF_FFFF))
        step = steps[row] = np.int32(largest).view(np.float32) / levels
        for at in range(inputs):
            values[row, at] = np.int16(np.rint(rows[row, at] / step))
            seen[at] |= values[row, at]
    used, length = np.empty(pairs, np.int64), 0
    for pair in range(pairs):
        used[length] = pair
        length += (seen[2 * pair] | seen[2 * pair + 1]) != 0
    return values, steps, used[:length]


@compiled()
def dots(keys: np.ndarray, query: np.ndarray) -> np.ndarray:
    """The product of each row of bytes with one more, which numpy has no fast way to take."""
    results = np.empty(len(keys), np.float32)
    for row in range(len(keys)):
        total = np.int32(0)
        for at in range(len(query)):
            total = np.int32(total + np.int32(keys[row, at]) * np.int32(query[at]))
        results[row] = total
    return results
