import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import ttost_paired

from benchmarks.error_rates import error_rates
from benchmarks.simulated import crossover
from tprlab.analysis.statistics.comparison import Comparison
from tprlab.analysis.statistics.plan import Plan
from tprlab.study.protocol.analysis import Analysis

TABLE = crossover(1, 8, 12, ratio=0.6)
BETWEEN = TABLE.assign(condition=np.where(TABLE["participant"] < "P05", "A", "B"))
SLOPES = "(1 + condition | participant) + (1 + condition | item)"


def compare(table, outcome="fdur_ms", **options):
    return Comparison(table, outcome, Plan(Analysis(**options)))


def effect(table, outcome="fdur_ms", **options):
    return compare(table, outcome, **options).effects.iloc[0]


def per_task(table):
    keys = ["participant", "condition", "document", "task"]
    return table.groupby(keys, as_index=False)["fdur_ms"].sum()


def log_means(table):
    return (
        np.log(table["fdur_ms"])
        .groupby([table["participant"], table["condition"]])
        .mean()
        .unstack()
    )


@pytest.mark.parametrize(
    ("table", "terms"),
    [
        (TABLE, f"document + log_words + log_position + log_task + {SLOPES}"),
        (
            crossover(1, 8, 24, documents=6),
            f"log_words + log_position + log_task + {SLOPES} + (1 + condition | document)",
        ),
        (
            BETWEEN.drop(columns=["task", "position"]),
            "document + log_words + (1 | participant) + (1 + condition | item)",
        ),
        (per_task(TABLE), "document + log_task + (1 | participant)"),
        (
            crossover(1, 10, 20, conditions="ABCDE")[
                ["participant", "condition", "item", "fdur_ms"]
            ],
            "(1 | participant) + (1 | participant:condition) + (1 | item) + (1 | item:condition)",
        ),
        (per_task(BETWEEN).query("document == 'D1'").drop(columns="task"), ""),
    ],
    ids=["crossover", "six documents", "between", "per task", "five conditions", "one row each"],
)
def test_each_design_gets_its_model(table, terms):
    found = compare(table)
    assert found.formula == f"log(time) ~ condition + {terms}".removesuffix(" + ")
    assert found.effects["p"].notna().all()
    assert ("on these texts" in found.effects["sentence"][0]) == ("| document" not in terms)


@pytest.mark.parametrize("outcome", ["fdur_ms", "kdur_ms"])
@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (TABLE[:0], "no usable segment"),
        (TABLE.query("condition == 'A'"), "only one condition"),
        (TABLE.query("participant == 'P01'"), "separated from person"),
        (BETWEEN.query("participant >= 'P04'"), "Only one participant worked in A"),
        (TABLE.assign(condition=TABLE["document"]), "separated from document"),
        (TABLE.assign(condition=TABLE["document"], document=""), "separated from the text"),
        (TABLE.assign(task=1 + (TABLE["condition"] == "A")), "did all of B first"),
        (
            TABLE.assign(task=np.nan, position=TABLE["position"] + 6 * (TABLE["condition"] == "B")),
            "did all of A first",
        ),
        (TABLE.query("participant < 'P03'"), "too few participants"),
    ],
)
def test_a_design_that_cannot_tell_gets_a_reason_and_no_p_value(table, outcome, reason):
    found = compare(table, outcome)
    (row,) = found.effects.to_dict("records")
    assert reason in row["sentence"]
    assert found.effects.filter(regex="^p$|p_|_p$|lower|upper").isna().all(axis=None)
    assert found.coefficients.empty


def test_only_the_confounded_pairs_go_untested():
    table = crossover(2, 12, 18, conditions="ABC")
    table["task"] = np.where(table["condition"] == "A", 0, table["task"])
    found = compare(table)
    assert found.effects["p"].notna().tolist() == [False, False, True]
    assert found.coefficients["p"].isna().all()


def test_an_unknown_order_is_said():
    assert not [note for note in compare(TABLE).notes if "order" in note]
    assert "order in which" in compare(TABLE.assign(task=np.nan)).notes[0]


def test_a_row_for_each_participant_and_condition_is_the_paired_t_test():
    table = per_task(TABLE)[["participant", "condition", "fdur_ms"]]
    table["fdur_ms"] *= np.repeat(np.arange(1, 9), 2)
    logs, row = log_means(table), effect(table, margin="90%")
    test = stats.ttest_rel(logs["B"], logs["A"])
    assert [row["lower"], row["upper"]] == pytest.approx(
        np.exp(test.confidence_interval()), rel=1e-4
    )
    both, _, upper = ttost_paired(logs["B"], logs["A"], -np.log(1.9), np.log(1.9))
    assert row[["p", "p_equivalent", "p_no_slower"]].tolist() == pytest.approx(
        [test.pvalue, both, upper[1]], rel=1e-3
    )
    assert "A typical task" in row["sentence"]


