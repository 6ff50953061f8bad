import json

import numpy as np
import pandas as pd
import pytest
from statsmodels.stats.inter_rater import cohens_kappa

from tests.analysis.review.record import LEVELS, RECORDED, SHAPES, ratings
from tprlab.analysis.review.agreement import Aspect, agreement
from tprlab.analysis.review.coefficients import cohen_kappa, krippendorff_alpha
from tprlab.analysis.review.distance import reviewer_edits


def long(matrix):
    reviewers, units = np.nonzero(~np.isnan(matrix))
    names = [f"R{each}" for each in reviewers]
    return pd.DataFrame({"unit": units, "reviewer": names, "value": matrix[reviewers, units]})


def their_kappa(first, second, weights=None):
    table = np.zeros((5, 5))
    for one, other in zip(first, second, strict=True):
        table[int(one) - 1, int(other) - 1] += 1
    return cohens_kappa(table, wt=weights).kappa


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("case", range(len(SHAPES)))
def test_alpha_is_that_of_the_package_krippendorff(level, case):
    values = long(ratings(case))
    expected = json.loads(RECORDED.read_text())[level][case]
    assert krippendorff_alpha(values["unit"], values["value"], level) == pytest.approx(expected)


def test_each_two_reviewers_kappa_is_that_of_statsmodels():
    matrix = ratings(2)
    whole, pairs = agreement(Aspect("score", "ordinal", long(matrix)))
    assert len(pairs) == 6
    for pair in pairs:
        both = matrix[[int(pair[name][1]) for name in ("reviewer", "other_reviewer")]]
        both = both[:, ~np.isnan(both).any(axis=0)]
        assert pair["units"] == both.shape[1]
        assert pair["kappa"] == pytest.approx(their_kappa(*both))
        assert pair["weighted_kappa"] == pytest.approx(their_kappa(*both, "quadratic"))
    total = sum(pair["kappa"] * pair["units"] for pair in pairs)
    assert whole["kappa"] == pytest.approx(total / sum(pair["units"] for pair in pairs))
    assert whole["units"] == ((~np.isnan(matrix)).sum(axis=0) > 1).sum()


def test_a_point_that_nobody_chose_keeps_its_place_in_the_weights():
    first, second = [1, 2, 5, 5, 1, 2], [2, 5, 5, 2, 1, 1]
    expected = their_kappa(first, second, "quadratic")
    assert cohen_kappa(first, second, quadratic=True) == pytest.approx(expected)


def test_where_chance_explains_everything_there_is_no_figure():
    assert np.isnan(cohen_kappa([3, 3], [3, 3]))
    assert np.isnan(krippendorff_alpha([1, 1, 2, 2, 3], [4, 4, 4, 4, 1], "ordinal"))
    assert np.isnan(krippendorff_alpha([1, 2], [4, 5], "nominal"))


@pytest.mark.parametrize(
    ("text", "revised", "expected"),
    [
        ("a b c", "a b c", (0, 3)),
        ("a b c", "a x c", (1, 3)),
        ("a b c", "a b x c", (1, 4)),
        ("a b c", "a c", (1, 3)),
        ("a b", "x y", (2, 2)),
        ("a b", "b c", (2, 3)),
        ("Le chat", "le chat.", (2, 2)),
        ("猫病了", "猫生病了", (1, 4)),
    ],
)
def test_the_reviewer_distance_counts_edits_among_all_words(text, revised, expected):
    assert reviewer_edits(text, revised) == expected
