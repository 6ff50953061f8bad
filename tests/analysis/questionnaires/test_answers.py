import pytest

from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.study.assignment.schedule import Stage


def scale(name, count):
    return {"scale": name, "items": [{"id": f"q{n}", "text": "?"} for n in range(count)]}


FORMS = {
    "after": {
        "items": [
            {"id": "ease", "text": "Easy?", "type": "likert", "options": ["no", "so-so", "yes"]},
            {"id": "aids", "text": "Used?", "type": "multiple", "options": ["web", "book", "pal"]},
            {"id": "best", "text": "Best?", "type": "ranking", "options": ["pe", "itp"]},
            {"id": "years", "text": "Years?", "type": "number", "min": 0},
            {"id": "say", "text": "More?", "type": "text"},
            {"id": "tab", "text": "Tab?", "type": "likert", "conditions": ["itp"]},
        ]
    },
    "tlx": scale("tlx", 6),
    "sus": scale("sus", 10),
    "paas": scale("paas", 1),
}


def rows(table, *columns):
    return table[list(columns)].fillna(-1).to_numpy().tolist()


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("study"), forms=FORMS)
    schedule = [task("pe"), task("pe", kind="form", form="after")]
    given = [
        {"ease": 3, "aids": ["book", "web"], "best": ["itp", "pe"], "years": 0, "say": "a\n" * 999},
        {"ease": 3, "aids": ["web"], "best": ["itp", "pe"], "years": 10, "say": None},
        {"ease": 1, "aids": None, "best": ["pe", "itp"], "years": 2.5},
        {"ease": 7, "years": -1},
    ]
    for number, answers in enumerate(given):
        page = Page(step=1).submit("after", {"ease": 2, "say": "early"}).submit("after", answers)
        study.add(f"P{number}", schedule, page)
    return analysis.load(study.folder).tables()


def test_the_last_form_sent_is_tidied(tables):
    answers = tables["answers"]
    assert rows(answers.query("participant == 'P1'"), "question", "answer", "value") == [
        ["ease", "yes", 3],
        ["aids", "web", -1],
        ["best", "itp", 1],
        ["best", "pe", 2],
        ["years", "", 10],
        ["say", "", -1],
    ]
    assert rows(answers.head(1), "session", "condition", "document") == [["P0_T01", "pe", "cats"]]
    assert rows(answers.tail(2), "answer", "answer_status") == [["7", "invalid"], ["-1", "invalid"]]
    assert tables["free_text"]["answer"].tolist() == ["a\n" * 999]


def test_counts_include_what_nobody_chose(tables):
    assert rows(tables["answer_counts"].round(1), "answer", "count", "percent") == [
        ["no", 1, 33.3],
        ["so-so", 0, 0],
        ["yes", 2, 66.7],
        ["web", 2, 100],
        ["book", 1, 50],
        ["pal", 0, 0],
    ]


def test_medians_and_ranks(tables):
    summary = rows(tables["answer_summary"], "question", "responses", "median", "pooled")
    assert summary == [["ease", 3, 3, 7 / 3], ["years", 3, 2.5, 12.5 / 3]]
    ranks = rows(tables["rankings"], "answer", "pooled", "ranked_first")
    assert ranks == [["itp", 4 / 3, 2], ["pe", 5 / 3, 1]]


@pytest.mark.parametrize(
    ("form", "points", "score"),
    [
        ("tlx", [0, 100, 55, 20, 5, 30], 35),
        ("tlx", [0, 100, 55, 20, 5, None], -1),
        ("sus", [5, 1] * 5, 100),
        ("sus", [5, 4, 2, 1, 2, 3, 2, 4, 5, 2], 2.5 * (4 + 1 + 1 + 4 + 1 + 2 + 1 + 1 + 4 + 3)),
        ("paas", [7], 7),
    ],
)
def test_scales(tmp_path, form, points, score):
    page = Page().submit(form, {f"q{number}": point for number, point in enumerate(points)})
    Study(tmp_path, forms=FORMS).add("P01", [Stage(kind="form", form=form)], page)
    assert rows(analysis.load(tmp_path).scores, "scale", "score") == [[form, score]]


def test_forms_after_segments_are_averaged_both_ways(tmp_path):
    study = Study(tmp_path, forms=FORMS)
    for name, points in (("P01", [1, 2, 3]), ("P02", [8])):
        page = Page()
        for segment, point in enumerate(points, start=1):
            page.submit("paas", {"q0": point}, segment=segment)
        study.add(name, [task("pe", form="paas")], page)
    tables = analysis.load(tmp_path).tables()
    assert rows(tables["answers"], "segment", "value") == [[1, 1], [2, 2], [3, 3], [1, 8]]
    summary = rows(tables["score_summary"], "condition", "pooled", "mean_of_participants")
    assert summary == [["pe", 3.5, 5]]


def test_a_closing_question_has_a_condition_only_if_it_is_about_one(tmp_path):
    study, closing = Study(tmp_path, forms=FORMS), Stage(kind="form", form="after")
    page = Page(step=2).submit("after", {"ease": 1, "tab": 2})
    study.add("P01", [task("pe"), task("itp"), closing], page)
    study.add("P02", [task("itp"), task("itp", document="dogs"), closing], page)
    assert analysis.load(tmp_path).answers["condition"].tolist() == ["", "itp", "itp", "itp"]
