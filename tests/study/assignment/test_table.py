import pytest

from tests.studies import CATS, RAIN, tprlab, write_study
from tprlab.study.assignment.plan import plan_rows
from tprlab.study.protocol.reading import read_protocol
from tprlab.texts.errors import InputError

STUDY = {"documents": {"cats": CATS, "rain": RAIN}, "conditions": ["PE", "scratch"]}


def read_with_table(folder, table, **settings):
    write_study(folder, **STUDY, assignment="plan.csv", **settings)
    (folder / "plan.csv").write_text(table)
    return read_protocol(folder)


@pytest.mark.parametrize(
    "settings", [{}, {"groups": ["a", "b"], "steps": [{"tasks": {"block": 1}}]}]
)
def test_a_printed_plan_reads_back_as_the_same_plan(tmp_path, settings):
    rotated = plan_rows(read_protocol(write_study(tmp_path, **STUDY, **settings)))
    printed = tprlab("plan", tmp_path, "--csv").stdout
    assert plan_rows(read_with_table(tmp_path, printed, **settings)) == rotated


def test_positions_order_the_tasks_and_names_are_kept(tmp_path):
    table = "Participant;Position;Document;Condition\n"
    table += "S7;2.0;cats;PE\nS7;1;rain;PE\nS1;1;cats;scratch"
    assert [tuple(row.values()) for row in plan_rows(read_with_table(tmp_path, table), 3)] == [
        ("S7", 1, "rain", "PE"),
        ("S7", 2, "cats", "PE"),
        ("S1", 1, "cats", "scratch"),
        ("P01", 1, "rain", "PE"),
        ("P01", 2, "cats", "PE"),
    ]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("A,2,cats,scratch", 'A would see "cats" twice'),
        ("A,1,rain,PE", 'its own "position"'),
        ("A,2,rain,ITP", 'condition "ITP", which is not defined'),
        ("A,2,snow,PE", 'document "snow", which is not defined'),
        ("a,2,rain,PE", 'the participant "a" is written "A" on line 2'),
        ("=1+1,1,rain,PE", "a short code"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, words):
    with pytest.raises(InputError, match=r"plan\.csv, line 3") as error:
        read_with_table(tmp_path, f"participant,position,document,condition\nA,1,cats,PE\n{row}\n")
    assert words in str(error.value)


@pytest.mark.parametrize(("ours", "theirs"), [("e\u0301", "é"), ("é", "e\u0301")])
def test_a_name_is_one_however_its_accents_are_stored(tmp_path, ours, theirs):
    write_study(tmp_path, conditions={f"aid{ours}": {"preset": "PE"}}, assignment="plan.csv")
    (tmp_path / "plan.csv").write_text(f"participant,document,condition\nS1,cats,aid{theirs}")
    assert [row["condition"] for row in plan_rows(read_protocol(tmp_path))] == ["aidé"]
