import csv
import shutil
from dataclasses import replace

import pandas as pd
import pytest

from tests.analysis.exports.test_formats import at_random
from tests.analysis.stores import Page, Study, task
from tests.places import DATA
from tprlab import analysis
from tprlab.analysis.exports.formats import export
from tprlab.analysis.loading import read_logs
from tprlab.analysis.tprdb import alignment
from tprlab.analysis.tprdb.tables import tprdb_tables
from tprlab.engines import Description, Suggestion

GAPS = [f"{kind}{limit}" for limit in (300, 500, 1000, 2000, 5000) for kind in ("TG", "TD", "TB")]
MICRO = ["Munit", "Time1", "Dur1", "Pause1", "Time2", "Dur2", "Pause2", "Ins", "Del", "Dur"]
PUBLISHED = {
    "kd": ["Time", "Pause", "Type", "TTseg", "TTid", "Strokes", "Draft"],
    "pu": ["Time", "Dur", "Pause", "Ins", "Del"],
    "sg": ["Nedit", "Dur", "FDur", "PreGap", *GAPS, "Ins", "Del", "TokS", "TokT"],
    "tt": ["TToken", "SGroup", "STid", "TGroup", *MICRO],
    "st": ["SToken", "SGroup", "TGroup", "TTid", *MICRO],
}


def table(path):
    return pd.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False)


@pytest.fixture(scope="module")
def lecontra(tmp_path_factory):
    if not DATA.exists():
        pytest.skip("the shared data is not here")
    folder = tmp_path_factory.mktemp("lecontra")
    for name in ("P01_T02.kd", "P01_T02.sg", "P01_T02.st", "P01_T02.tt", "lecontra.ss"):
        shutil.copy(DATA / "lecontra" / name, folder)
    export(folder, to="tprdb", out=folder / "out")
    return folder / "out"


@pytest.mark.parametrize("ending", PUBLISHED)
def test_the_published_tables_follow_from_the_keystrokes(lecontra, ending):
    ours, theirs = (table(folder / f"P01_T02.{ending}") for folder in (lecontra, DATA / "lecontra"))
    # For a source token that has no translation, they write 0 and we write that nothing is known.
    rows = theirs["TGroup"] != '"---"' if ending == "st" else theirs.index
    ours, theirs = (each.loc[rows, PUBLISHED[ending]].astype(str) for each in (ours, theirs))
    pd.testing.assert_frame_equal(ours, theirs)


def test_the_published_session(lecontra):
    columns = ["Dur", "TimeD", "TimeR", "FDur", "D5000", "D1000", "N1000", "Ins", "Del"]
    theirs = table(DATA / "lecontra" / "lecontra.ss").set_index("Session").loc["P01_T02", columns]
    assert table(lecontra / "sessions.ss").loc[0, columns].tolist() == theirs.tolist()


@pytest.fixture(scope="module")
def cats(tmp_path_factory):
    page = Page().begin(0).open(1).type("Le chi").erase().type("at").type(" ", 3000)
    page.key("acceptance", 100).edit("accept", "est mal.").confirm(2000).finish()
    return Study(tmp_path_factory.mktemp("cats")).add("P01", [task("itp", 1, 1)], page).folder


def test_keystrokes_are_traced_to_their_tokens_and_nothing_is_aligned_unasked(cats):
    tables = tprdb_tables(next(read_logs(cats)))
    assert tables["tt"][["TToken", "Ins", "Del", "Edit"]].to_numpy().tolist() == [
        ["Le", 3, 0, "Le "],
        ["chat", 6, 1, "chi[i]at "],
        ["est", 4, 0, "est "],
        ["mal", 3, 0, "mal"],
        [".", 1, 0, "."],
    ]
    assert tables["kd"].iloc[-1][["Cursor", "Char", "Strokes"]].tolist() == [15, "est mal.", 8]
    assert "ag" not in tables
    assert tables["st"][["TGroup", "Ins"]].isna().all(axis=None)


def test_an_engine_aligns_the_words(cats, tmp_path, monkeypatch):
    class Engine:
        def open(self, source):
            return self

        def suggest(self, prefix, **options):
            spans = {
                "L": (0, 3),
                "Le cha": (4, 7),
                "Le chat es": (11, 16),
                "Le chat est ma": (11, 16),
            }
            return [Suggestion("x", (1.0,), (spans[prefix],))]

    able = Description("toy", frozenset({"alignment"}))
    monkeypatch.setattr(alignment.engines, "describe", lambda *_, **__: able)
    monkeypatch.setattr(alignment.engines, "load", lambda *_, **__: Engine())
    export(cats, to="tprdb", out=tmp_path, engine="toy:")
    assert table(tmp_path / "P01_T01.ag")[["SGroup", "TGroup", "Ins"]].to_numpy().tolist() == [
        ['"The"', '"Le"', 3],
        ['"cat"', '"chat"', 6],
        ['"sick"', '"est_mal"', 7],
    ]


def test_gaze_gives_fixations_and_activities(cats):
    looks = [(0, 300, "source", 5), (350, 650, "target", 3), (2500, 2700, "source", 12)]
    fixations = pd.DataFrame(looks, columns=["start", "end", "window", "offset"])
    log = replace(next(read_logs(cats)), fixations=fixations.assign(session_row=0, segment_row=0))
    tables = tprdb_tables(log)
    assert tables["st"]["TrtS"].tolist() == [0, 300, 0, 200, 0]
    assert tables["tt"]["FixT"].tolist() == [0, 1, 0, 0, 0]
    assert tables["fd"]["Win"].tolist() == [1, 2, 1]
    assert tables["au"][["Time", "Dur", "Type", "Ins"]].to_numpy().tolist() == [
        [0, 100, 1, 0],
        [100, 250, 5, 3],
        [350, 300, 6, 3],
        [650, 250, 4, 2],
        [900, 1600, 8, 0],
        [2500, 200, 1, 0],
        [2700, 1200, 8, 0],
        [3900, 100, 4, 9],
    ]


def test_a_study_s_tables_agree_with_its_measures_and_load_again(tmp_path):
    study = Study(tmp_path / "study", simulated=True).add("P01", [task("pe")], at_random(1))
    ours = analysis.load(study.folder).segments
    export(study.folder, to="tprdb", out=tmp_path / "out")
    segments, again = table(tmp_path / "out" / "P01_T01.sg"), analysis.load(tmp_path / "out")
    assert segments["TD5000"].tolist() == ours["kdur_ms"].round().tolist()
    assert len(table(tmp_path / "out" / "P01_T01.pu")) == ours["production_units"].sum()
    assert again.simulated
    for name, column in (("insertions", "Ins"), ("deletions", "Del")):
        assert again.segments[name].tolist() == segments[column].tolist() == ours[name].tolist()
