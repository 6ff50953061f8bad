from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from typer.testing import CliRunner

from benchmarks.simulated import crossover
from tprlab import analysis
from tprlab.analysis.statistics.power import planned_rows, power
from tprlab.analysis.statistics.variation import DEFAULT, Spread, Variation, of_pilot
from tprlab.cli.main import app
from tprlab.study.protocol.reading import read_protocol
from tprlab.texts.errors import InputError

PROTOCOLS = Path(__file__).parents[3] / "protocols"


def run(*options):
    given = ["power", str(PROTOCOLS / "demo"), "--runs", "5", *options]
    return CliRunner().invoke(app, given, catch_exceptions=False).stdout


def test_power_is_that_of_the_t_test_where_only_people_differ():
    variation = Variation({"participant": Spread(0.3, 0.2)}, 0.02, "")
    design = read_protocol(PROTOCOLS / "demo")
    found = power(design, [12], [6], ratio=0.87, margin=0.05, variation=variation, runs=200)
    # Twelve differences, less a degree of freedom each for their mean, document and order.
    shifts = np.log([1 / 0.87, 1.05 / 0.87]) / (0.2 / np.sqrt(12))
    expected = stats.nct.sf(stats.t.ppf([0.975, 0.95], 9), 9, shifts)
    assert found[["power", "no_slower"]].iloc[0].tolist() == pytest.approx(expected, abs=0.07)


def test_documents_are_stretched_and_the_rotation_is_kept():
    rows = planned_rows(read_protocol(PROTOCOLS / "sanchis-trilles"), 6, 90)
    assert set(rows.groupby(["participant", "condition"]).size()) == {30}
    assert set(rows.groupby(["item", "condition"]).size()) == {2}


def test_a_pilot_gives_back_the_variances_that_it_was_drawn_from():
    found = of_pilot(analysis.Comparison(crossover(1, 100, 100, slopes=(0.2, 0.3)), "fdur_ms"))
    figures = [*found.spreads["participant"], *found.spreads["item"], found.residual]
    assert figures == pytest.approx([0.3, 0.2, 0.25, 0.3, 0.45], abs=0.06)


def test_a_pilot_of_one_condition_borrows_the_slopes_and_says_so():
    found = of_pilot(analysis.Comparison(crossover(1).assign(condition="A"), "fdur_ms"))
    assert found.spreads["item"].slope == DEFAULT.spreads["item"].slope
    assert "which it cannot tell" in found.source
    with pytest.raises(InputError, match="at least two participants"):
        of_pilot(analysis.Comparison(crossover(1, 1), "fdur_ms"))


def test_the_defaults_are_creamts(shared_data):
    found = of_pilot(analysis.load(shared_data / "creamt").compare("fdur_ms"))
    assert np.array(list(found.spreads.values())) == pytest.approx(
        np.array(list(DEFAULT.spreads.values())), abs=0.0051
    )
    assert found.residual == pytest.approx(DEFAULT.residual, abs=0.0051)


def test_the_command_prints_a_grid_with_its_reasons_and_source():
    said = run("--participants", "2,8", "--segments", "6 12", "--effect", "90%")
    assert [line.split() for line in said.splitlines()[3:5]] == [
        ["2", "-", "-"],
        ["8", "100%", "100%"],
    ]
    assert "too few participants" in said
    assert "CREAMT" in said


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--effect", "0.85"], "as in 10%"),
        (["--effect", "100%"], "below 100%"),
        (["--participants", "ten"], "whole numbers"),
        (["--participants", "5000", "--segments", "5000"], "The limit is"),
    ],
)
def test_the_command_refuses(options, message):
    with pytest.raises(InputError, match=message):
        run(*options)
