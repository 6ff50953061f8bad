import pytest

from tests.analysis.stores import Page, Study, task
from tprlab import analysis


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    # Keys and characters: P01 has 4 for 2 and 6 for 6, P02 has 3 for 1, then a soft keyboard.
    first = Page().open(1).type("abc").erase().confirm().open(2).type("abcdef").confirm()
    first.open(3).type("corrupt").confirm(text="other")
    second = Page().open(1).type("ab").erase().confirm()
    second.open(2).key("unknown", 900).edit("type", "abcd").confirm()
    second.begin(1).open(1).type("never confirmed").leave()
    study = Study(tmp_path_factory.mktemp("study")).add("P01", [task("scratch")], first)
    study.add("P02", [task("scratch"), task("open", document="dogs")], second)
    return analysis.load(study.folder)


def test_the_pooled_ratio_and_the_mean_of_participants(results):
    summary = analysis.summarize(results.segments).set_index(["condition", "measure"])
    figures = ["pooled", "mean_of_participants", "participants", "segments", "excluded_segments"]
    assert summary.loc[("scratch", "ksr"), figures].tolist() == [13 / 9, (10 / 8 + 3) / 2, 2, 3, 1]
    assert summary.loc[("scratch", "tdur_ms"), figures].tolist() == [550, 550, 2, 4, 1]
    spread = summary.loc[("scratch", "tdur_ms"), ["sd_of_participants", "total"]]
    assert spread.tolist() == pytest.approx([100 / 2**0.5, 2200])
    assert summary.loc[("open", "tdur_ms"), figures].fillna(-1).tolist() == [-1, -1, 0, 0, 1]
    assert summary.loc[("scratch", "hter"), figures].fillna(-1).tolist() == [-1, -1, 0, 0, 1]


def test_any_rows_by_any_columns(results):
    chosen = results.segments[results.segments["condition"] == "scratch"].iloc[::-1]
    summary = analysis.summarize(chosen, ["level", "participant"], ["characters"])
    assert summary[["level", "participant", "pooled"]].to_numpy().tolist() == [
        ["easy", "P01", 2],
        ["easy", "P02", 1],
        ["hard", "P01", 6],
        ["hard", "P02", 4],
    ]


def test_sessions_leave_out_excluded_segments_but_not_from_the_time_in_visits(results):
    columns = ["visits_ms", "tdur_ms", "keystrokes", "ksr", "segments", "excluded_segments"]
    assert results.sessions[columns].fillna(-1).to_numpy().tolist() == [
        [1700, 1000, 10, 10 / 8, 2, 1],
        [1200, 1200, -1, 3, 2, 0],
        [1500, -1, -1, -1, 0, 1],
    ]
    assert "2 of 6 segments" in results.notes[0]


def test_measures_keep_their_order_within_each_group(results):
    measures = analysis.summarize(results.segments)["measure"].tolist()
    in_table = [name for name in results.segments if name in measures]
    assert measures == in_table * 2
