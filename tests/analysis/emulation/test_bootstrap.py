import numpy as np
import pytest
from scipy import stats

from tprlab.analysis.emulation.bootstrap import interval, p_value, resampled_sums


def ratios(keys, characters):
    sums = resampled_sums(np.column_stack([keys, characters]))
    return sums[:, 0] / sums[:, 1]


def test_the_interval_of_a_difference_is_scipys():
    chance = np.random.default_rng(1)
    characters = chance.integers(20, 200, 80)
    first = chance.binomial(characters, chance.uniform(0.2, 0.7, 80))
    second = first - chance.integers(-3, 5, 80)
    expected = stats.bootstrap(
        (first, second, characters),
        lambda a, b, c, axis: (b - a).sum(axis) / c.sum(axis),
        paired=True,
        method="percentile",
        random_state=chance,
    )
    differences = ratios(second, characters) - ratios(first, characters)
    low, high = expected.confidence_interval
    assert interval(differences) == pytest.approx({"low": low, "high": high}, abs=(high - low) / 20)


@pytest.mark.parametrize("changes", [[0] * 12, [1, 1, 1, 1] + [0] * 8, [3, -1, 2, 0, 5, -2] * 2])
def test_p_is_that_of_scipys_exact_test(changes):
    first, characters = np.arange(12.0) + 5, np.arange(12.0) + 30
    second = first + changes
    expected = stats.permutation_test(
        (first, second), lambda a, b: (b - a).sum(), permutation_type="samples", n_resamples=np.inf
    )
    tables = (np.column_stack([keys, characters]) for keys in (first, second))
    found = p_value(*tables, lambda sums: sums[:, 0] / sums[:, 1])
    assert found == pytest.approx(expected.pvalue, abs=0.03)


def test_a_few_segments_give_no_interval():
    figures = ratios([1, 2], [4, 4])
    assert figures.tolist() == [3 / 8]
    assert np.isnan(list(interval(figures).values())).all()
