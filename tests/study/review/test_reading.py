import re

import pytest

from tests.studies import CATS, RAIN, write_study
from tprlab.study.checking import check_groups, warnings
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.review.checking import workloads
from tprlab.study.review.outputs import read_outputs
from tprlab.texts.errors import InputError

HEADER = "source,system,output\n"
TABLE = f"{HEADER}Hi.,a,Salut.\nHi.,b,Bonjour.\n"


def study(folder, review, table=TABLE, **settings):
    steps = {"steps": ["tasks", {"review": review}]}
    write_study(folder, {"cats": CATS, "rain": RAIN}, **steps | settings)
    (folder / "out.csv").write_text(table, encoding="utf-8")
    return folder


def outputs(folder, table, systems=()):
    (folder / "out.csv").write_text(table, encoding="utf-8")
    return read_outputs(folder / "out.csv", systems)


def test_a_column_for_each_system_is_the_same_as_a_row_for_each_output(tmp_path):
    rows = f"{HEADER}Hi.,Sys A,Salut.\nNo.,Sys A,Non.\nHi.,Sys A,Hé.\n"
    rows += "Hi.,b,Bonjour.\nNo.,b,'- Non.\nHi.,b,Allô.\n"
    columns = "Source;b;Sys A;note\nHi.;Bonjour.;Salut.;x\nNo.;- Non.;Non.;\nHi.;Allô.;Hé.;\n"
    long, wide = outputs(tmp_path, rows), outputs(tmp_path, columns, ["Sys A", "b"])
    assert set(long) == set(wide)
    assert [(text.segment, text.text) for text in long[3:]] == [
        (1, "Bonjour."),
        (2, "- Non."),
        (3, "Allô."),
    ]


def test_a_reference_in_one_systems_row_does_not_give_the_system_away(tmp_path):
    table = "source,system,output,reference\nHi.,a,Salut.,\nHi.,b,Hé.,Bonjour.\n"
    assert [text.reference for text in outputs(tmp_path, table)] == ["Bonjour."] * 2


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        (HEADER, "no outputs below its header"),
        ("source,a,b\nHi.,Salut.,Hé.\n", 'name those as "systems"'),
        (f"{TABLE}No.,b,\n", 'line 4: "b" has no output here'),
        (f"{TABLE},b,Non.\n", "line 4: this row has no source"),
        (f"{TABLE}No.,,Non.\n", "line 4: this row does not name its system"),
        (f"{TABLE}No.,B,Non.\n", 'the system "B" is written "b"'),
        (HEADER + "Hi.,a,Salut.\n" * 20_001, "the limit is 20,000"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_table_is_refused_with_its_cause(tmp_path, table, problem):
    with pytest.raises(InputError, match=re.escape(problem)):
        outputs(tmp_path, table)


@pytest.mark.parametrize(
    ("review", "settings", "problem"),
    [
        ("ranking", {}, '"kind" must be "revision", "preference", "rating" or "errors"'),
        ({"sample": 3}, {}, '"kind" is missing'),
        ("preference", {}, "needs two conditions"),
        ({"kind": "rating", "categories": "mossop"}, {}, '"rating" has no "categories"'),
        ({"kind": "errors", "categories": "mosop"}, {}, 'Did you mean "mossop"?'),
        ({"kind": "errors", "categories": ["a", "a"]}, {}, '"a" is listed twice'),
        ({"kind": "rating", "conditions": "ITP"}, {}, 'the condition "ITP", which is not defined'),
        ({"kind": "rating", "outputs": "gone.csv"}, {}, 'there is no file "gone.csv"'),
        ({"kind": "rating", "outputs": "out.csv", "reference": True}, {}, 'no column "reference"'),
        ("rating", {"steps": [{"review": "rating"}]}, 'Name a table to review as "outputs"'),
        ("rating", {"steps": [{"review": "rating"}, "tasks"]}, "only after the last tasks"),
        ("rating", {"reviewers": {"steps": [{"review": "rating"}]}}, "two reviews are called"),
        ("rating", {"reviewers": {"steps": ["tasks"]}}, "reviewers do not translate"),
        (
            "rating",
            {
                "forms": {"you": {"items": [{"id": "age", "type": "number", "text": "Age?"}]}},
                "steps": ["tasks", {"form": "you"}],
                "reviewers": {"steps": [{"form": "you"}, {"review": "rating"}]},
            },
            "the answers would be pooled",
        ),
        ("rating", {"reviewers": {"steps": ["break"]}}, "nothing to review"),
    ],
)
def test_a_faulty_review_is_refused_at_its_line(tmp_path, review, settings, problem):
    with pytest.raises(InputError, match=rf"protocol.yaml, line \d+: .*{re.escape(problem)}"):
        read_protocol(study(tmp_path, review, **settings))


def test_check_says_how_much_work_a_review_is_and_if_agreement_cannot_be_had(tmp_path):
    review = {"kind": "preference", "reviews_per_text": 1, "sample": 3}
    folder = study(tmp_path, review, conditions=["scratch", "PE"], participants=4)
    design = read_protocol(folder)
    (load,) = workloads(design)
    assert (load.cards, load.reviewers, load.share) == (6, 4, 0.25)
    assert any("agreement cannot be measured" in w for w in warnings(design, check_groups(design)))


def test_a_source_is_one_segment_whatever_quotes_each_system_gave_it(tmp_path):
    texts = outputs(tmp_path, f"{HEADER}It's so.,a,Oui.\nIt’s so.,b,Si.\n")
    assert {(text.segment, text.source) for text in texts} == {(1, "It's so.")}
    with pytest.raises(InputError, match='line 3: the document "CATS" is written "cats"'):
        outputs(tmp_path, f"document,{HEADER}cats,Hi.,a,Salut.\nCATS,Hi.,b,Hé.\n")
