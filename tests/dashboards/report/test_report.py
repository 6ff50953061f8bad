import io
import shutil
import subprocess
import zipfile
from pathlib import Path

import lxml.html
import pandas as pd
import pytest
from typer.testing import CliRunner

from benchmarks.lmertest import HAS_R
from benchmarks.simulated import crossover
from tests.analysis.readers.logs import translog, typed
from tprlab import analysis
from tprlab.analysis.rules import Rule
from tprlab.cli.main import app
from tprlab.dashboards.report.writing import write_report
from tprlab.study.protocol.analysis import Analysis
from tprlab.texts.errors import InputError

SAMPLE = Path(__file__).parents[3] / "sample_logs" / "demo"
ODD = '[é] </script><img src=x onerror=alert(1)> 50% \\input{x} "); q() #'


def report(table, folder, **options):
    table.to_csv(folder / "times.csv", index=False)
    results = analysis.load(
        folder / "times.csv", settings=analysis.Settings(analysis=Analysis(**options))
    )
    write_report(results, folder / "report.html", folder / "files")
    return results


def text(folder):
    page = lxml.html.parse(folder / "report.html")
    return " ".join(" ".join(page.xpath("//body//text()[not(ancestor::script)]")).split())


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    table = crossover(1, 12, 18, conditions="ABC", ratio=0.7, slopes=(0.3, 0.3))
    table = table.replace({"condition": {"C": ODD}})
    folder = tmp_path_factory.mktemp("odd")
    return folder, report(
        table.assign(group=table["participant"] > "P06"), folder, moderators=["group"]
    )


def test_it_draws_offline_and_a_users_text_stays_text(odd, visitor):
    folder, results = odd
    page = visitor.page
    page.goto((folder / "report.html").as_uri(), timeout=120_000)
    assert page.locator("[data-figure]").count() == page.locator(".js-plotly-plot").count() > 5
    assert page.locator("img").count() == 0
    assert [url for url in visitor.requests if not url.startswith(("file:", "data:"))] == []
    assert all(sentence in page.inner_text("body") for sentence in results.effects["sentence"])
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save all files").click()
    with zipfile.ZipFile(saved.value.path()) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == {file.name: file.read_bytes() for file in (folder / "files").iterdir()}


def test_tables_are_unrounded_in_csv_and_escaped_in_latex(odd):
    folder, results = odd
    (file,) = (folder / "files").glob("table-??-effects.csv")
    assert pd.read_csv(file)["ratio"].tolist() == pytest.approx(results.effects["ratio"].tolist())
    assert r"50\% \textbackslash{}input\{x\}" in file.with_suffix(".tex").read_text(
        encoding="utf-8"
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_latex_compiles_every_table(odd, tmp_path):
    tables = [
        file.read_text(encoding="utf-8") + r"\clearpage"
        for file in (odd[0] / "files").glob("*.tex")
    ]
    lines = [
        r"\documentclass{article}\usepackage{booktabs}\begin{document}",
        *tables,
        r"\end{document}",
    ]
    (tmp_path / "all.tex").write_text("\n".join(lines), encoding="utf-8")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "all.tex"], cwd=tmp_path, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stdout[-1000:]


@pytest.mark.skipif(not HAS_R, reason="needs R with lmerTest")
def test_the_r_script_finds_the_same_effects(odd):
    folder, results = odd
    code = 'invisible(capture.output(source("refit.R"))); write.csv(model_1$ratios)'
    done = subprocess.run(
        ["Rscript", "-e", code], cwd=folder / "files", capture_output=True, check=True
    )
    theirs, ours = pd.read_csv(io.BytesIO(done.stdout)), results.compare("fdur_ms").effects
    names = ["ratio", "lower", "upper", "se"]
    assert theirs[names].to_numpy() == pytest.approx(ours[names].to_numpy(), rel=1e-3)
    assert theirs["p_holm"].tolist() == pytest.approx(ours["p_holm"].tolist(), rel=0.02)


def test_the_sample_report_is_marked_as_simulated_and_has_the_settings_used(tmp_path):
    given = [
        "report",
        str(SAMPLE),
        "--out",
        str(tmp_path / "report.html"),
        "--no-emulate",
        "--fdur-ms",
        "12345",
    ]
    CliRunner().invoke(app, given, catch_exceptions=False)
    for words in (
        "Simulated data",
        "12,345 ms",
        "Wilcoxon",
        "Which way felt faster?",
        "by 12 participants",
    ):
        assert words in text(tmp_path)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda table: table[:1], "only one condition"),
        (lambda table: table.drop(columns="condition"), "no usable segment"),
        (lambda table: table.assign(condition=table["document"]), "separated from document"),
        (lambda table: table.assign(fdur_ms=table["kdur_ms"]), "Some times are zero"),
    ],
)
def test_a_study_without_a_model_has_a_report_that_says_why(tmp_path, change, words):
    report(change(crossover(1, 4, 8)), tmp_path)
    assert words in text(tmp_path)
    assert "REML" not in text(tmp_path)
    assert not (tmp_path / "files" / "refit.R").exists()


def test_it_is_never_written_over_data(odd):
    folder, results = odd
    with pytest.raises(InputError, match="not the name of an HTML file"):
        write_report(results, folder / "times.csv")


def test_the_methods_say_what_a_visit_is_where_the_log_records_none(tmp_path):
    log = translog(tmp_path / "a.xml", typed("Oui."), source="Yes.", final="Oui.")
    write_report(analysis.load(log), tmp_path / "report.html")
    assert "a visit runs from the last edit elsewhere" in text(tmp_path)


def test_the_methods_define_all_that_is_shown_and_word_the_exclusions(shared_data, tmp_path):
    rule = Rule(column="participant", values=["T9"], reason="a pilot")
    results = analysis.load(shared_data / "creamt", settings=analysis.Settings(exclude=(rule,)))
    write_report(results, tmp_path / "report.html")
    methods = text(tmp_path).partition("analysed with tprlab")[2]
    for words in (
        "HTER: The TER of the MT",
        "Emulated KSR: The KSR of an ideal typist",
        "16 of 492; 16 where PET went on logging a visit while other units were worked on; "
        "0 by the rule “participant is T9” (a pilot).",
    ):
        assert words in methods
