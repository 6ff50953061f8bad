import pytest

from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.analysis.differences import differences


def test_a_change_needs_the_baseline_and_another_condition(tmp_path):
    both = Page().begin(0).open(1).type("abcd", 500).confirm()
    both.begin(1).open(1, "abc").type("d", 1000).confirm()
    study = Study(tmp_path).add("P01", [task("scratch", 1, 1), task("pe", 1, 1)], both)
    study.add("P02", [task("pe", 1, 1)], Page().begin(0).open(1, "a").type("b").confirm())
    found = differences(
        analysis.load(tmp_path).segments, ["ksr", "characters_per_second"], "scratch"
    )
    assert found.to_dict("records") == [
        {"participant": "P01", "condition": "pe", "baseline": "scratch"}
        | {"ksr": pytest.approx(1 / 4 - 1), "characters_per_second": pytest.approx(4 - 2)}
    ]
