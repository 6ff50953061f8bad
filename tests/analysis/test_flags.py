import random
from typing import get_args

import pandas as pd
import pytest

from tests.analysis.stores import Page, Study, measured, task
from tprlab import analysis
from tprlab.study.events import Kind

LONG = "trente caractères, pas un de +"


def typed(text="ab"):
    return Page().begin(0).open(1).type(text)


CASES = {
    "clean": (typed().confirm(), ""),
    "never confirmed": (typed().leave(), "unconfirmed"),
    "another text": (typed().confirm(text="abc"), "replay_mismatch"),
    "edit off the text": (typed().edit("type", "c", offset=9).confirm(), "replay_mismatch"),
    "edit with no place": (typed().edit("type", "c", offset=None).confirm(), "replay_mismatch"),
    "resumed elsewhere": (typed().leave().open(1, "a").confirm(), "resume_mismatch"),
    "crash, then less text": (typed().open(1, "a").confirm(), "resume_mismatch"),
    "lost key": (typed().key("navigation").lose().confirm(), "missing_events"),
    "lost opening": (Page().open(1).lose().type("ab").confirm(), "missing_events"),
    "lost leaving": (typed().leave().lose().open(1, "ab").confirm(), "missing_events"),
    "lost between visits": (typed().confirm().event("focus").lose().open(2).confirm(), ""),
    "lost whole": (
        Page().begin(0).open(1).confirm().lose(3).finish(),
        "unconfirmed missing_events",
    ),
    "edit in no visit": (typed().confirm().edit("type", "c", segment=1), "malformed_events"),
    "changed": (typed().confirm().open(1, "ab").type("c").leave(), "changed_after_confirming"),
    "only looked at": (typed().confirm().open(1, "ab").leave(), ""),
    "engine": (typed().event("failure", origin="engine").confirm(), "engine_failure"),
    "network": (typed().event("failure", origin="network").confirm(), "network_failure"),
    "translated before": (
        Page().event("notice", origin="translated").open(1).confirm(),
        "browser_translation",
    ),
    "translated after": (typed().confirm().event("notice", origin="translated"), ""),
    "away": (typed().event("focus", origin="away").confirm(60_000), "long_absence"),
    "briefly away": (typed().event("focus", origin="away").confirm(59_999), ""),
    "idle": (typed().confirm(200_000), "long_absence"),
    "pasted": (typed().edit("paste", LONG).confirm(), "outside_paste"),
    "dropped": (typed().edit("drop", LONG).confirm(), "outside_paste"),
    "pasted little": (typed().edit("paste", LONG[1:]).confirm(), ""),
    "copied inside": (typed().event("copy", text=LONG).edit("paste", LONG).confirm(), ""),
    "copied too late": (
        typed().edit("paste", LONG).event("copy", text=LONG).confirm(),
        "outside_paste",
    ),
    "moved": (typed(LONG).edit("drag", remove=30).edit("drop", LONG).confirm(), ""),
}
EXCLUDING = ("unconfirmed", "mismatch", "events")


@pytest.mark.parametrize(("page", "flags"), CASES.values(), ids=CASES)
def test_flags(tmp_path, page, flags):
    row = measured(tmp_path, page)
    assert [each for each in row["flags"].split() if each != "too_fast"] == flags.split()
    assert row["excluded"] == flags.endswith(EXCLUDING)


@pytest.mark.parametrize(("ms", "flags"), [(399, "too_fast"), (400, "")])
def test_four_words_take_400_ms_to_read(tmp_path, ms, flags):
    row = measured(tmp_path, Page().open(1).leave(100).open(1).confirm(ms - 100))
    assert (row["flags"], row["excluded"]) == (flags, False)


def test_the_final_text_is_the_last_confirmed(tmp_path):
    page = typed().confirm().open(1, "ab").type("c").confirm().open(1, "abc").type("d").leave()
    assert measured(tmp_path, page)["final_text"] == "abc"


