import csv
import json
import subprocess
import sys

import pandas as pd
import pytest

from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.analysis.readers.store import reading
from tprlab.study.assignment.schedule import Stage
from tprlab.study.store import database
from tprlab.texts.errors import InputError


def small(folder, text="ab", **options):
    page = Page().begin(0).open(1).type(text).confirm().finish()
    return Study(folder, **options).add("P01", [task("scratch", 1, 1)], page)


def test_a_folder_means_its_rehearsal_until_there_is_real_data(tmp_path):
    small(tmp_path, simulated=True)
    real = Study(tmp_path)
    real.enrol("P07", task("scratch"))
    results = analysis.load(tmp_path)
    assert results.simulated
    assert results.segments["simulated"].all()
    assert "no real data yet" in results.notes[0]

    real.record("P07", Page().open(1).confirm())
    results = analysis.load(tmp_path)
    assert (results.simulated, results.notes) == (False, [])
    assert results.segments["participant"].tolist() == ["P07"]
    assert analysis.load(tmp_path / "rehearsal.sqlite").simulated


def test_real_and_simulated_data_are_never_pooled(tmp_path):
    real, rehearsed = small(tmp_path / "a"), small(tmp_path / "b", simulated=True)
    with pytest.raises(InputError, match="never pooled"):
        analysis.load(tmp_path)
    found = analysis.find_stores(tmp_path)
    assert [store.path for store in found["real"]] == [real.path]
    assert [store.path for store in found["simulated"]] == [rehearsed.path]


def test_a_live_study_is_read_and_its_stamp_follows_it(tmp_path):
    study = small(tmp_path)
    with database.writing(study.path) as server:
        server.execute("SELECT * FROM study").fetchall()
        before = analysis.find_stores(tmp_path)
        analysis.load(tmp_path)
        assert analysis.find_stores(tmp_path) == before
        study.add("P02", [task("scratch")], Page().open(1).confirm())
        assert analysis.find_stores(tmp_path) != before
        assert len(analysis.load(tmp_path).segments) == 2


def test_participants_of_several_studies_stay_apart(tmp_path):
    small(tmp_path / "x" / "pilot")
    second = small(tmp_path / "y" / "pilot")
    results = analysis.load(tmp_path, second.path)
    assert results.sessions["session"].tolist() == ["pilot/P01_T01", "pilot-2/P01_T01"]
    assert results.participants["participant"].tolist() == ["pilot/P01", "pilot-2/P01"]
    assert results.segments["item"].nunique() == 1


def test_a_backup_is_not_counted_beside_its_study(tmp_path):
    database.backup(small(tmp_path / "a").path, tmp_path / "copy.sqlite")
    with pytest.raises(InputError, match="copies of one study"):
        analysis.load(tmp_path)


@pytest.mark.parametrize(
    ("name", "message"),
    [("gone", "does not exist"), (".", "Nothing has been recorded"), ("a.txt", "no log or table")],
)
def test_paths_without_a_store(tmp_path, name, message):
    (tmp_path / "a.txt").write_text("no database, but long enough to be looked at " * 9)
    with pytest.raises(InputError, match=message):
        analysis.load(tmp_path / name)


def test_a_damaged_store_is_named(tmp_path):
    path = small(tmp_path, "a" * 500).path
    content = path.read_bytes()
    path.write_bytes(content[:-12288] + b"\xff" * 12288)
    with pytest.raises(InputError, match=r"study\.sqlite.*damaged"):
        analysis.load(tmp_path)


def test_who_appears_where(tmp_path):
    study = Study(tmp_path)
    schedule = [Stage(kind="typing", text="abcdef"), task("pe", practice=True), task("scratch")]
    page = Page().begin(0).open(1).type("a", 9000).type("bcdef", 200).confirm(900).finish()
    page.begin(1).open(1).confirm().finish().begin(2).open(1).confirm()
    study.enrol("P01", *schedule, recruitment_id="5f3a")
    study.record("P01", page)
    study.add("P02", schedule, page).withdraw("P02")
    study.enrol("P03", *schedule, consents=False)
    study.add("P04", schedule, Page().open(1).type("a").edit("paste", "bcdef", after=9).confirm())

    results = analysis.load(tmp_path)
    assert results.segments[["session", "condition"]].to_numpy().tolist() == [
        ["P01_T01", "scratch"]
    ]
    assert results.sessions[["finished", "segments"]].to_numpy().tolist() == [[False, 1]]
    speeds = results.participants.set_index("participant")["typing_cpm"].fillna(-1)
    assert speeds.to_dict() == pytest.approx({"P01": 300, "P04": -1})
    counts = results.participant_counts.set_index("status")["participants"]
    assert counts.to_dict() == {"invited": 1, "started": 2, "withdrawn": 1}

    written = "".join(file.read_text("utf-8") for file in results.write(tmp_path / "out"))
    assert [each for each in ("P02", "P03", "5f3a", str(tmp_path)) if each in written] == []
    asked = analysis.load(tmp_path, settings=analysis.Settings(recruitment_ids=True))
    assert asked.participants["recruitment_id"].tolist() == ["5f3a", ""]


