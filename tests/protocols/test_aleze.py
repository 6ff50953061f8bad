"""Pick and revise, from the ready protocol to the dashboard and the report."""

import csv
from collections import Counter

import pytest

from tests.studies import T5, assert_whole, stored_events, write_study
from tprlab import analysis
from tprlab.dashboards.report.writing import write_report
from tprlab.study.checking import check_groups, warnings
from tprlab.study.copying import copy_protocol
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.rehearsal.run import rehearse
from tprlab.texts.errors import InputError


def test_a_rehearsal_reaches_the_tables_and_the_report(tmp_path):
    copy_protocol("aleze", tmp_path)
    report = rehearse(tmp_path, 1)
    assert (report.events_stored, report.failed_suggestions) == (report.events_sent, 0)
    events = stored_events(tmp_path / "rehearsal.sqlite")
    assert_whole(events)

    results = analysis.load(tmp_path)
    segments = results.segments
    assert Counter(segments["condition"]) == {"PE": 8, "PR": 8}
    assert set(segments["flags"].fillna("")) == {""}
    assert segments[["ksr", "esr", "ter", "hter"]].notna().all(axis=None)
    labels = segments.groupby("condition")["hter_label"].agg(set).to_dict()
    assert labels == {"PE": {"HTER"}, "PR": {"distance from MT"}}

    cycles = [event for event in events if event.kind == "cycle"]
    ways = Counter(event.origin for event in cycles if event.step == cycles[-1].step)
    assert set(ways) == {"option", "typed"}
    write_report(results, tmp_path / "report.html", tmp_path / "tables")
    (table,) = (tmp_path / "tables").glob("*pick-and-revise.csv")
    (row,) = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
    counts = [int(row[name]) for name in ("segments", "cycles", "cycles_chosen", "cycles_typed")]
    assert counts == [8, ways.total(), ways["option"], ways["typed"]]


@pytest.mark.parametrize(
    ("engine", "condition", "message"),
    [
        (f"blackbox:{T5}", {"preset": "PR"}, "needs revising"),
        (T5, {"preset": "PR", "mt": "mt"}, "engine's own MT"),
        (T5, {"preset": "ITP", "pick_revise": True}, "cannot go with suggestions"),
        (T5, {"preset": "PE", "suggest_picks": False}, "needs the preset PR"),
        (T5, {"preset": "scratch", "ape": "corrector"}, "start: mt"),
    ],
)
def test_what_cannot_work_is_refused(engine, condition, message, tmp_path):
    write_study(tmp_path, engines={"e": engine}, conditions={"c": condition})
    with pytest.raises(InputError, match=message):
        read_protocol(tmp_path)


def test_other_mt_for_post_editing_is_a_confound(tmp_path):
    write_study(tmp_path, engines={"e": T5}, conditions={"PE": {"mt": "mt"}, "PR": {}})
    design = read_protocol(tmp_path)
    assert 'Confound: "PE" takes its MT from' in warnings(design, check_groups(design))[0]
