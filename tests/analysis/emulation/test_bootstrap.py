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
    share = (expected.bootstrap_distribution >= 0).mean()
    assert p_value(differences) == pytest.approx(2 * share, abs=0.02)


@pytest.mark.parametrize(("shift", "expected"), [(0, 1), (1, 2 / 1001)])
def test_p_runs_from_one_in_all_resamples_to_one(shift, expected):
    keys, characters = np.arange(12), np.full(12, 20)
    assert p_value(ratios(keys + shift, characters) - ratios(keys, characters)) == expected


def test_a_few_segments_give_no_interval():
    figures = ratios([1, 2], [4, 4])
    assert figures.tolist() == [3 / 8]
    assert np.isnan([*interval(figures).values(), p_value(figures)]).all()
