import shutil
from collections import Counter
from pathlib import Path

import pytest

from tests.studies import CATS, RAIN, assert_whole, served, stored_events, write_study
from tests.study.editor.test_path import ITEMS
from tprlab import analysis
from tprlab.study.copying import copy_protocol
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.rehearsal.run import rehearse
from tprlab.study.store import database, designs

SAMPLE = Path(__file__).parents[3] / "sample_logs/demo"


@pytest.fixture(scope="module")
def rehearsed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rehearsed")
    copy_protocol("demo", folder)
    return folder, rehearse(folder, 8)


def test_all_that_is_sent_is_stored_and_replays(rehearsed):
    folder, report = rehearsed
    events = stored_events(folder / "rehearsal.sqlite")
    assert report.events_sent == report.events_stored == len(events)
    assert report.suggestions == sum(event.kind == "suggestion" for event in events) > 0
    assert_whole(events)
    assert sorted(path.name for path in folder.glob("*sqlite*")) == ["rehearsal.sqlite"]


def test_simulated_participants_differ_and_are_not_ideal(rehearsed):
    results = analysis.load(rehearsed[0])
    segments = results.segments
    itp = segments[segments["condition"] == "ITP"]
    assert results.simulated
    assert segments["simulated"].all()
    assert "simulated" in results.notes[0]
    assert segments.groupby("participant")["fdur_ms"].sum().nunique() == 8
    assert segments["final_text"].nunique() > segments["source"].nunique()
    assert segments["pauses_between_edits"].sum() > 0
    assert segments["visits"].max() > 1
    assert itp["deletions"].sum() > 0
    assert 0 < itp["ideal_keystrokes"].sum() < itp["keystrokes"].sum() < itp["characters"].sum()


def test_a_rehearsal_starts_afresh_and_never_touches_real_data(tmp_path):
    steps = [
        {"form": "all"},
        {"typing": "Copy me."},
        {"tasks": {"after_segment": "all", "between_tasks": ["break", "sitting"]}},
    ]
    settings = {"conditions": ["PE", "scratch"], "forms": {"all": {"items": ITEMS}}, "steps": steps}
    write_study(tmp_path, {"cats": CATS, "rain": RAIN}, recruitment="open", **settings)
    with served(tmp_path):
        pass
    real = (tmp_path / "study.sqlite").read_bytes()
    assert rehearse(tmp_path).participants == 4
    rehearse(tmp_path, 2)
    assert (tmp_path / "study.sqlite").read_bytes() == real
    submitted = stored_events(tmp_path / "rehearsal.sqlite", kind="submit")
    assert Counter(event.participant for event in submitted) == {"P01": 5, "P02": 5}
    assert analysis.load(tmp_path).participants["status"].tolist() == ["finished"] * 2


def test_the_sample_logs_are_a_rehearsal_of_todays_demo_and_need_no_engine(rehearsed, tmp_path):
    with database.reading(SAMPLE / "rehearsal.sqlite") as db:
        sample = designs.read_design(db, 1)
    demo = read_protocol(rehearsed[0])
    assert (sample.protocol, sample.documents) == (demo.protocol, demo.documents), (
        "make sample-logs"
    )
    results = analysis.load(shutil.copytree(SAMPLE, tmp_path / "demo"), emulate=False)
    assert results.simulated
    assert results.segments["esr"].notna().all(), "make sample-logs"
