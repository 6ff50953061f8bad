import pytest

from tprlab import analysis
from tprlab.texts.errors import InputError

POST_EDITING = """Time Type Cur Char TTseg TTid
1000 Mins 40 "a" 2 9
1100 Ains 41 "uto" 2 9
1400 Mdel 39 "ab_" 2 9
3000 Mins 70 "x" 3 ---
3500 Mins 71 "y" --- ---
"""
SEGMENTS = """STseg TTseg Nedit Dur FDurSeg TD5000 TD1000 Ins Del TokS TokT
1 1 0 0 0 0 0 0 0 5 6
2 2+3 2 3500 3500 900 800 3 3 7 8
"""


def write(path, table):
    path.write_text(table.replace(" ", "\t"), encoding="utf-8", newline="\r\n")
    return path


def test_post_editing_has_figures_but_no_text(tmp_path):
    write(tmp_path / "P01_P2.kd", POST_EDITING)
    names = [
        "participant",
        "segment",
        "item",
        "tdur_ms",
        "kdur_ms",
        "insertions",
        "deletions",
        "words",
        "flags",
    ]
    assert analysis.load(tmp_path).segments[names].fillna(-1).to_numpy().tolist() == [
        ["P01", 2, "2/2", 1400, 400, 1, 3, -1, ""],
        ["P01", 3, "2/3", 2100, 500, 2, 0, -1, ""],
    ]
    write(tmp_path / "P01_P2.sg", SEGMENTS)
    results = analysis.load(tmp_path)
    assert results.segments[names].to_numpy().tolist() == [
        ["P01", 1, "2/1", 0, 0, 0, 0, 6, "untimed"],
        ["P01", 2, "2/2", 3500, 900, 3, 3, 8, ""],
    ]
    assert (set(results.segments["final_text"]), results.notes) == ({""}, [])


def test_a_segment_table_alone_holds_only_at_its_own_thresholds(tmp_path):
    path = write(tmp_path / "P01_P2.sg", SEGMENTS)
    for given, figures in (({}, [3500, 900]), ({"kdur_ms": 1000, "fdur_ms": 9}, [-1, 800])):
        segments = analysis.load(path, settings=analysis.Settings(**given)).segments
        assert segments.loc[1, ["fdur_ms", "kdur_ms"]].fillna(-1).tolist() == figures


def test_joined_tables_are_parted_into_their_sessions(tmp_path):
    header = "Session Part Time Type Cursor Char TTseg Strokes\n"
    rows = 'A P1 5 Mins 2 "a_b" 1 3\nA P1 9 Mins 3 "" 1 0\n', 'B P2 7 Mins 0 "c" 1 1\n'
    (log,) = analysis.read_logs(write(tmp_path / "all.kd", header + header.join(rows)))
    assert log.sessions[["session", "participant"]].to_numpy().tolist() == [
        ["A", "P1"],
        ["B", "P2"],
    ]
    assert log.segments["final_text"].tolist() == ["a b'", "c"]
    assert log.edits["insertions"].tolist() == [3, 0, 1]


def test_fixations(tmp_path):
    write(
        tmp_path / "a.fd", "Time Dur Win Seg STid TTid X Y\n5 80 2 3 4+5 6 1 1\n9 0 1 2 1 1 1 1\n"
    )
    (log,) = analysis.read_logs(write(tmp_path / "a.kd", POST_EDITING))
    names = ["end", "window", "segment_row", "token"]
    assert log.fixations[names].to_numpy().tolist() == [[85, "target", 1, 6]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("TTseg", "Other", 'lacks "TTseg"'),
        ("1400", "---", "line 4: this keystroke has no time"),
        ("1400", "1.400", "without thousands separators"),
        ("1400", "1e300", 'line 4: "Time" is too large'),
        ("Mdel", "navi", 'line 4: the type "navi"'),
        (' "x" 3 ---', "", "cannot be read"),
        (POST_EDITING.partition("\n")[2], "", "no keystroke"),
    ],
)
def test_faults_are_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        analysis.load(write(tmp_path / "a.kd", POST_EDITING.replace(old, new)))


@pytest.mark.parametrize("filler", ["\n", " " * 10 + "\n", SEGMENTS.partition("\n")[0] + "\n"])
def test_lines_that_are_no_rows_add_no_segment(tmp_path, filler):
    table = SEGMENTS.replace("\n", "\n" + filler * 2).removesuffix("\n")
    segments = analysis.load(write(tmp_path / "a.sg", table)).segments
    assert segments[["segment", "tdur_ms"]].to_numpy().tolist() == [[1, 0], [2, 3500]]


@pytest.mark.parametrize(
    ("name", "table", "message"),
    [
        ("a.kd", "Time Type Char TTseg\n900 Mins a 1\n1.400 Mins b 1\n", 'line 3: "Time" is no'),
        ("a.kd", "Time Type Char TTseg\n1.100 Mins a 1\n1.400 Mins b 1\n", 'line 2: "Time" is no'),
        ("a.sg", SEGMENTS.replace("3500", "3.500"), 'line 3: "Dur" is no whole number'),
        ("a.sg", "Session TTseg Dur\nA 1 5\nA 2 6\n 3 11\n", "line 4: this row has no session"),
        ("a.sg", "Session TTseg Dur\nA 1 5\n\nSession TTseg Dur\nB 1 6.5\n", 'line 5: "Dur"'),
        ("a.sg", "Session TTseg Dur\n", "no row below"),
    ],
)
def test_what_a_spreadsheet_did_to_a_table_is_named(tmp_path, name, table, message):
    with pytest.raises(InputError, match=message):
        analysis.load(write(tmp_path / name, table))


def test_spaces_in_a_heading_do_not_hide_its_column(tmp_path):
    path = tmp_path / "a.sg"
    path.write_text("TTseg\tDur \tTok T\n1\t5\t6\n")
    assert analysis.load(path).segments.loc[0, ["tdur_ms", "words"]].tolist() == [5, 6]


def test_a_title_and_other_letter_case_change_nothing(tmp_path):
    for name, table in (("a.kd", POST_EDITING), ("a.sg", SEGMENTS)):
        header, _, body = table.partition("\n")
        write(tmp_path / name, f"Session\n\n{header.upper()}\n{body}")
    segments = analysis.load(tmp_path).segments
    assert segments[["tdur_ms", "words"]].to_numpy().tolist() == [[0, 6], [3500, 8]]

    (tmp_path / "a.sg").write_text(SEGMENTS.replace(" ", ";"))
    with pytest.raises(InputError, match=r"a\.sg: this TPR-DB table needs its header, and tabs"):
        analysis.load(tmp_path)


def test_a_table_with_every_cell_quoted_is_read(tmp_path):
    table = '"TTseg" "Dur" "Ins" "Del"\n"1" "3500" "" "---"\n"2" "7" "4" "NA"\n'
    segments = analysis.load(write(tmp_path / "a.sg", table)).segments
    figures = segments[["segment", "tdur_ms", "insertions"]].fillna(-1)
    assert figures.to_numpy().tolist() == [[1, 3500, -1], [2, 7, 4]]