def test_reading_in_parts_changes_nothing(tmp_path, monkeypatch):
    study = small(tmp_path)
    study.add("P02", [task("pe")], Page().open(2, "Il dort.").type("!").confirm())
    whole = analysis.load(tmp_path).tables()
    monkeypatch.setattr(reading, "EVENTS_AT_ONCE", 1)
    for name, table in analysis.load(tmp_path).tables().items():
        pd.testing.assert_frame_equal(table, whole[name])


def test_tables_without_rows_are_neither_written_nor_explained(tmp_path):
    files = analysis.load(small(tmp_path).folder).write(tmp_path / "out")[1:]
    tables = {file.stem: pd.read_csv(file) for file in files}
    assert "answers" not in tables
    assert all(map(len, tables.values()))
    assert set(" ".join(tables.pop("codebook")["tables"]).split()) == tables.keys()


def test_an_empty_study_has_the_same_tables_and_columns(tmp_path):
    empty = analysis.load(Study(tmp_path / "a").folder)
    empty.write(tmp_path / "out")
    full = analysis.load(small(tmp_path / "b").folder).tables(statistics=False)
    for name, table in empty.tables(statistics=False).items():
        assert table.columns.tolist() == [c for c in full[name] if c not in ("level", "text_ter")]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("- Oui.", "'- Oui."),
        ("+33", "'+33"),
        ("@a", "'@a"),
        (" =a", "' =a"),
        ("'=a", "''=a"),
        ("'Tis", "'Tis"),
        ("-0.5", "-0.5"),
        ("NA", "NA"),
        ('é,"\r\n\rb', 'é,"\r\n\rb'),
    ],
)
def test_text_stays_text_and_reads_back(tmp_path, text, cell):
    results = analysis.load(small(tmp_path, text).folder)
    file = results.write(tmp_path / "out")[1]
    with file.open(encoding="utf-8-sig", newline="") as lines:
        (row,) = csv.DictReader(lines)
    assert (row["final_text"], results.segments.loc[0, "final_text"]) == (cell, text)
    assert [row[name] for name in ("characters", "hter", "level", "text_ter")] == [
        *(str(len(text)), "", "easy", "0.5")
    ]
    pd.testing.assert_frame_equal(analysis.read_segments(file), results.segments, check_exact=True)


def test_a_run_replaces_the_last_one_and_nothing_else(tmp_path):
    results, out = analysis.load(small(tmp_path / "a").folder), tmp_path / "out"
    first = {file.name: file.read_bytes() for file in results.write(out)}
    record = json.loads(first["settings.json"])
    assert record["settings"]["pause_ms"] == 1000
    record["files"] += ["effects.csv", "../mine.csv"]
    (out / "settings.json").write_text(json.dumps(record))
    for file in (out / "effects.csv", out / "mine.csv", tmp_path / "mine.csv"):
        file.write_text("old")
    results.write(out)
    assert {file.name: file.read_bytes() for file in out.iterdir()} == first | {"mine.csv": b"old"}
    assert (tmp_path / "mine.csv").exists()


def test_the_users_own_file_is_not_overwritten(tmp_path):
    (tmp_path / "segments.csv").write_text("source,reference")
    with pytest.raises(InputError, match=r"segments\.csv would be overwritten"):
        analysis.load(small(tmp_path).folder).write(tmp_path)
    assert (tmp_path / "segments.csv").read_text() == "source,reference"


def test_the_codebook_defines_every_column_with_the_settings_used(tmp_path):
    settings = analysis.Settings(kdur_ms=2500)
    results = analysis.load(small(tmp_path).folder, settings=settings)
    book = results.tables(statistics=False)["codebook"]
    book = book.set_index(["kind", "name"]).loc["column"]
    assert book.index.difference(list(analysis.ENTRIES)).tolist() == ["level", "text_ter"]
    assert "2,500 ms or less" in book.loc["kdur_ms", "definition"]
    assert book.loc["kdur_ms", "settings"] == "kdur_ms"
    assert book.loc["ksr", "formula"] == "keystrokes / characters"
    assert book.loc["kdur_ms", "definition"] in analysis.methods(settings)


@pytest.mark.parametrize("given", [{"pause_ms": -1}, {"kdur_ms": "5s"}, {"waiting_share": 50}])
def test_bad_settings_are_named(given):
    with pytest.raises(InputError, match=next(iter(given))):
        analysis.Settings(**given)


def test_importing_the_package_does_not_load_pandas():
    code = "import sys; from tprlab.analysis import Settings; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
