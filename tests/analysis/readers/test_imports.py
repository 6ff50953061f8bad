"""Folders of logs: what is read, under which names, and what is said of the rest."""

import shutil

import pytest

from tests.analysis.readers.logs import translog, typed
from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.analysis.readers import translog as reader
from tprlab.study.protocol.analysis import Analysis
from tprlab.texts.errors import InputError


def log(path, text="Oui.", **options):
    return translog(path, typed(text), source="Yes.", final=text, **options)


def sessions(*paths, names=("study", "session", "participant")):
    notes = []
    logs = list(analysis.read_logs(*paths, notes=notes))
    return [row for each in logs for row in each.sessions[list(names)].to_numpy().tolist()], notes


def test_broken_files_are_named_and_the_rest_read(tmp_path):
    good = log(tmp_path / "good.xml")
    (tmp_path / "cut.xml").write_bytes(good.read_bytes()[:500])
    (tmp_path / "empty.per").write_text("")
    (tmp_path / "notes.txt").write_text("Not a log.")
    results = analysis.load(tmp_path)
    assert results.segments["session"].tolist() == ["good"]
    cut, empty = results.notes
    assert "cut.xml, line" in cut
    assert "empty.per: the file is empty" in empty
    good.unlink()
    with pytest.raises(InputError, match=r"(?s)cut\.xml.*empty\.per"):
        analysis.load(tmp_path)


@pytest.mark.parametrize("root", ["LogFile", "job", "log", "logfile"])
def test_entities_reach_no_file(tmp_path, root):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden words")
    path = tmp_path / "a.xml"
    path.write_text(f'<!DOCTYPE x [<!ENTITY e SYSTEM "{secret.as_uri()}">]><{root}>&e;</{root}>')
    with pytest.raises(InputError, match="entities of its own") as raised:
        analysis.load(path)
    assert "hidden" not in str(raised.value)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with log(tmp_path / "a.xml").open("ab") as file:
        file.truncate(reader.SIZE_LIMIT + 1)
    with pytest.raises(InputError, match="limit of 500 MB"):
        analysis.load(tmp_path)


def test_a_table_beside_the_logs_says_who_did_what(tmp_path):
    log(tmp_path / "logs" / "a.xml", day=9)
    log(tmp_path / "logs" / "P02_T1.xml", day=3)
    log(tmp_path / "logs" / "c.xml")
    (tmp_path / "who.csv").write_text(
        "File;Participant;Condition;Years\nA.xml;P02;;12\nP02_T1;;human;\nd;P09;x;"
    )
    results = analysis.load(tmp_path)
    names = ["session", "participant", "condition", "document", "task", "years"]
    assert results.segments[names].to_numpy().tolist() == [
        ["P02_T1", "P02", "human", "1", 1, ""],
        ["a", "P02", "scratch", "News", 2, "12"],
        ["c", "S1", "scratch", "News", 1, ""],
    ]
    assert results.notes == ['There is no row in who.csv for "c", and no log for the rows "d".']

    (tmp_path / "who.csv").write_text("session,participant\na,P1\na.xml,P2")
    with pytest.raises(InputError, match=r'line 3: "a" is in who\.csv, line 2, too'):
        analysis.load(tmp_path)


def test_files_are_one_study_and_each_folder_is_another(tmp_path):
    files = [log(tmp_path / "x" / "P01_T1.xml"), log(tmp_path / "y" / "P01_T1.xml", "Si.")]
    assert sessions(tmp_path / "x", tmp_path / "y")[0] == [
        ["x", "P01_T1", "x/P01"],
        ["y", "y/P01_T1", "y/P01"],
    ]
    assert sessions(*files, names=["session", "participant"])[0] == [
        ["x/P01_T1", "P01"],
        ["y/P01_T1", "P01"],
    ]
    with pytest.raises(InputError, match="count twice"):
        sessions(tmp_path, tmp_path / "x")


def test_no_session_counts_twice(tmp_path):
    log(tmp_path / "one" / "Translog-II" / "P01_T1.xml")
    shutil.copytree(tmp_path / "one" / "Translog-II", tmp_path / "one" / "backup")
    (tmp_path / "one" / "P01_T1.kd").write_text("Time\tType\tChar\tTTseg\n5\tMins\ta\t1\n")
    (tmp_path / "one" / "results.csv").write_text("participant,seconds\nP01,5\n")
    log(tmp_path / "two" / "Translog-II" / "P01_T2.xml")
    found, (note, unused) = sessions(tmp_path)
    assert unused.startswith("Not used: results.csv.")
    assert found == [["one", "P01_T1", "one/P01"], ["two", "P01_T2", "two/P01"]]
    assert "backup/P01_T1.xml, P01_T1.kd" in note


