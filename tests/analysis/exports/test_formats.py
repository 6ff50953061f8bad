import json
import random

import openpyxl
import pandas as pd
import pytest
from lxml import etree

from tests.analysis.measures.test_process import ghost, in_box, moved_and_undone, revised
from tests.analysis.readers.logs import translog, typed
from tests.analysis.stores import Page, Study, task
from tests.places import DATA
from tprlab import analysis
from tprlab.analysis.exports.formats import export
from tprlab.study.store import database
from tprlab.texts.errors import InputError
from tprlab.texts.safe_xml import XML_NAMESPACE

FORMULAS = ['=HYPERLINK("x")', "#N/A", "a\x08b _x0041_ <&>\n😀"]
SAME = ["session", "participant", "condition", "document", "segment", "item", "simulated"]
SAME += ["kdur_ms", "tdur_ms", "fdur_ms", "insertions", "deletions", "insertions_accepted"]
SAME += ["visits", "production_units", "pauses_with_ends", "excluded", "hter", "ter"]


def at_random(seed):
    """Typing, an IME and the engine anywhere in the text, at odd times, over several visits."""
    rng, page, texts = (
        random.Random(seed),
        Page(time=0.7).begin(0),
        dict.fromkeys((1, 2, 3), "a. B"),
    )
    for number in [1, 2, 2, 3, 1, 3]:
        page.open(number, texts[number], after=rng.randrange(3000) / 10)
        for _ in range(rng.randrange(25)):
            origin = rng.choice(["type", "type", "delete", "accept", "system", "undo", "compose"])
            after, at = rng.choice([0, 0.1, 133.3, 5000, 5000.1]), rng.randint(0, len(page.text))
            if origin == "compose":
                states = rng.choice([("m", "ma", "猫"), ("´", "é"), ("x", ""), ("a", "aa")])
                page.compose(*states, over=min(len(page.text), rng.randrange(2)), after=after)
                continue
            text = "" if origin == "delete" else rng.choice(["a", " ", "\n", "😀", "Un. Deux"])
            page.edit(origin, text, at=at, remove=rng.randrange(3), after=after)
        texts[number] = page.type("z").confirm(rng.randrange(2000)).text
    return page.finish()


def written(texts):
    page = Page().begin(0)
    for number, text in enumerate(texts, start=1):
        page.open(number).edit("paste", text, after=900).confirm(900)
    return page.finish()


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("exports") / "cats", simulated=True)
    study.enrol("P00", task("scratch"), recruitment_id="PROLIFIC-77")
    study.record("P00", written(FORMULAS))
    pages = [
        ("itp", ghost()),
        ("inline", in_box()),
        ("pe", moved_and_undone()),
        ("open", revised()),
    ]
    pages += [("pe", at_random(seed)) for seed in range(6)]
    pages += [("pe", Page().begin(0).open(1, "ab").type("cd").lose(2).confirm())]
    for number, (condition, page) in enumerate(pages, start=1):
        study.add(f"P{number:02}", [task(condition)], page)
    study.add("gone", [task("scratch")], written(["a secret"])).withdraw("gone")
    return study


@pytest.fixture(scope="module")
def results(study):
    return analysis.load(study.folder, emulate=False)


def exported(study, to, out, **options):
    return export(study.folder, to=to, out=out, emulate=False, statistics=False, **options).files


def test_translog_reads_back_with_the_same_figures(study, results, tmp_path):
    exported(study, "Translog-II", tmp_path)
    again = analysis.load(tmp_path).segments
    ours = results.segments.assign(hter=results.segments["hter"].mask(results.segments.index == 2))
    pd.testing.assert_frame_equal(again[SAME], ours[SAME], rtol=0, atol=1e-9)
    assert again["final_text"].tolist() == [t.replace("\x08", "\ufffd") for t in ours["final_text"]]


def test_translog_replays_by_the_rules_of_that_format_alone(study, tmp_path):
    for file in exported(study, "translog", tmp_path)[1:]:
        root = etree.parse(file).getroot()
        text, times = root.findtext(".//TargetTextUTF8"), []
        for key in root.iter("Key"):
            at, removed, kind = int(key.get("Cursor")), key.get("Text", ""), key.get("Type")
            put = {"return": "\n", "edit": key.get("Paste", "")}.get(kind, "")
            assert text.startswith(removed, at)
            put = key.get("Value") if kind.endswith("insert") else put
            text = text[:at] + put + text[at + len(removed) :]
            times.append(int(key.get("Time")))
        assert text == root.findtext("FinalTextUTF8")
        assert times == sorted(times)


