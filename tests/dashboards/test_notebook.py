import re
from pathlib import Path

import pandas as pd
import pytest

from tprlab import analysis, dashboards
from tprlab.dashboards.figures.style import COLOURS
from tprlab.texts.errors import InputError

TIMES = """participant,condition,segment,seconds,keys,chars
T1,ht,1,10,10,8
T1,pe,2,4,3,1
T2,ht,2,20,3,1
T2,pe,1,6,1,4
"""


@pytest.fixture
def results(tmp_path):
    (tmp_path / "creamt").mkdir()
    (tmp_path / "creamt" / "times.csv").write_text(TIMES)
    return analysis.load(tmp_path / "creamt")


def test_a_table_has_seconds_and_ratios_of_sums(results):
    assert dashboards.table(results.segments, ["tdur_ms", "ksr"]).to_dict() == {
        "Tdur (s per segment)": {"ht": 15, "pe": 5},
        "KSR (keystrokes per character)": {"ht": 13 / 9, "pe": 4 / 5},
    }
    means = dashboards.table(
        results.segments.assign(simulated=True), "ksr", value="mean_of_participants"
    )
    assert means.to_dict() == {
        "KSR (keystrokes per character, simulated)": {"ht": 2.125, "pe": 1.625}
    }
    with pytest.raises(InputError, match=r'no measure "Tdur"\. Did you mean "tdur_ms"'):
        dashboards.table(results.segments, "Tdur")


def test_a_figure_has_the_same_numbers_and_one_study(results):
    assert dashboards.figure(results.segments, "tdur_ms").data[0].x == (15, 5)
    points = dashboards.figure(results.segments, "tdur_ms", by="segment").data
    assert [trace.y for trace in points] == [(10, 20), (6, 4)]
    with pytest.raises(InputError, match="no segment that counts has a value for hter"):
        dashboards.figure(results.segments, "hter", by="participant")
    with pytest.raises(InputError, match="one study"):
        dashboards.figure(results.segments.assign(study=[*"aabb"]), "tdur_ms")


@pytest.mark.filterwarnings("error::pandas.errors.PerformanceWarning")
def test_the_manual_runs(results, tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "notebook.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert capsys.readouterr().out.startswith("Results: 4 segments, 2 participants")
    assert "1.44" in Path("table.tex").read_text()
    assert analysis.load("results").segments["tdur_ms"].sum() == 40_000


def test_a_condition_has_one_colour_in_all_figures(results):
    names = ["itp", "pe", "scratch", "pe"]
    bars = dashboards.figure(results.segments.assign(condition=names), "tdur_ms").data[0]
    effects = pd.DataFrame(
        {"condition": ["pe", "itp"], "baseline": "scratch", "ratio": 1, "lower": 0.5, "upper": 2}
    ).assign(study="s", simulated=False, label="Tdur")
    points = dashboards.effects_figure(effects).data
    blue, orange, green = COLOURS[:3]
    assert bars.marker.color == (green, orange, blue)
    assert [(trace.y, trace.marker.color) for trace in points] == [((0,), orange), ((1,), green)]