def test_a_table_that_a_shell_lists_with_the_logs_is_not_counted_beside_them(tmp_path):
    log(tmp_path / "a.xml")
    (tmp_path / "published.csv").write_text("participant,seconds\nS1,5\n")
    found, (note,) = sessions(*tmp_path.iterdir(), names=["session"])
    assert (found, "published.csv" in note) == ([["a"]], True)


def test_logs_and_stores_are_found_side_by_side(tmp_path):
    Study(tmp_path / "own").add("P01", [task("scratch")], Page().open(1).confirm())
    log(tmp_path / "own" / "texts" / "ignored.xml")
    path = log(tmp_path / "old" / "a.xml")
    own, imported = analysis.find_stores(tmp_path)["real"]
    assert (own.is_database, imported.imported) == (True, True)
    assert [file.path for file in imported.files] == [path]
    assert analysis.load(imported).segments["session"].tolist() == ["a"]
    assert analysis.load(tmp_path).segments["final_text"].tolist() == ["", "Oui."]
    assert analysis.find_stores(tmp_path)["real"][1] == imported
    log(path, "Mais oui.")
    assert analysis.find_stores(tmp_path)["real"][1].stamp != imported.stamp


def test_simulated_logs_are_never_pooled_with_real_ones(tmp_path):
    log(tmp_path / "a.xml")
    log(tmp_path / "b.xml", tail="<Simulated>true</Simulated>")
    assert sessions(tmp_path / "b.xml", names=["simulated"])[0] == [[True]]
    with pytest.raises(InputError, match="never pooled"):
        analysis.load(tmp_path)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("who.csv", "file,participant\na,Zoë".encode("cp1252"), "line 2: this is not UTF-8"),
        ("who.xlsx", b"PK", "not an .xlsx workbook"),
        ("who.xls", b"\xd0\xcf", "Save it as an Excel workbook"),
    ],
)
def test_logs_never_keep_their_own_labels_for_a_table_that_cannot_be_read(
    tmp_path, name, content, cause
):
    log(tmp_path / "a.xml")
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{cause}.* may say who did what"):
        analysis.load(tmp_path)


def test_a_table_beside_the_logs_is_used_or_else_named(tmp_path):
    log(tmp_path / "a.xml")
    (tmp_path / "who.csv").write_text("Log file,Subject,Modality\na,P7,PE")
    assert sessions(tmp_path, names=["participant", "condition"]) == ([["P7", "PE"]], [])
    (tmp_path / "who.csv").write_text("Datei,Person\na,P7")
    found, (note,) = sessions(tmp_path, names=["participant"])
    assert (found, note.startswith("Not used: who.csv.")) == ([["S1"]], True)


def test_a_table_of_participants_describes_all_their_logs(tmp_path):
    for name in ("P01_T1", "P01_T2", "P02_T1", "P03_T1", "x"):
        log(tmp_path / f"{name}.xml")
    (tmp_path / "Participants.csv").write_text(
        "Subject,Group,Years,Full name,Contact\np01,pro,12,x,a@example.org\nP02,student,1,y,"
    )
    (tmp_path / "survey.csv").write_text("participant,group,e-mail\nP01,a,someone@example.org")
    (tmp_path / "who.csv").write_text("file,participant,years\nx,P02,2\n,P08,\n,P09,")
    results = analysis.load(tmp_path)
    assert results.segments[["participant", "group", "years"]].to_numpy().tolist() == [
        ["P01", "pro", "12"],
        ["P01", "pro", "12"],
        ["P02", "student", "1"],
        ["P03", "", ""],
        ["P02", "student", "2"],
    ]
    assert {"e_mail", "full_name", "contact"}.isdisjoint(results.segments)
    assert 'name people: "full_name", "contact"' in results.notes[1]
    assert results.notes[0].startswith("Not used: survey.csv.")
    assert results.notes[-1] == 'There is no row in Participants.csv for "P03".'


def test_results_that_were_written_beside_the_logs_are_not_read_as_their_description(tmp_path):
    log(tmp_path / "a.xml")
    first = analysis.load(tmp_path)
    first.write(tmp_path, statistics=False)
    assert analysis.load(tmp_path).segments.equals(first.segments)


def test_the_record_says_each_thing_once_and_does_not_name_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    log(tmp_path / "logs" / "a.xml")
    (tmp_path / "logs" / "empty.per").write_text("")
    (survey := tmp_path / "exit.csv").write_text("participant,age\nS1,31")
    settings = analysis.Settings(
        exclude=(analysis.Rule(column="tdur_ms", above=9e6, reason="asleep"),),
        analysis=Analysis(surveys=[str(survey)]),
    )
    files = analysis.load(tmp_path / "logs", settings=settings).write(tmp_path / "out")
    record = files[0].read_text(encoding="utf-8")
    assert str(tmp_path) not in record
    assert "Not read: ~/logs/empty.per" in record
    assert record.count("(asleep)") == record.count("records no opening or leaving") == 1
    assert analysis.read_settings(files[0]).analysis.surveys[0].file == str(survey)
