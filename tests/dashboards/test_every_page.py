"""Every page on five kinds of data: it draws without an error, and its numbers are `analyze`'s."""

import re

import numpy as np
import pandas as pd

from benchmarks.simulated import crossover
from tests.dashboards import studies
from tests.dashboards.readers import reading
from tprlab.cli.analysing import analyze
from tprlab.dashboards.pages import PAGES
from tprlab.dashboards.serving import serving

# The file that `analyze` writes a table's rows to, and the columns that name a row.
SOURCES = {
    r"(?P<measure>\w+)-by-condition": ("by_condition", ["condition"]),
    r"(?P<measure>\w+)-by-participant": ("by_participant", ["participant", "condition"]),
    r"(?P<measure>\w+)-by-document": ("by_document", ["document", "condition"]),
    r"segments|replayed": ("segments", ["session", "segment"]),
    r"effects": ("effects", ["outcome", "condition", "baseline"]),
    r"coefficients": ("coefficients", ["outcome", "term"]),
    r"pareto-(?P<gap_form>\w+)": ("pareto", ["condition", "from_ms"]),
    r"counts-(?P<form>.+)-(?P<question>\w+)": ("answer_counts", ["condition", "answer"]),
    r"tests": ("answer_tests", ["form", "question_text", "compared"]),
    r"exclusions": ("exclusions", ["rule"]),
}


def read_written(out, name):
    return pd.read_csv(out / f"{name}.csv", dtype=str, keep_default_na=False, encoding="utf-8-sig")


def numbers(cells):
    return pd.to_numeric(cells.mask(cells == ""), errors="coerce").to_numpy(dtype=float)


def compare_tables(reader, out):
    """The files that the page's tables were found equal to."""
    compared = set()
    for name in reader.names("table"):
        for pattern, (file, keys) in SOURCES.items():
            if match := re.fullmatch(pattern, name):
                shown, written = reader.table(name), read_written(out, file)
                for column, value in match.groupdict().items():
                    written = written[written[column] == value]
                both = shown.merge(written, on=keys, suffixes=("", " written"), validate="1:1")
                assert len(both) == len(shown) > 0, name
                columns = [each for each in shown if f"{each} written" in both]
                assert columns, name
                for column in columns:
                    ours, theirs = numbers(both[column]), numbers(both[f"{column} written"])
                    np.testing.assert_allclose(ours, theirs, rtol=1e-9, err_msg=f"{name} {column}")
                compared.add(file)
    sentences = reader.page.locator(".sentences li").all_text_contents()
    assert set(sentences) <= set(read_written(out, "effects")["sentence"])
    return compared


def tour(browser, path, out):
    """Visit every page and each of its parts. Gives the figures seen, and the files compared."""
    analyze([path], out)
    figures, compared = set(), set()
    with serving([path]) as link, reading(browser, link) as reader:
        for page in PAGES:
            reader.open(page=page)
            parts = (
                reader.links(".picker a:not(.current)")
                if page in ("time", "effort", "quality", "aids")
                else []
            )
            for part in [None, *parts]:
                if part:
                    reader.follow(part)
                assert reader.page.locator("[data-page]").get_attribute("data-page") == page
                assert reader.page.get_by_text("cannot be worked out").count() == 0
                figures |= set(reader.names("figure"))
                compared |= compare_tables(reader, out)
    return figures, compared


def test_the_sample_logs(browser, tmp_path):
    figures, compared = tour(browser, studies.sample(tmp_path), tmp_path / "out")
    assert figures >= {
        *("effects", "pareto-with_ends", "learning-fdur_ms", "by-kdur_ms", "ksr-esr-by-segment"),
        *("speed-against-ksr", "suggestions", "origin", "bleu-by-condition", "chrf-by-document"),
        *("after-task-satisfied", "progression", "fdur_ms-residuals", "fdur_ms-quantiles"),
    }
    assert compared >= {file for file, _ in SOURCES.values()} - {"exclusions"}


def test_creamt(browser, shared_data, tmp_path):
    figures, compared = tour(browser, shared_data / "creamt", tmp_path)
    assert {"effects", "hter-by-participant"} <= figures
    assert not {"suggestions", "ter-by-condition"} & figures
    assert {"by_condition", "segments", "effects", "coefficients", "exclusions"} <= compared


def test_lecontra(browser, shared_data, tmp_path):
    figures, compared = tour(browser, shared_data / "lecontra", tmp_path)
    assert {"fdur_ms-by-document", "pareto-between_edits", "progression"} <= figures
    assert not {"effects", "ksr-by-condition"} & figures
    assert {"by_participant", "by_document", "segments", "pareto"} <= compared


def test_a_study_in_arabic(browser, tmp_path):
    figures, compared = tour(browser, studies.arabic(tmp_path).folder, tmp_path / "out")
    assert {"effects", "after-easy", "progression", "ter-by-condition"} <= figures
    assert {"by_condition", "segments", "effects", "answer_counts"} <= compared


def test_an_empty_study(browser, tmp_path):
    study = studies.arabic(tmp_path, participants=0)
    with serving([study.folder]) as link, reading(browser, link) as reader:
        for page in PAGES:
            reader.open(page=page)
            reader.sees("nobody to show" if page == "monitor" else "fills in by itself")
            assert reader.names("figure") == []


def test_a_table_without_times_shows_its_other_effects_and_its_caveats(browser, tmp_path):
    crossover(1, 8, 12).drop(columns=["fdur_ms", "task"]).to_csv(tmp_path / "t.csv", index=False)
    with serving([tmp_path / "t.csv"]) as link, reading(browser, link) as reader:
        assert reader.open(page="overview").names("outcome") == ["kdur_ms"]
        reader.sees("Fdur: no comparison")
        reader.sees("The order in which participants met the conditions is unknown")
