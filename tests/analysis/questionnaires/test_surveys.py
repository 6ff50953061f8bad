import pandas as pd
import pytest

from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.study.protocol.analysis import Analysis
from tprlab.study.store import database
from tprlab.texts.errors import InputError

QUALTRICS = """\
StartDate,EndDate,Status,IPAddress,RecipientEmail,Q1,Q2,Q3
Start Date,End Date,Response Type,IP Address,Recipient Email,Your code,Easy?,Comments
"{""ImportId"":""startDate""}","{""ImportId"":""endDate""}",,,,,,
2026-01-01,2026-01-01,IP Address,192.0.2.1,a@example.org, p1 ,Disagree,first try
2026-01-01,2026-01-01,IP Address,192.0.2.1,a@example.org,P1,agree,"Slow; but
fine"
2026-01-01,2026-01-01,Survey Preview,,,P2,Agree,a test
2026-01-01,2026-01-01,IP Address,192.0.2.2,,P9,Agree,
"""
GOOGLE = """\
Timestamp,Email Address,Your code,Aids used,Years
2026/01/01,a@example.org,P1,Web;Book,"2,5"
2026/01/01,b@example.org,P2,Web,12
2026/01/01,c@example.org,P3,Book;Web,
"""


@pytest.fixture
def load(tmp_path):
    def loaded(survey, column, people=("P1", "P2", "P3"), **more):
        pd.DataFrame({"participant": people, "seconds": 1}).to_csv(
            tmp_path / "times.csv", index=False
        )
        if isinstance(survey, str):
            (tmp_path / "form.csv").write_text(survey, encoding="utf-8")
            survey = tmp_path / "form.csv"
        asked = Analysis(surveys={"file": str(survey), "participant": column} | more)
        return analysis.load(tmp_path / "times.csv", settings=analysis.Settings(analysis=asked))

    return loaded


def rows(results, *columns):
    return results.answers[list(columns)].fillna(-1).to_numpy().tolist()


@pytest.mark.parametrize("column", ["Q1", "your code"])
def test_qualtrics_gives_the_last_real_answers_and_nothing_that_identifies(load, column):
    results = load(QUALTRICS, column, labels=["Disagree", "Agree"])
    assert rows(results, "participant", "question", "question_text", "answer", "value") == [
        ["P1", "Q2", "Easy?", "Agree", 2],
        ["P1", "Q3", "Comments", "Slow; but\nfine", -1],
    ]
    assert "line 8" in results.notes[-2]
    assert "later one" in results.notes[-1]


def test_google_forms_ticks_are_counted_one_by_one(load):
    results = load(GOOGLE, "Your code")
    counts = results.tables()["answer_counts"]
    assert counts[["answer", "count", "responses"]].to_numpy().tolist() == [
        ["Web", 3, 3],
        ["Book", 2, 3],
    ]
    assert results.answers.query("question == 'Years'")["value"].fillna(-1).tolist() == [
        2.5,
        12,
        -1,
    ]
    assert set(results.answers["question"]) == {"Aids used", "Years"}


@pytest.mark.parametrize(
    ("survey", "column", "message"),
    [
        (GOOGLE, "participant", 'needs a header row with the column "participant"'),
        (QUALTRICS, "participant", 'no column "participant" names the participant'),
        (GOOGLE, "Years", 'no value in the column "years" is a participant, such as "P1"'),
    ],
)
def test_a_wrong_column_is_refused(load, survey, column, message):
    with pytest.raises(InputError, match=message):
        load(survey, column)


@pytest.mark.parametrize("name", ["qualtrics.csv", "qualtrics-legacy.csv"])
def test_both_real_qualtrics_layouts(load, shared_data, name):
    results = load(shared_data / "surveys" / name, "ResponseID", ["R_2YPOQ602ER1jkf1"], points=3)
    assert rows(results, "question", "question_text", "answer") == [
        ["Q1", "This is a multiple choice question.", "2"],
        ["Q2", "This is a free text question.", "Hello World!"],
    ]


