import math

import numpy as np
import pandas as pd
import pytest

from tprlab.analysis import quality
from tprlab.texts.errors import InputError

pytestmark = pytest.mark.parametrize("name", ["ter", "bleu", "chrf", "wer", "cer"])


def score(name, hypotheses, references):
    return getattr(quality, name)(hypotheses, references)


def pool(name, table):
    return getattr(quality, f"corpus_{name}")(table)


@pytest.mark.parametrize("nothing", [None, math.nan, pd.NA, [], [None], np.array([])])
def test_a_missing_reference_empties_its_row_alone(name, nothing):
    table = score(name, ["a", "a b c"], [nothing, "a b d"])
    assert table.iloc[0].dropna().to_dict() == {"problem": "no reference"}
    assert table[name][1] == score(name, ["a b c"], ["a b d"])[name][0]
    pooled = pool(name, table)
    assert (pooled.segments, pooled.skipped) == (1, 1)


@pytest.mark.parametrize("hypotheses", [[], [None], pd.Series([math.nan])])
def test_nothing_to_score_keeps_the_columns_and_pools_to_nan(name, hypotheses):
    table = score(name, hypotheses, ["a"] * len(hypotheses))
    assert table.dtypes.equals(score(name, ["a"], ["a"]).dtypes)
    assert table.problem.tolist() == ["no hypothesis"] * len(hypotheses)
    assert math.isnan(pool(name, table).score)


def test_a_blank_beside_a_reference_is_no_reference(name):
    table = score(name, ["a b c"], [["", "a b d", None, " "]])
    assert table.equals(score(name, ["a b c"], ["a b d"]))


def test_rows_pair_by_position_and_keep_the_index_of_the_hypotheses(name):
    hypotheses = pd.Series(["a b", None, "c d"], index=[7, 7, 2])
    table = score(name, hypotheses, pd.Series(["a b", "x", "c x"], index=[2, 1, 0]))
    assert table.index.tolist() == [7, 7, 2]
    plain = score(name, ["a b", None, "c d"], ["a b", "x", "c x"])
    assert table.reset_index(drop=True).equals(plain)


def test_accents_count_the_same_however_they_are_encoded(name):
    assert score(name, ["e\u0301l é"], ["él e\u0301"]).equals(score(name, ["él é"], ["él é"]))


def test_a_text_past_the_limit_is_refused_and_the_rest_are_scored(name):
    longest = "abc " * 25_000
    table = score(name, [longest, longest + "d", "a"], ["abc", "a", ["a", longest + "d"]])
    assert table[name].notna().tolist() == [True, False, False]
    assert set(table.problem[1:]) == {"a text has more than 100,000 characters"}


@pytest.mark.parametrize(
    ("hypotheses", "references", "message"),
    [
        ("ab", ["a", "b"], "`hypotheses` must be a list"),
        (["a", "b"], "ab", "`references` must be a list"),
        (["a"], None, "`references` must be a list"),
        ({"a", "b"}, ["a", "b"], "not of type set"),
        (["a"], pd.DataFrame({"a": ["b"]}), "not of type DataFrame"),
        (["a", "b", "c"], [["a", "b", "c"]], r"hypotheses \(3\) differs .* \(1\)"),
        ([["a", "b"]], ["a b"], r"`hypotheses\[0\]` holds a value of type list"),
        (["a", "3"], ["a", 3], r"`references\[1\]` holds a value of type int"),
    ],
)
def test_wrong_shapes_are_named(name, hypotheses, references, message):
    with pytest.raises(InputError, match=message):
        score(name, hypotheses, references)


def test_pooling_takes_only_its_own_table(name):
    other = score("wer" if name == "cer" else "cer", ["a"], ["a"])
    for wrong in (["a"], other):
        with pytest.raises(InputError, match=f"takes the table that {name}"):
            pool(name, wrong)