@pytest.mark.parametrize("documents_known", [True, False])
def test_the_by_participant_test_is_that_of_hills_and_armitage(documents_known):
    table = crossover(3, 7, 12).drop(columns="task")
    logs = log_means(table)
    differences = logs["B"] - logs["A"]
    test = stats.ttest_ind(differences[0::2], -differences[1::2])
    row = effect(table if documents_known else table.drop(columns="document"))
    assert row["by_participant_p"] == pytest.approx(test.pvalue)
    middle = (differences[0::2].mean() + differences[1::2].mean()) / 2
    assert row["by_participant_ratio"] == pytest.approx(np.exp(middle))


def test_between_participants_it_is_the_two_sample_test():
    logs = log_means(BETWEEN)
    test = stats.ttest_ind(logs["A"].dropna(), logs["B"].dropna())
    assert effect(BETWEEN)["by_participant_p"] == pytest.approx(test.pvalue)


def test_means_and_own_effects_agree_with_the_effect():
    found = compare(TABLE)
    first, second = found.means["mean"]
    assert second / first == pytest.approx(found.effects["ratio"][0])
    logs = log_means(TABLE)
    assert np.sqrt(first * second) == pytest.approx(np.exp(logs.mean(axis=None)))
    assert found.own_effects["ratio"].tolist() == pytest.approx(
        np.exp(logs["B"] - logs["A"]).tolist()
    )


def test_a_slow_document_changes_own_effects_but_not_adjusted_ones():
    slow = TABLE.assign(fdur_ms=TABLE["fdur_ms"] * np.where(TABLE["document"] == "D2", 3, 1))
    change = compare(slow).own_effects.iloc[:, -2:] / compare(TABLE).own_effects.iloc[:, -2:]
    assert change["ratio"].tolist() == pytest.approx([3, 1 / 3] * 4)
    assert change["adjusted_ratio"].tolist() == pytest.approx([1] * 8)


def test_holm_corrects_over_the_pairs_and_the_baseline_only_turns_them():
    table = crossover(4, 9, 18, conditions="ABC", ratio=0.7)
    effects, turned = compare(table).effects, compare(table, baseline="C").effects
    assert effects["p_holm"].tolist() == pytest.approx(
        multipletests(effects["p"], method="holm")[1]
    )
    assert turned[["condition", "baseline"]].to_numpy().tolist() == [
        list("AC"),
        list("BC"),
        list("BA"),
    ]
    assert turned["ratio"][0] == pytest.approx(1 / effects["ratio"][1], rel=1e-4)
    assert turned["p"][0] == pytest.approx(effects["p"][1], rel=1e-2)


def test_zeros_are_kept_and_the_interval_is_the_two_way_jackknife():
    def log_ratio(rows):
        means = rows.groupby("condition")["kdur_ms"].mean()
        return np.log(means["B"] / means["A"])

    def variance(units):
        left = [log_ratio(TABLE[units != unit]) for unit in units.unique()]
        return np.var(left) * (len(left) - 1)

    people, items = TABLE["participant"], TABLE["item"]
    expected = variance(people) + max(0, variance(items) - variance(people + items))
    row = effect(TABLE, "kdur_ms")
    assert [row["ratio"], row["se"] ** 2] == pytest.approx([np.exp(log_ratio(TABLE)), expected])
    assert row["condition_zeros"] == (TABLE.query("condition == 'B'")["kdur_ms"] == 0).mean()
    assert "faster" not in row["sentence"]


def test_a_time_with_one_zero_is_compared_by_its_sums():
    table = TABLE.assign(fdur_ms=TABLE["fdur_ms"].mask(TABLE.index == 0, 0))
    sums, row = table.groupby("condition")["fdur_ms"].sum(), effect(table)
    assert (row["method"], row["segments"]) == ("ratio of sums", len(table))
    assert row["ratio"] == pytest.approx(sums["B"] / sums["A"])


def test_a_ratio_is_pooled_from_its_parts():
    table = TABLE.assign(keystrokes=TABLE["kdur_ms"], characters=TABLE["source_words"], ksr=1.0)
    sums = table.groupby("condition")[["keystrokes", "characters"]].sum()
    means = compare(table, "ksr").means["mean"]
    assert means.tolist() == pytest.approx((sums["keystrokes"] / sums["characters"]).tolist())


def test_nothing_in_one_condition_has_a_ratio_but_no_interval():
    row = effect(TABLE.assign(kdur_ms=TABLE["kdur_ms"] * (TABLE["condition"] == "A")), "kdur_ms")
    assert (row["ratio"], row["condition_zeros"]) == (0, 1)
    assert "No interval" in row["reason"]


