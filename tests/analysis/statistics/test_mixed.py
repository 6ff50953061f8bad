import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from benchmarks.lmertest import HAS_R, differences, lmertest
from benchmarks.models import real_cases
from benchmarks.simulated import crossover
from tests.analysis.statistics.record import CASES, FULL, RECORDED
from tprlab import analysis
from tprlab.texts.errors import InputError

LIMITS = {"estimate": 0.001, "se": 0.001, "df": 0.01}
TABLE = crossover(1, 6, 12)


def assert_agrees(model, theirs):
    assert list(model.coefficients.index) == list(theirs.index)
    apart = differences(model.coefficients, theirs)
    assert {name: apart[name] < limit for name, limit in LIMITS.items()} == dict.fromkeys(
        LIMITS, True
    )
    assert model.coefficients["p"].tolist() == pytest.approx(theirs["p"].tolist(), abs=1e-3)
    assert model.fit.criterion == pytest.approx(theirs["criterion"].iloc[0], abs=1e-3)
    assert model.variances["sd"].iloc[-1] == pytest.approx(theirs["sigma"].iloc[0], rel=1e-3)


@pytest.mark.parametrize("case", CASES)
def test_simulated_sets_give_what_lmertest_gave(case):
    formula, how = CASES[case]
    theirs = pd.read_csv(RECORDED, index_col=["case", "term"]).loc[case]
    assert_agrees(analysis.mixed_model(crossover(**how), formula), theirs)


@pytest.mark.skipif(not HAS_R, reason="needs R with lmerTest")
def test_creamt_and_lecontra_give_what_lmertest_gives(shared_data):
    for _, table, formula in real_cases(shared_data):
        assert_agrees(analysis.mixed_model(table, formula), lmertest(table, formula))


def test_one_way_layout_has_the_textbook_variances_and_predictions():
    table = pd.DataFrame({"g": list("aabbcc"), "y": [1, 3, 5, 7, 12, 14]})
    model = analysis.mixed_model(table, "y ~ 1 + (1 | g)")
    # Mean squares of 62 between and 2 within.
    assert (model.variances["sd"] ** 2).tolist() == pytest.approx([30, 2], rel=1e-5)
    expected = [7, np.sqrt(62 / 6), 2]
    assert model.coefficients.iloc[0][["estimate", "se", "df"]].tolist() == pytest.approx(
        expected, rel=1e-5
    )
    shrunk = np.array([-5, -1, 6]) * 30 / 31
    assert model.random_effects["g"]["(Intercept)"].tolist() == pytest.approx(shrunk, rel=1e-5)
    assert model.residuals.tolist() == pytest.approx(table["y"] - 7 - shrunk.repeat(2), rel=1e-5)


def test_without_random_terms_it_is_least_squares():
    ours = analysis.mixed_model(TABLE, "fdur_ms ~ condition * position").coefficients
    theirs = smf.ols("fdur_ms ~ condition * position", TABLE).fit()
    assert ours[["estimate", "se", "p"]].to_numpy() == pytest.approx(
        np.column_stack([theirs.params, theirs.bse, theirs.pvalues])
    )


def test_units_and_the_order_of_rows_change_no_test():
    formula = "fdur_ms ~ condition + position + (1 + position | participant) + (1 | item)"
    other = TABLE.assign(fdur_ms=TABLE["fdur_ms"] * 1e6 + 1e13, position=TABLE["position"] * 1e4)
    one, two = (analysis.mixed_model(t, formula).coefficients for t in (TABLE, other[::-1]))
    assert two[["t", "df"]][1:].to_numpy() == pytest.approx(
        one[["t", "df"]][1:].to_numpy(), rel=1e-4
    )


def test_rows_with_missing_values_are_left_out_and_counted():
    holed = TABLE.assign(fdur_ms=TABLE["fdur_ms"].mask(TABLE.index < 2))
    holed.loc[2, "condition"] = ""
    model = analysis.mixed_model(holed, FULL)
    pd.testing.assert_frame_equal(
        model.coefficients, analysis.mixed_model(TABLE[3:], FULL).coefficients
    )
    assert model.notes[0] == "Rows left out for a missing value: 3."


@pytest.mark.parametrize(
    ("column", "term"),
    [
        (pd.Categorical(["z", "a"], ["z", "unused", "a"]), "`my c`a"),
        (["PE", "ht"], "`my c`PE"),
        ([False, True], "`my c`TRUE"),
        (pd.array([0, 1], "Int64"), "`my c`"),
    ],
)
def test_terms_are_named_as_in_r(column, term):
    table = TABLE.assign(**{"my c": pd.Series(column).take([0, 1] * 36).array})
    model = analysis.mixed_model(table, "fdur_ms ~ `my c` + (1 | participant)")
    assert list(model.coefficients.index) == ["(Intercept)", term]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("", "ends too soon"),
        ("fdur_ms + condition", "needs an outcome"),
        ("fdur_ms ~ condition + (1 | item", "not closed"),
        ("fdur_ms ~ conditon", 'Did you mean "condition"'),
        ("condition ~ task", "must hold numbers"),
        ("log(kdur_ms) ~ condition + (1 | item)", "as the log of 0 is"),
        ("log(fdur_ms - 50000) ~ condition", "infinite or undefined"),
        ("fdur_ms ~ system(task)", "cannot be worked out"),
        ("fdur_ms ~ __import__('os')", "out of place"),
        ("fdur_ms ~ 2 * task", "cannot be a term"),
        ("fdur_ms ~ (1 | participant:item)", "cannot be told from the residual"),
        ("fdur_ms ~ (1 | factor(0 * task))", "only one level"),
        ("fdur_ms ~ (0 | item)", "each side of the bar"),
        ("fdur_ms ~ 0 + (1 | item)", "needs an intercept"),
        ("task ~ I(2 * task) + (1 | item)", "fits every row exactly"),
        ("source_words ~ condition + (1 | item)", "leave no residual"),
        ("fdur_ms ~ " + "(" * 100 + "task" + ")" * 100, "nested too deeply"),
        ("fdur_ms ~ " + "*".join("abcdefghijklmnop"), "limit of 500 terms"),
    ],
)
def test_a_formula_that_cannot_be_fitted_says_why(formula, message):
    with pytest.raises(InputError, match=message):
        analysis.mixed_model(TABLE, formula)
