import pytest

from tests.studies import CATS, RAIN, T5, write_study
from tprlab.study.checking import check_groups, warnings
from tprlab.study.protocol.reading import read_protocol

SOUND = {
    "documents": {"cats": CATS, "rain": RAIN},
    "conditions": ["PE", "scratch"],
    "steps": [{"consent": "Yes?"}, "tasks"],
}


def warned(folder, **settings):
    design = read_protocol(write_study(folder, **SOUND | settings))
    return warnings(design, check_groups(design))


def test_a_sound_design_has_no_warnings(tmp_path):
    assert warned(tmp_path) == []


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (
            {"engines": {"t5": T5}, "conditions": {"PE": {"mt": "mt"}, "ITP": {}}},
            'Confound: "PE" takes its MT from the column "mt", but "ITP" predicts',
        ),
        ({"engines": {"t5": T5}}, "the MT comes from the engine"),
        ({"participants": 5}, "document and position and the condition before. 6 would even"),
        ({"conditions": {"PE": {"go_back": "no"}, "scratch": {}}}, 'also differ in "go_back"'),
        ({"documents": {"cats": CATS}}, "meets only 1 of the 2 conditions"),
        ({"documents": {"cats": CATS, "more": [CATS[1], RAIN[0]]}}, "share segments"),
        ({"documents": {"cats": CATS, "bare": [("Hi.", "", "Salut.")]}}, "TER will be empty"),
        ({"steps": ["tasks"]}, "no consent step"),
        ({"steps": [{"consent": "?"}, {"tasks": {"document_order": "fixed"}}]}, "order is fixed"),
        ({"steps": [{"consent": "?"}, {"tasks": {"conditions": "PE"}}]}, 'condition "scratch"'),
        ({"forms": {"f": {"items": [{"id": 1, "text": "?", "type": "text"}]}}}, 'form "f"'),
        ({"language": "nl", "wording": {"start": "Begin"}}, "English will show"),
    ],
)
def test_one_fault_gives_its_one_warning(tmp_path, settings, words):
    (warning,) = warned(tmp_path, **settings)
    assert words in warning


def test_a_table_that_ties_condition_to_document_is_a_confound(tmp_path):
    (tmp_path / "plan.csv").write_text(
        "participant,document,condition\nA,cats,PE\nA,rain,scratch\nB,rain,scratch\nB,cats,PE\n"
    )
    (warning,) = warned(tmp_path, assignment="plan.csv")
    assert "confounded with document. No number of participants" in warning


def test_expected_length_is_given_for_each_sitting(tmp_path):
    documents = {name: [(f"{name} " * 150, "r", "m")] for name in ("one", "two")}
    between = [{"break": {"minutes": 5}}, "sitting"]
    write_study(tmp_path, documents, steps=[{"tasks": {"between_tasks": between}}])
    (check,) = check_groups(read_protocol(tmp_path))
    # 150 words at 900 an hour take 10 minutes.
    assert check.minutes == pytest.approx([15, 10])