def test_excluded_rows_never_count_and_flagged_ones_are_tried_without():
    flagged, excluded = TABLE.index % 9 == 0, TABLE.index % 9 == 1
    table = TABLE.assign(flags=np.where(flagged, "long_absence", ""), excluded=excluded)
    row = effect(table.assign(fdur_ms=table["fdur_ms"].mask(excluded, 1e9)))
    assert row["ratio"] == pytest.approx(effect(TABLE[~excluded])["ratio"])
    assert row["unflagged_ratio"] == pytest.approx(effect(TABLE[~excluded & ~flagged])["ratio"])
    assert row["flagged_segments"] == flagged.sum()


@pytest.mark.parametrize(
    ("ratio", "margin", "words"),
    [
        (0.5, "", "B was faster than A on these texts. A typical segment took 0."),
        (2, "", "B was slower than A"),
        (1, "", "The interval allows B to take up to"),
        (1, "50%", "equivalent within the margin of 50%"),
        (0.5, "10%", "By the margin of 10%, B is no slower"),
        (1, "1%", "not ruled out that B is slower by the margin of 1%"),
    ],
)
def test_the_verdict(ratio, margin, words):
    row = effect(crossover(5, 24, 36, ratio=ratio, slopes=(0.05, 0.05)), margin=margin)
    assert words in row["sentence"]
    assert row["largest_slowdown"] == pytest.approx(max(0, row["upper"] - 1))


def test_a_covariate_takes_out_what_it_explains():
    hardness = np.random.default_rng(1).normal(0, 1, len(TABLE)) + (TABLE["condition"] == "B")
    table = TABLE.assign(**{"how hard": hardness.astype("str")})
    harder = table.assign(fdur_ms=table["fdur_ms"] * np.exp(hardness))
    ratios = [effect(each, covariates=["how hard"])["ratio"] for each in (table, harder)]
    assert ratios[0] == pytest.approx(ratios[1])
    assert effect(harder)["ratio"] > 2 * ratios[1]


@pytest.mark.parametrize("outcome", ["fdur_ms", "kdur_ms"])
@pytest.mark.parametrize("levels", [("novice", "pro"), (0, 1)])
def test_a_moderator_that_doubles_the_effect_doubles_its_interaction(outcome, levels):
    table = crossover(6, 16, 16)
    second = table["participant"] > "P08"
    table["kind"] = np.where(second, levels[1], levels[0])
    doubled = table.assign(**{outcome: table[outcome] * (1 + second * (table["condition"] == "B"))})
    one, two = (compare(each, outcome, moderators=["kind"]).moderation for each in (table, doubled))
    assert one["kind"].tolist() == ["effect", "effect", "interaction"]
    assert (two["ratio"] / one["ratio"]).tolist() == pytest.approx([1, 2, 2])
    assert one["ratio"][2] == pytest.approx(one["ratio"][1] / one["ratio"][0])


def test_a_numeric_moderator_is_per_standard_deviation_with_slopes_of_its_own():
    words = TABLE["source_words"]
    growth = 1.5 ** ((words - words.mean()) / words.std() * (TABLE["condition"] == "B"))
    tables = TABLE, TABLE.assign(fdur_ms=TABLE["fdur_ms"] * growth)
    one, two = (compare(table, moderators=["source_words"]) for table in tables)
    assert (two.moderation["ratio"] / one.moderation["ratio"]).tolist() == pytest.approx(
        [1, 1.5, 1.5]
    )
    assert "(0 + slope_2 | participant)" in one.moderated["source_words"][1].design.formula


def test_the_learning_curve_counts_segments_that_were_left_out():
    table = TABLE.assign(
        fdur_ms=TABLE["source_words"] * TABLE["position"], excluded=TABLE["position"] == 1
    )
    curve = compare(table).learning.query("condition == 'A'")
    assert curve["position"].tolist() == pytest.approx(curve["value"].tolist()) == [2, 3, 4, 5, 6]


@settings(max_examples=25)
@given(st.sets(st.integers(0, 35), max_size=30), st.sampled_from(["fdur_ms", "kdur_ms"]))
def test_any_few_rows_give_tables_and_either_a_test_or_a_reason(rows, outcome):
    table = crossover(7, 6, 6, conditions="ABC").iloc[sorted(rows)]
    found = compare(
        table.assign(flags=np.where(table.index % 5, "", "x")),
        outcome,
        moderators=["task"],
        margin="5%",
    )
    for name in (
        "means",
        "coefficients",
        "variances",
        "residuals",
        "own_effects",
        "learning",
        "moderation",
    ):
        assert isinstance(getattr(found, name), pd.DataFrame)
    assert (found.effects["p"].between(0, 1) == (found.effects["reason"] == "")).all()
    assert "nan" not in " ".join(
        [*found.effects["sentence"], *found.moderation["sentence"], *found.notes]
    )


def test_false_findings_are_rare_and_intervals_cover():
    """benchmarks/error_rates.py has the full trial. With 40 studies, 6 misses are within chance."""
    rates = error_rates(40, 6, 12)
    assert (rates["false findings"] <= 0.125).all()
    assert (rates["coverage"] >= 0.85).all()
