"""Rehearsed reviews, in the tables, the dashboard and the report."""

import io
import subprocess

import numpy as np
import pandas as pd
import pytest

from benchmarks.lmertest import HAS_R
from tests.dashboards.readers import reading
from tests.studies import CATS, RAIN, write_study
from tprlab import analysis
from tprlab.dashboards.report.writing import write_report
from tprlab.dashboards.serving import serving
from tprlab.study.copying import copy_protocol
from tprlab.study.rehearsal.run import rehearse


def test_the_ready_review_is_rehearsed_and_analysed_in_full(tmp_path):
    copy_protocol("blind-review", tmp_path)
    report = rehearse(tmp_path)
    assert (report.participants, report.events_stored) == (4, report.events_sent)

    results = analysis.load(tmp_path)
    tables = results.tables()
    scores, errors, means = (tables[n] for n in ("reviews", "review_errors", "review_means"))
    assert scores["criterion"].value_counts().to_dict() == {
        "adequacy": 72,
        "fluency": 72,
        "preference": 48,
        "penalty": 36,
        "distance": 36,
    }
    assert tables["review_effects"]["p"].notna().sum() == 4 * 3 + 1
    assert tables["review_agreement"]["alpha"].notna().all()
    points = errors["severity"].map({"minor": 1, "major": 5}).groupby(errors["condition"]).sum()
    marked = scores[scores["criterion"] == "penalty"]
    words = marked["source"].str.split().str.len().groupby(marked["condition"]).sum()
    pooled = means[means["criterion"] == "penalty"].set_index("condition")["pooled"]
    assert pooled.to_dict() == pytest.approx((100 * points / words).to_dict())
    explained = tables["codebook"].assign(tables=tables["codebook"]["tables"].str.split())
    explained = set(explained.explode("tables")[["tables", "name"]].itertuples(False, None))
    assert {(name, c) for name in tables if "review" in name for c in tables[name]} <= explained

    write_report(results, tmp_path / "report.html", tmp_path / "files")
    script = (tmp_path / "files" / "refit.R").read_text(encoding="utf-8")
    assert script.count("<- refit_review(") == 4 + 1
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(sentence in page for sentence in tables["review_effects"]["sentence"])
    assert "4 reviewers marked the errors in" in page
    assert "Fdur" not in page


@pytest.mark.skipif(not HAS_R, reason="needs R with lmerTest")
def test_the_r_script_finds_the_same_differences(tmp_path):
    steps = ["tasks", {"review": "preference"}, {"review": "rating"}]
    documents, conditions = {"cats": CATS, "rain": RAIN}, {"à nu": {"preset": "scratch"}, "PE": {}}
    write_study(tmp_path, documents, conditions=conditions, participants=8, steps=steps)
    rehearse(tmp_path)
    results = analysis.load(tmp_path, emulate=False)
    write_report(results, tmp_path / "report.html", tmp_path / "files")
    code = (
        'invisible(capture.output(source("refit.R"))); models <- mget(ls(pattern = "^model_"));'
        "write.csv(do.call(rbind, lapply(models, function(each) each$differences[-1])))"
    )
    done = subprocess.run(
        ["Rscript", "-e", code], cwd=tmp_path / "files", capture_output=True, check=True
    )
    (found,) = results.reviews.values()
    ours = pd.concat([found.effects, found.slopes.rename(columns={"slope": "difference"})])
    theirs = pd.read_csv(io.BytesIO(done.stdout)).rename(columns={"estimate": "difference"})
    assert len(ours.dropna(subset="p")) == 5
    for name, tolerance in (("difference", 1e-3), ("se", 1e-3), ("p", 0.02)):
        assert theirs[name].tolist() == pytest.approx(ours[name].tolist(), rel=tolerance)


def test_the_dashboard_shows_a_peer_review_as_the_tables_have_it(browser, tmp_path):
    own = {"kind": "errors", "categories": ["<b>Sense</b>", "Form"], "name": "faults"}
    steps = ["tasks", {"review": "preference"}, {"review": own}]
    documents = {"cats": CATS, "rain": RAIN}
    write_study(tmp_path, documents, conditions=["scratch", "PE"], participants=6, steps=steps)
    rehearse(tmp_path)
    (found,) = analysis.load(tmp_path, emulate=False).reviews.values()
    assert len(found.scores) == 24 + 48
    for side in ("participant", "baseline_participant"):
        assert (found.scores["reviewer"] != found.scores[side]).all()

    with serving([tmp_path]) as link, reading(browser, link) as reader:
        reader.open(page="review")
        assert set(reader.names("figure")) == {
            *(f"review-preference-preference-{part}" for part in ("votes", "effects", "speed")),
            *(f"review-faults-penalty-{n}" for n in ("means", "effects", "categories", "speed")),
        }
        for name, column in (("means", "mean"), ("effects", "difference"), ("agreement", "alpha")):
            shown = pd.to_numeric(reader.table(f"review-{name}")[column], errors="coerce")
            np.testing.assert_allclose(shown, getattr(found, name)[column])
        sentences = reader.page.locator(".sentences li").all_text_contents()
        assert sorted(sentences) == sorted([*found.effects["sentence"], *found.slopes["sentence"]])
        reader.sees("<b>Sense</b>")
        reader.open(page="review", document=("cats",))
        assert set(reader.table("review-means")["texts"]) == {"6"}
        with reader.moving():
            reader.click_point("review-faults-penalty-means")
        assert (reader.view.page, reader.view.point) == ("replay", "condition=scratch")
