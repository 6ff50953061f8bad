from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.analysis.readers.cells import read_numbers
from tprlab.texts.errors import InputError

ROWS = [
    ["Subject", "Condition", "Document", "Time (s)", "Characters", "Keys", "ESR", "Mood"],
    ["U1", "plain", "A", 52.5, 1200, 1500, None, "good"],
    ["U1", "aided", "B", 61, 600, 300, 0.62, None],
]


def load(tmp_path, content):
    (tmp_path / "t.csv").write_text(content, encoding="utf-8")
    return analysis.load(tmp_path / "t.csv")


def test_a_workbook_and_a_csv_with_decimal_commas_give_the_same(tmp_path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    segments = analysis.load(tmp_path).segments
    names = ["participant", "item", "tdur_ms", "ksr", "esr", "kdur_ms", "position", "mood", "flags"]
    assert segments[names].fillna(-1).to_numpy().tolist() == [
        ["U1", "A", 52_500, 1.25, -1, -1, -1, "good", ""],
        ["U1", "B", 61_000, 0.5, 0.62, -1, -1, "", ""],
    ]
    content = (
        ";".join(ROWS[0]) + "\nU1;plain;A;52,5;1.200;1 500;NA;good\nU1;aided;B;61;600;300;62 %;"
    )
    pd.testing.assert_frame_equal(
        load(tmp_path, content).segments.drop(columns="study"), segments.drop(columns="study")
    )


def test_texts_are_measured_and_make_the_items(tmp_path):
    content = "participant,segment,source,mt,post_edit\nA,s1,Hi,a b c d,a b c e\nB,s9,Hi,,x"
    segments = load(tmp_path, content).segments
    assert segments["item"].nunique() == 1
    assert segments[["hter", "words"]].fillna(-1).to_numpy().tolist() == [[0.25, 4], [-1, 1]]


def test_typography_does_not_part_an_item(tmp_path):
    sources = ["“It’s 5\xa0km…”", "'It's 5 km...'", "« It's 5 km\u200b... »", "It's 6 km..."]
    rows = "".join(f"\nP{number};{source}" for number, source in enumerate(sources))
    items = load(tmp_path, f"participant;source{rows}").segments["item"]
    assert pd.factorize(items)[0].tolist() == [0, 0, 0, 1]


def test_excel_in_german_keeps_rows_excluded(tmp_path):
    segments = load(tmp_path, "participant;excluded\nA;WAHR\nB;FALSCH").segments
    assert segments["excluded"].tolist() == [True, False]


def test_a_table_that_a_spreadsheet_saved_again_is_not_taken_for_ours(tmp_path):
    (tmp_path / "segments.csv").write_text("participant;tdur_ms;excluded\nA;1,5;FALSE")
    with pytest.raises(InputError, match=r"not segments\.csv as tprlab wrote it"):
        analysis.read_segments(tmp_path / "segments.csv")


def test_accents_are_composed(tmp_path):
    segments = load(tmp_path, "participant,target\nZoë,é\nZoe\u0308,e\u0301").segments
    assert segments[["participant", "characters"]].to_numpy().tolist() == [["Zoë", 1]] * 2


def test_an_empty_count_stays_unknown(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("participant,insertions,deletions\nA,,2\nB,3,NA\n")
    counts = analysis.load(path).segments[["insertions", "deletions"]]
    assert counts.fillna(-1).to_numpy().tolist() == [[-1, 2], [3, -1]]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_our_own_table_loads_again(tmp_path, kind):
    page = Page().begin(0).open(1).type("=ab").confirm(900).open(2).type("x").leave()
    page.open(3).type("'=c").confirm(900)
    Study(tmp_path / "s", simulated=True).add("P01", [task("scratch")], page)
    settings = analysis.Settings(exclude=[{"column": "segment", "values": ["3"]}])
    results = analysis.load(tmp_path / "s", settings=settings)
    analysis.export(
        tmp_path / "s", to=kind, out=tmp_path / "out", settings=settings, statistics=False
    )
    again = analysis.load(tmp_path / "out")
    assert again.simulated
    assert again.segments["excluded_by"].tolist() == ["", "unconfirmed", "excluded_in_table"]
    ours, theirs = (
        each.segments.drop(columns=["excluded_by", "flags"]) for each in (results, again)
    )
    pd.testing.assert_frame_equal(ours, theirs)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("who,seconds\nA,1", 'needs a header row with the column "participant"'),
        ("participant,seconds\n", "no row below"),
        ("participant,time\nA,1", 'unit of "time" is unknown'),
        ("participant,seconds\nA,1\n,1", "line 3: this row has no participant"),
        ("participant,seconds\nA,1\nB,8:48", 'line 3: "seconds" is "8:48"'),
        ("participant,seconds\nA,-99", "no number of 0 or more"),
        ("participant;seconds\nA;1,234", "thousands or decimals"),
        ("participant,seconds\nA,1\nTotal,1", "line 3: this row has no participant"),
        ("participant,condition\nA,PE\nB,pe", 'line 3: the condition "pe" is written "PE"'),
        ("participant,document\nA,a b\nB,a\xa0b", 'line 3: the document .* is written "a b"'),
        ("participant,group\nA,Pros\nB,pros.", 'line 3: the group "pros." is written "Pros"'),
        ("participant,excluded\nA,\nB,outlier", 'line 3: "excluded" is "outlier". Write yes'),
        ("participant,ter\nA,42.1", "in percent"),
        ("participant,segment\nA,1\nA,1", "line 3: this participant's segment is on line 2 too"),
    ],
)
def test_faults_are_named(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


@pytest.mark.parametrize(
    ("cells", "is_count", "numbers"),
    [
        (["56.583"], False, [56.583]),
        (["1.200"], True, [1200]),
        (["1,200", "12,000"], True, [1200, 12_000]),
        (["1,234", "0,5"], False, [1.234, 0.5]),
        (["1,234", "0.5"], False, [1234, 0.5]),
        (["1.234", "1.234,5"], False, [1234, 1234.5]),
        (["1'234.5", "1E+03", "637.0"], False, [1234.5, 1000, 637]),
    ],
)
def test_numbers(cells, is_count, numbers):
    found = read_numbers(Path("t"), {"x": cells}, range(len(cells)), {"x"} if is_count else set())
    assert found["x"].tolist() == numbers


def test_a_group_that_is_given_on_one_row_holds_for_the_session(tmp_path):
    results = load(tmp_path, "participant,group,segment,seconds\nP1,pro,1,5\nP1,,2,6")
    assert results.segments["group"].tolist() == ["pro", "pro"]


def test_bleu_is_said_to_be_compared_as_a_mean_of_segments(tmp_path):
    results = load(tmp_path, "participant,condition,bleu\nP1,a,10\nP2,a,30\nP3,b,40\nP4,b,80")
    found = results.compare("bleu")
    assert found.effects["ratio"].tolist() == pytest.approx([60 / 20])
    assert "BLEU is compared as a mean of segments' scores, not as a corpus score." in found.notes
