"""A typo in a question is mended after the first participant."""

import pytest

from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.study.protocol.analysis import Analysis
from tprlab.study.protocol.forms import Form
from tprlab.study.store import database, designs


def form(text, top, options, points):
    return {
        "items": [
            {"id": "ease", "text": text, "type": "likert", "points": 3, "ends": ["Hard", top]},
            {"id": "tool", "text": "Tool?", "type": "single", "options": options},
            {"id": "fun", "text": "Fun?", "type": "likert", "points": points},
        ]
    }


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    first = form("Esay?", "Esay", ["web", "bok", "pal"], 5)
    study = Study(tmp_path_factory.mktemp("study"), forms={"after": first})
    schedule = [task("pe"), task("pe", kind="form", form="after")]
    for name, tool, fun in (("P1", "bok", 5), ("P2", "book", 7)):
        answers = {"ease": 3, "tool": tool, "fun": fun}
        study.add(name, schedule, Page(step=1).submit("after", answers))
    with database.writing(study.path) as db:
        design = designs.read_design(db, 1)
        mended = Form.model_validate(form("Easy?", "Easy", ["pal", "book", "web"], 7))
        protocol = design.protocol.model_copy(update={"forms": {"after": mended}})
        designs.add_design(db, design.model_copy(update={"protocol": protocol}))
        db.execute("UPDATE participants SET version = 2 WHERE id = 'P2'")
    return study.folder


def test_wordings_stay_apart_with_a_note_that_says_how_to_join_them(folder):
    results = analysis.load(folder)
    summary = results.tables(statistics=False)["answer_summary"]
    assert summary[["question_text", "median"]].to_numpy().tolist() == [
        ["Esay?", 3],
        ["Fun? (until version 1 of the protocol)", 5],
        ["Easy?", 3],
        ["Fun?", 7],
    ]
    assert '"analysis: {reworded: ease}"' in " ".join(results.notes)


def test_named_questions_count_under_their_latest_wording(folder):
    settings = analysis.Settings(analysis=Analysis(reworded=["ease", "tool", "fun", "esae"]))
    results = analysis.load(folder, settings=settings)
    counts = results.tables(statistics=False)["answer_counts"]
    assert (counts["question"] == "fun").sum() == 5 + 7
    counts = counts[counts["question"] != "fun"]
    assert set(counts["question_text"]) == {"Easy?", "Tool?"}
    assert sorted(counts[["answer", "count"]].itertuples(False, None)) == [
        ("1: Hard", 0),
        ("2", 0),
        ("3: Easy", 2),
        ("book", 2),
        ("pal", 0),
        ("web", 0),
    ]
    said = " ".join(results.notes)
    assert '"fun" of the form "after" changed during the study, in the answers that' in said
    assert 'No question "esae" was reworded.' in said