def test_absence_is_work_where_outside_resources_are_allowed(tmp_path):
    page = typed().event("focus", origin="away").confirm(300_000)
    assert measured(tmp_path, page, condition="open")[["away_ms", "flags"]].tolist() == [
        300_000,
        "",
    ]


def test_a_segment_without_events_has_no_figures(tmp_path):
    row = measured(tmp_path, CASES["lost whole"][0])
    assert row[["tdur_ms", "insertions", "keystrokes", "characters", "position"]].isna().all()


def test_lost_and_stray_events_are_counted(tmp_path):
    page = typed().type("c").lose(2).confirm().event("key", step=7).event("key", segment=9)
    Study(tmp_path).add("P01", [task("scratch")], page)
    results = analysis.load(tmp_path)
    assert results.participants.loc[0, ["missing_events", "stray_events"]].tolist() == [2, 2]
    assert results.sessions.loc[0, "missing_events"] == 2


def nonsense(rng):
    counts = [None, 0, 1, 1, 2, 3, 5, 2**31 - 1]
    texts = [None, "", "a", "=1", "\0", "😀 b"]
    odd = [None, 3, -1, 1e308, 10**400, float("nan"), True, "x", "\ud800", [], [[]], ["x", "x"], {}]
    details = [
        None,
        {"a": 1},
        *({key: each} for key in ("answers", "confirmations") for each in odd),
    ]
    origins = [None, "?", "compose", "type", "paste", "away", "system", "translated", "accept"]
    page = Page(rng.randrange(3))
    for _ in range(rng.choice([1, 5, 400])):
        page.event(
            rng.choice([*get_args(Kind), "open", "edit", "edit", "confirm", "submit"]),
            rng.choice([0, 10, -500, 2000]),
            **{name: rng.choice(counts) for name in ("step", "segment", "offset")},
            **{name: rng.choice(texts) for name in ("removed", "inserted", "text")},
            **{name: rng.choice([*counts, *[page.visit] * 20]) for name in ("visit", "ref")},
            field=rng.choice([None, "f", "f"]),
            origin=rng.choice(origins),
            detail=rng.choice(
                [*details, *[{"answers": {n: rng.choice(odd) for n in "abcdef"}}] * 30]
            ),
        )
        last = page.events[-1]
        if rng.random() < 0.05:
            last[rng.choice(["time", "wall"])] = rng.choice([1e308, -1e308, 9e13, -9e13])
        if last["kind"] == "open":
            page.visit, page.step, page.segment = page.seq, last["step"], last["segment"]
        elif rng.random() < 0.6:
            last.update(step=page.step, segment=page.segment)
    return page


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(4))
def test_a_misbehaving_client_changes_nobody_elses_figures(tmp_path, seed):
    kinds = ["likert", "single", "multiple", "ranking", "number", "text"]
    items = [
        {"id": name, "text": "?", "type": kind, "options": ["x", "y"]}
        for name, kind in zip("abcdef", kinds, strict=True)
    ]
    study = Study(tmp_path / "study", forms={"f": {"items": items}})
    schedule = [
        task("pe", form="f"),
        task("learns"),
        task("itp"),
        task("itp", kind="form", form="f"),
    ]
    rng = random.Random(seed)
    good = Page(time=0.1).open(1).suggest("x", 1500.2).type("abc", 1000).confirm()
    alone = measured(tmp_path / "alone", good, condition="itp")
    for number in range(12):
        study.enrol(f"X{number}", *schedule)
        study.record(f"X{number}", nonsense(rng), nonsense(rng))
    study.add("P01", [task("itp")], good)

    results = analysis.load(study.folder, emulate=False)
    results.write(tmp_path / "out")
    assert len(results.segments) > 5
    among = results.segments.iloc[-1]
    pd.testing.assert_series_equal(among.drop("study"), alone.drop("study"), check_names=False)
    assert (results.segments["tdur_ms"].dropna() >= 0).all()