def test_a_real_google_forms_export(load, shared_data):
    file = shared_data / "surveys" / "google-forms.csv"
    theirs = pd.read_csv(file, keep_default_na=False, na_values="").drop_duplicates(
        "Timestamp", keep="last"
    )
    counts = load(file, "Timestamp", theirs["Timestamp"], points=5).tables()["answer_counts"]
    assert counts["question"].nunique() == len(theirs.columns) - 1
    for question in ("Dask APIs", "How often do you use Dask?", "Preferred Cloud?"):
        ours = counts[counts["question"] == question].set_index("answer")["count"]
        assert ours.to_dict() == theirs[question].str.split(";").explode().value_counts().to_dict()


def test_a_question_is_kept_though_qualtrics_has_a_column_of_that_name(load):
    questions = ["Status", "Progress", "V1", "Location of your office", "Preferred topics"]
    results = load(
        f"participant,{','.join(questions)}\nP1,student,fine,3,home,law\n", "participant"
    )
    assert results.answers["question"].tolist() == questions


def test_nothing_that_identifies_is_read_whatever_its_column_is_called(tmp_path):
    study = Study(tmp_path)
    study.add("P01", [task("pe")], Page())
    with database.writing(study.path) as db:
        db.execute("UPDATE participants SET recruitment_id = '5f3a9c0de1'")
    (tmp_path / "form.csv").write_text(
        "participant,PROLIFIC_PID,Platform number,What is your name?,Write to me at,Easy\n"
        "P01,mistyped,5F3A9C0DE1,Ann Lee,ann@example.org,4\n"
    )
    asked = Analysis(surveys=str(tmp_path / "form.csv"))
    results = analysis.load(study.folder, settings=analysis.Settings(analysis=asked))
    assert rows(results, "question", "value") == [["Easy", 4]]
    assert '"Write to me at" is not read' in results.notes[-2]


@pytest.mark.parametrize(
    ("cells", "answers"),
    [
        (["Web,Book", "Web", "Book"], ["Web", "Book", "Web", "Book"]),
        (["Web; Book", "Web", "Book"], ["Web", "Book", "Web", "Book"]),
        (["Yes, often", "Yes, often", "Yes, once"], ["Yes, often", "Yes, often", "Yes, once"]),
        (["None", "1", "1", "2"], ["None", "1", "1", "2"]),
        (["Tre\u0300s", "Très", "Très"], ["Très"] * 3),
        (["Slow; hard", "no", "no", "no"], ["Slow; hard", "no", "no", "no"]),
    ],
)
def test_only_ticks_are_parted(load, cells, answers):
    people = [f"P{n}" for n in range(len(cells))]
    survey = pd.DataFrame({"participant": people, "q": cells}).to_csv(index=False)
    assert load(survey, "participant", people).answers["answer"].tolist() == answers


def test_a_missing_number_leaves_the_others_numbers(load):
    results = load("participant,Age\nP1,25\nP2,NA\nP3,31\n", "participant")
    assert results.tables()["answer_summary"][["responses", "median"]].values.tolist() == [[2, 28]]


def test_a_label_is_known_however_it_was_typed(load):
    survey = "participant,q\nP1,Fully\u00a0agree\nP2,disagree.\n"
    results = load(survey, "participant", labels=["Disagree", "Fully agree"])
    assert results.answers["value"].tolist() == [2, 1]


def test_a_scale_ends_where_the_analyst_says_and_not_at_the_highest_answer(load):
    survey = "code,Easy,Years,Trust\nP1,2,12,7\nP2,4,1,3\nP3,3,2,9\n"

    def ends(results):
        return results.choices.groupby("question")["value"].max().to_dict()

    unstated = load(survey, "code")
    assert (ends(unstated), set(unstated.answers["type"])) == ({}, {"number"})
    assert any('"Easy", "Trust" count as plain numbers' in note for note in unstated.notes)
    assert ends(load(survey, "code", points=5)) == {"Easy": 5}
    stated = load(survey, "code", points={"*": 5, "trust": 7})
    assert ends(stated) == {"Easy": 5, "Trust": 7}
    assert stated.answers.query("answer_status == 'invalid'")["participant"].tolist() == ["P3"]
    with pytest.raises(InputError, match=r'no question "trusted"\. Did you mean "trust"'):
        load(survey, "code", points={"trusted": 7})


def test_labels_that_are_signs_stay_apart(load):
    results = load("code,Easy\nP1,--\nP2,-\nP3,++\n", "code", labels=["--", "-", "+", "++"])
    assert results.answers["value"].tolist() == [1, 2, 4]
