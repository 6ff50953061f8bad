import pytest

from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.analysis import Rule, Settings
from tprlab.texts.errors import InputError

TABLE = """participant,condition,segment,seconds,years,flags
A,pe,1,10,2,
A,pe,2,11,2,too_fast
A,pe,3,12,2,
A,pe,4,40,2,
B,ht,1,900,,corrupt_visit
B,ht,2,50,,
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    path = tmp_path_factory.mktemp("table") / "t.csv"
    path.write_text(TABLE)
    return analysis.load(path)


def select(results, *rules):
    return analysis.select(results, Settings(exclude=rules))


@pytest.mark.parametrize(
    ("rule", "rows"),
    [
        (Rule(column="Participant", values="B"), [5]),
        (Rule(column="condition", other_than=["ht"]), [0, 1, 2, 3]),
        (Rule(column="flags", values=["too_fast", "untimed"]), [1]),
        (Rule(column="tdur_ms", below=11_000, above=40_000), [0, 5]),
        (Rule(column="kdur_ms", below=1), []),
        (Rule(column="years", below=3), [0, 1, 2, 3]),
        (Rule(column="segment", values=[2], session="B_ht"), [5]),
        # The five that are kept have a mean of 24.6 s and an SD of 19.0; A's four, 18.25 and 14.5.
        (Rule(column="tdur_ms", deviations=1.3), [5]),
        (Rule(column="tdur_ms", deviations=1.3, per="participant"), [3]),
    ],
    ids=str,
)
def test_what_a_rule_removes(results, rule, rows):
    segments = select(results, rule).segments
    assert segments.index[segments["excluded_by"] == str(rule)].tolist() == rows
    assert segments.index[segments["excluded"]].tolist() == sorted([*rows, 4])


def test_each_rule_is_counted_in_its_turn(results):
    long = Rule(column="tdur_ms", above=30_000, reason="left open")
    chosen = select(results, long, Rule(column="participant", values=["B", "b"]))
    assert chosen.exclusions.drop(columns=["reason", "answers_removed"]).to_numpy().tolist() == [
        ["corrupt_visit", 1, 1, 5, 0],
        ["tdur_ms is above 30,000", 3, 2, 3, 1],
        ["participant is B or b", 2, 0, 3, 0],
    ]
    sums = chosen.sessions[["segments", "excluded_segments", "tdur_ms"]].fillna(-1)
    assert sums.to_numpy().tolist() == [[3, 1, 33_000], [0, 2, -1]]
    assert len(chosen.segments) == 6
    assert 'names "b", which is no participant' in chosen.notes[0]
    assert "3 of 6 segments (corrupt_visit: 1, tdur_ms is above 30,000: 2)" in chosen.notes[1]
    assert "where tdur_ms is above 30,000 (left open)" in analysis.methods(chosen.settings)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (Rule(column="tdur", above=1), 'Did you mean "tdur_ms"'),
        (Rule(column="flags", values="to_fast"), 'Did you mean "too_fast"'),
        (Rule(column="condition", above=1), 'needs numbers, but meets "pe"'),
    ],
)
def test_a_rule_that_cannot_hold_is_named(results, rule, message):
    with pytest.raises(InputError, match=message):
        select(results, rule)


def test_an_excluded_participants_answers_go_too(tmp_path):
    study = Study(tmp_path, forms={"f": {"items": [{"id": "a", "text": "?", "type": "number"}]}})
    for name in ("P01", "P02"):
        page = Page().begin(0).open(1).confirm(900).finish().begin(1).submit("f", {"a": 1})
        study.add(name, [task("scratch", 1, 1), task("scratch", kind="form", form="f")], page)
    rule = Rule(column="participant", values="P02")
    results = analysis.load(tmp_path, settings=Settings(exclude=(rule,)))
    assert results.answers["participant"].tolist() == ["P01"]
    assert results.exclusions["answers_removed"].tolist() == [1]


def test_a_rule_reads_an_own_column_with_decimal_commas(tmp_path):
    rows = ["participant;seconds;years", "A;10;2,5", "B;11;NA", "C;12;10,25"]
    (tmp_path / "t.csv").write_text("\n".join(rows))
    chosen = select(analysis.load(tmp_path / "t.csv"), Rule(column="years", below=3))
    assert chosen.segments["excluded"].tolist() == [True, False, False]
