"""In a balanced design, each model's test is a textbook one on means."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tprlab.analysis.review.models import PreferenceModel, ScoreModel


def outputs(reviewers=3, sources=14):
    """Every reviewer judges both systems' outputs."""
    chance = np.random.default_rng(4)
    cells = product(range(sources), range(2), range(reviewers))
    source, system, reviewer = np.array(list(cells)).T
    score = 0.4 * system + chance.normal(0, 0.3, len(source))
    for codes in (source, 2 * source + system, reviewer):
        score += chance.normal(0, 1, codes.max() + 1)[codes]
    return pd.DataFrame(
        {
            "score": score,
            "unit": 2 * source + system,
            "source": [f"s{each}" for each in source],
            "condition": np.array(["old", "new"])[system],
            "reviewer": [f"R{each}" for each in reviewer],
            "participant": "",
            "baseline_participant": "",
            "document": "",
            "own_texts": False,
        }
    )


def assert_same(tested, expected):
    found = tested.found
    assert (found.estimate / found.se)[0] == pytest.approx(expected.statistic, rel=1e-4)
    assert (found.df[0], found.p[0]) == pytest.approx((expected.df, expected.pvalue), rel=1e-3)


def test_reviewers_who_always_agree_are_as_good_as_one():
    rows = outputs()
    rows["score"] = rows.groupby("unit")["score"].transform("first")
    own = rows.groupby(["source", "condition"])["score"].first().unstack()
    tested = ScoreModel(rows, ["old", "new"]).difference((1, 0))
    assert_same(tested, stats.ttest_rel(own["new"], own["old"]))


def test_a_text_counts_once_however_many_reviewers_judge_it():
    rows = outputs()
    means = rows.groupby(["source", "condition"])["score"].mean().unstack()
    tested = ScoreModel(rows, ["old", "new"]).difference((1, 0))
    assert tested.formula == "score ~ condition + (1 | item) + reviewer + (1 | text)"
    assert_same(tested, stats.ttest_rel(means["new"], means["old"]))


def test_a_harsh_reviewer_who_had_more_of_one_system_does_not_count_against_it():
    rows = outputs()
    rows = rows[(rows["reviewer"] != "R0") | (rows["condition"] == "new") | (rows["unit"] < 4)]
    harsher = rows.assign(score=rows["score"] - 10 * (rows["reviewer"] == "R0"))
    fair, harsh = (ScoreModel(each, ["old", "new"]).difference((1, 0)) for each in (rows, harsher))
    assert harsh.found.estimate == pytest.approx(fair.found.estimate, abs=1e-5)


def test_many_reviewers_are_a_sample_who_may_differ_in_what_they_make_of_a_system():
    formula = ScoreModel(outputs(reviewers=6, sources=4), ["old", "new"]).formula
    assert "(1 | reviewer) + (1 | reviewer:condition)" in formula


def test_systems_that_share_no_reviewer_or_no_source_are_not_tested():
    rows = outputs(reviewers=2)
    new = rows["condition"] == "new"
    for kept, reason in (
        ((rows["reviewer"] == "R0") == new, "No reviewer has judged both new and old."),
        ((rows["unit"] < 14) == new, "No source segment was judged in both new and old."),
    ):
        assert ScoreModel(rows[kept], ["old", "new"]).difference((1, 0)).reason == reason


def test_a_preference_is_tested_on_its_pairs():
    rows = outputs().query("condition == 'new'").assign(shown=1)
    expected = stats.ttest_1samp(rows.groupby("unit")["score"].mean(), 0)
    assert_same(PreferenceModel(rows).mean(), expected)


def test_a_liking_for_the_first_side_is_no_preference():
    rows = outputs().query("condition == 'new'")
    rows = rows.assign(shown=1 + (np.arange(len(rows)) % 5 == 0))
    biased = rows.assign(score=rows["score"] + 3 * np.where(rows["shown"] == 1, 1, -1))
    fair, found = (PreferenceModel(each).mean().found for each in (rows, biased))
    assert found.estimate == pytest.approx(fair.estimate, abs=1e-5)


def test_an_able_translator_wins_for_both_conditions_and_so_for_neither():
    rows = outputs(sources=24).query("condition == 'new'").assign(shown=1, own_texts=True)
    pair = rows["unit"].to_numpy() // 2
    one, other = pair % 3, 3 + pair // 3 % 2
    own, baseline = np.where(pair < 12, [one, other], [other, one])
    rows = rows.assign(participant=own.astype(str), baseline_participant=baseline.astype(str))
    abler = rows.assign(score=rows["score"] + 2 * (own == 0) - 2 * (baseline == 0))
    plain, found = (PreferenceModel(each).mean().found for each in (rows, abler))
    np.testing.assert_allclose(found, plain, rtol=1e-3)
    assert "author_" not in PreferenceModel(rows[pair < 12]).formula


def test_the_slope_is_per_doubling_of_the_time():
    rows = outputs()
    doublings = np.random.default_rng(1).normal(0, 1, 28)[rows["unit"]]
    rows = rows.assign(pace_ms=900 * 2**doublings)
    steeper = rows.assign(score=rows["score"] + 0.7 * doublings)
    flat, steep = (ScoreModel(each, ["old", "new"], pace=True).slope() for each in (rows, steeper))
    assert steep.found.estimate - flat.found.estimate == pytest.approx(0.7, abs=1e-5)
