import numba
import numpy as np
import pytest

from tprlab.engines.neural import products
from tprlab.engines.neural.products import Linear, dots, multiply, pack


def whole_layer(chance, outputs, inputs):
    """Weights that int8 holds exactly."""
    weight = chance.integers(-127, 128, (outputs, inputs))
    weight[:, 0] = 127
    return Linear(weight, chance.normal(size=outputs))


@pytest.mark.parametrize("tokens", [1, 2, 3, 4, 5, 11])
@pytest.mark.parametrize(("outputs", "inputs"), [(1, 1), (33, 7), (64, 512)])
def test_a_product_is_numpys(tokens, outputs, inputs):
    chance = np.random.default_rng(tokens)
    layers = [whole_layer(chance, outputs, inputs) for _ in range(2)]
    rows = chance.normal(size=(tokens, inputs)).astype(np.float32)
    rows[:, 1::3] = rows[:, 2::3] = 0
    expected = rows @ layers[1].weight.T + layers[1].bias
    assert multiply(rows, pack(layers), 1) == pytest.approx(expected, abs=0.2)


def test_a_row_of_zeros_gives_the_bias():
    layer = whole_layer(np.random.default_rng(0), 5, 8)
    assert multiply(np.zeros((1, 8), np.float32), pack([layer]), 0)[0] == pytest.approx(layer.bias)


@pytest.mark.parametrize("inputs", [512, 517, 8_192])
def test_the_largest_sum_does_not_overflow(inputs):
    layer = Linear(np.full((1, inputs), -2.0), np.zeros(1))
    result = multiply(np.full((1, inputs), 3, np.float32), pack([layer]), 0)
    assert result[0, 0] == pytest.approx(-6 * inputs)


@pytest.mark.parametrize("adds_pairs", [True, False])
def test_the_loop_of_each_kind_of_processor_gives_the_exact_sums(adds_pairs):
    chance = np.random.default_rng(1)
    layer, tile = whole_layer(chance, 32, 40), products._tile(3, adds_pairs)
    values = chance.integers(-32_767, 32_768, (3, 40), np.int16)
    sums = np.zeros((3, 32), np.int32)
    run = numba.njit(lambda panel, values, used, sums: tile(panel, values, used, sums, 0, 0))
    run(pack([layer]).panels[0, 0], values, np.arange(20), sums)
    assert np.array_equal(sums, values @ layer.weight.T)


def test_dots_are_numpys():
    keys = np.random.default_rng(2).integers(-127, 128, (9, 70), np.int8)
    assert np.array_equal(dots(keys, keys[3]), keys.astype(int) @ keys[3])
