import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchmarks.simulated import crossover
from tprlab import analysis
from tprlab.analysis.questionnaires.rank_tests import friedman, wilcoxon
from tprlab.study.protocol.analysis import Analysis
from tprlab.texts.errors import InputError

PEOPLE = [f"P0{n}" for n in range(1, 9)]


@pytest.fixture
def load(tmp_path):
    def loaded(answers, times=None, **options):
        times = crossover(1, 8, 12) if times is None else times
        times.to_csv(tmp_path / "times.csv", index=False)
        pd.DataFrame(answers).to_csv(tmp_path / "form.csv", index=False)
        asked = Analysis(surveys=str(tmp_path / "form.csv"), **options)
        return analysis.load(tmp_path / "times.csv", settings=analysis.Settings(analysis=asked))

    return loaded


@pytest.mark.parametrize(
    "differences", [[1, 2, 3, 4, -5, 6], [1, 1, -1, 2, 2, 0, 0, 3], [1, -1], [0.5] * 7]
)
def test_wilcoxon_is_the_exact_permutation_test(differences):
    theirs = stats.wilcoxon(differences, method=stats.PermutationMethod())
    ours = wilcoxon(np.array(differences, dtype=float))
    assert [ours["statistic"], ours["p"]] == pytest.approx([theirs.statistic, theirs.pvalue])


def test_effect_sizes_at_their_ends_and_between():
    assert wilcoxon(np.array([1.0, 2, -3, 4]))["effect_size"] == pytest.approx((7 - 3) / 10)
    assert [wilcoxon(np.zeros(3))[name] for name in ("p", "effect_size")] == [1, 0]
    assert friedman(np.array([[1, 2, 3], [2, 4, 5.0]]))["effect_size"] == pytest.approx(1)
    assert friedman(np.ones((4, 3)))["p"] == 1


def test_three_conditions_get_friedman_and_corrected_pairs(load):
    ratings = {
        "participant": PEOPLE * 3,
        "condition": np.repeat(list("ABC"), 8),
        "easy": np.repeat([1, 3, 3], 8),
    }
    tests = load(ratings).opinions.tests
    assert tests["compared"].tolist() == ["A, B, C", "B against A", "C against A", "C against B"]
    assert tests["p_holm"].tolist() == pytest.approx(
        [stats.chi2.sf(16, 2), 3 * 2 / 2**8, 3 * 2 / 2**8, 1]
    )


def test_between_participants_it_is_mann_whitney(load):
    ratings = {"participant": PEOPLE, "condition": list("AAAABBBB"), "easy": range(1, 9)}
    row = load(ratings).opinions.tests.iloc[0]
    assert row[["test", "p", "effect_size"]].tolist() == ["Mann-Whitney", pytest.approx(2 / 70), 1]


def test_a_scale_reverses_its_items_for_its_score_and_alpha(load):
    answers = {
        "participant": PEOPLE[:4],
        "a": [1, 2, 3, 5],
        "b": [4, 4, 2, None],
        "c": [1, 3, 5, 5],
    }
    results = load(
        answers, scales={"ease": {"items": list("abc"), "reversed": "b", "range": [1, 5]}}
    )
    assert results.scores["score"].fillna(-1).tolist() == pytest.approx([4 / 3, 7 / 3, 4, -1])
    # The items' variances are 1, 4/3 and 4, and that of their sums (4, 7, 12) is 49/3.
    row = results.opinions.reliability.iloc[0]
    assert row[["responses", "alpha"]].tolist() == pytest.approx([3, 1.5 * (1 - 19 / 49)])


def test_a_survey_can_hold_the_sus(load):
    items = {f"q{n}": [1, 3, 5] if n % 2 else [5, 3, 1] for n in range(1, 11)}
    results = load(
        {"participant": PEOPLE[:3]} | items,
        scales={"use": {"standard": "SUS", "items": list(items)}},
    )
    assert results.scores["score"].tolist() == [0, 50, 100]
    assert results.opinions.reliability["alpha"].tolist() == pytest.approx([1])
    with pytest.raises(InputError, match='"q11", which nobody was asked'):
        load({"participant": PEOPLE[:3]} | items, scales={"use": {"items": ["q1", "q11"]}})


def test_felt_speed_is_held_against_time_with_the_texts_taken_out(load):
    times = crossover(1, 8, 12, ratio=0.3, slopes=(0, 0))
    times["fdur_ms"] *= np.where(times["document"] == "D2", 20, 1)
    answers = {"participant": PEOPLE, "faster": ["B"] * 4 + ["the old way"] * 3 + ["neither"]}
    results = load(answers, times, speed_question="faster", speed_answers={"the old way": "A"})
    table = results.opinions.perceived_speed
    assert set(table["measured_fastest"]) == {"B"}
    assert table["agrees"].tolist() == ["yes"] * 4 + ["no"] * 3 + [""]
    assert (table["felt_ratio"] < 1).tolist() == [True] * 4 + [False] * 4


def test_a_scale_says_why_it_has_no_score(load):
    answers = {"participant": PEOPLE[:2], "a": [1, 9], "b": ["Agree", "Disagree"]}
    with pytest.raises(InputError, match='such as "Agree", are no numbers'):
        load(answers, scales={"ease": {"items": ["a", "b"]}})
    results = load(answers, scales={"ease": {"items": ["a"], "range": [1, 5]}})
    assert results.scores["score"].fillna(-1).tolist() == [1, -1]
    assert "outside 1 to 5, such as 9" in results.notes[-1]


@pytest.mark.parametrize(
    ("question", "note"),
    [("fastr", 'Did you mean "faster"'), ("faster", 'as no opinion: "the old way"')],
)
def test_a_slip_in_the_speed_question_is_noted(load, question, note):
    answers = {"participant": PEOPLE, "faster": ["B", "the old way"] * 4}
    assert note in load(answers, speed_question=question).notes[-1]


def test_no_difference_is_no_slip(load):
    answers = {"participant": PEOPLE, "faster": ["A", "B", "No difference", "B"] * 2}
    assert not any("no opinion" in note for note in load(answers, speed_question="faster").notes)