def test_events_load_again_and_give_nothing_away(study, results, tmp_path):
    _, file = exported(study, "jsonl", tmp_path)
    content = file.read_text(encoding="utf-8")
    with database.reading(study.path) as db:
        private = [row[0] for row in db.execute("SELECT token FROM participants")]
        private += [database.secret(db), "PROLIFIC", "a secret"]
        times = [row[0] for row in db.execute("SELECT time FROM events")]
    assert [each for each in private if each in content] == []
    assert [json.loads(line)["time"] for line in content.split("\n")[1:-1]] == times
    again = analysis.load(tmp_path, emulate=False)
    assert again.simulated
    for name in ("segments", "sessions", "participants", "participant_counts"):
        pd.testing.assert_frame_equal(getattr(again, name), getattr(results, name))

    exported(study, "jsonl", tmp_path, settings=analysis.Settings(recruitment_ids=True))
    assert "PROLIFIC-77" in file.read_text(encoding="utf-8")
    _, copy = export(file, to="jsonl", out=tmp_path / "copy").files
    assert copy.read_text(encoding="utf-8") == content


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-40],
        lambda data: data[: data.rindex(b"\n", 0, -1) + 1],
        lambda data: data + data.splitlines()[-1],
        lambda data: data.replace(b'"designs"', b'"other"'),
    ],
)
def test_spoilt_events_are_refused(study, tmp_path, spoil):
    _, file = exported(study, "jsonl", tmp_path)
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(InputError, match="no longer as tprlab exported it"):
        analysis.load(file, emulate=False)


def test_exported_events_start_no_program(study, tmp_path):
    _, file = exported(study, "jsonl", tmp_path)
    file.write_bytes(file.read_bytes().replace(b'"spec": "toy:"', b'"spec": "blackbox:command:x"'))
    segments = analysis.load(file, emulate=False).segments
    notes = segments.loc[segments["suggestions_shown"].notna(), "esr_note"]
    assert set(notes) == {"exported events may not call a program or a server"}


@pytest.mark.parametrize("name", ["translog", "lecontra/P01_T02.kd", "creamt/2br02b-t1-2-pe.per"])
def test_imported_logs_load_again_as_lines(name, tmp_path):
    if not DATA.exists():
        pytest.skip("the shared data is not here")
    export(DATA / name, to="jsonl", out=tmp_path)
    ours, again = (analysis.load(path).segments for path in (DATA / name, tmp_path))
    pd.testing.assert_frame_equal(again.drop(columns="study"), ours.drop(columns="study"))


def test_parquet_holds_the_very_tables(study, results, tmp_path):
    exported(study, "parquet", tmp_path)
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "segments.parquet"), results.segments)
    assert "kdur_ms" in pd.read_parquet(tmp_path / "codebook.parquet")["name"].tolist()


def test_text_stays_text_in_a_workbook(study, results, tmp_path):
    book = openpyxl.load_workbook(exported(study, "xlsx", tmp_path)[1])
    columns = {column[0].value: column[1:] for column in book["segments"].columns}
    cells = columns["final_text"][:3]
    assert [cell.value for cell in cells[:2]] == FORMULAS[:2]
    assert cells[2].value.startswith("a_x0008_b ")
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in columns["kdur_ms"]] == results.segments["kdur_ms"].tolist()
    assert "codebook" in book


def test_final_texts(study, tmp_path):
    exported(study, "txt", tmp_path)
    lines = (tmp_path / "P00_T01.simulated.txt").read_text(encoding="utf-8").split("\n")
    assert lines == [text.replace("\n", " ") for text in FORMULAS] + [""]
    unit = etree.parse(exported(study, "tmx", tmp_path)[1]).find("body/tu")
    variants = {each.get(f"{XML_NAMESPACE}lang"): each.findtext("seg") for each in unit.iter("tuv")}
    assert variants == {"en": "The cat is sick.", "fr": FORMULAS[0]}
    assert unit.findtext("prop[@type='x-simulated']") == "true"
    assert (tmp_path / "P00_T01.simulated.txt").exists()


def test_an_export_replaces_only_its_own_files(tmp_path):
    study, out = Study(tmp_path / "study"), tmp_path / "out"
    with pytest.raises(InputError, match="no final texts"):
        exported(study, "text", out)
    for name in ("../a", "b"):
        study.add(name, [task("scratch")], written(["x"]))
    assert [file.name for file in exported(study, "text", out)[1:]] == ["-.-a_T01.txt", "b_T01.txt"]
    study.withdraw("../a")
    exported(study, "text", out)
    assert sorted(file.name for file in out.iterdir()) == ["b_T01.txt", "settings-text.json"]
    (out / "settings-text.json").unlink()
    with pytest.raises(InputError, match="would be overwritten"):
        exported(study, "text", out)
    with pytest.raises(InputError, match="Choose from: csv"):
        exported(study, "docx", out)


@pytest.mark.parametrize(
    ("old", "new"), [('"role"', '"rule"'), ('"keys"', '"waits"'), ('"int64"', '"01,"')]
)
def test_exported_sessions_whose_tables_were_altered_are_refused(tmp_path, old, new):
    log = translog(tmp_path / "a.xml", typed("Oui."), source="Yes.", final="Oui.")
    _, file = analysis.export(log, to="jsonl", out=tmp_path / "out").files
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match="no longer as tprlab exported it"):
        analysis.load(file)
