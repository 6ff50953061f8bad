import json

import pandas as pd
import pytest
from typer.testing import CliRunner

from tests.scripted import ScriptedEngine, install
from tprlab.cli.main import app

SICK, ILL = "Le chat est très malade.", "Le chat va mal."
SOURCES = [f"Cat {number}" for number in range(10)]
NAME = "</script><b>{{ 1 + 1 }}\"'"


@pytest.fixture
def emulate(tmp_path, monkeypatch):
    monkeypatch.setenv("TPRLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    install(monkeypatch, ScriptedEngine(dict.fromkeys(SOURCES, (SICK, ILL)), doubtful=["est"]))
    (tmp_path / "cats.csv").write_text("en;fr\n" + "".join(f"{each};{ILL}\n" for each in SOURCES))

    def run(*arguments):
        common = ["emulate", "--engine", NAME, "--source", "en", "--target", "fr"]
        result = CliRunner().invoke(app, [*common, *arguments], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_json_has_the_headline_figures_as_fractions(emulate, tmp_path):
    (tmp_path / "cats.en").write_text("\n".join(SOURCES))
    (tmp_path / "cats.fr").write_text(f"{ILL}\n" * 10)
    for files in (["cats.csv"], ["cats.en", "--reference", "cats.fr"]):
        printed = json.loads(emulate(*files, "--json"))
        figures = [printed[name] for name in ("ksr", "ksmr", "wsr", "wpa", "wsr_rejecting")]
        assert figures == [5 / 15, 3 / 15, 1 / 4, 3 / 4, 0]


def test_the_page_draws_its_figures_offline_and_keeps_a_name_as_text(emulate, tmp_path, visitor):
    printed = emulate("cats.csv", "--words", "1,3", "--learn", "--active", "--out", "out")
    assert "ghost, 1 word   0.400 [0.400, 0.400]" in printed
    assert len(pd.read_csv(tmp_path / "out" / "emulation_active.csv")) == 3 * 8

    visitor.page.goto((tmp_path / "out" / "emulation.html").as_uri())
    assert visitor.page.locator(".js-plotly-plot .scatterlayer").count() == 5
    assert NAME in visitor.page.locator("th").all_text_contents()
    assert NAME in visitor.page.locator(".legendtext").first.text_content()
    assert [url for url in visitor.requests if not url.startswith(("file:", "data:"))] == []

    emulate("cats.csv", "--out", "out")
    assert not (tmp_path / "out" / "emulation_active.csv").exists()
