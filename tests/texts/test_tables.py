import contextlib
import csv
import io
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tprlab.texts.errors import InputError
from tprlab.texts.tables import Row, read_table

HEADER = ["source", "reference"]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def read(text, name="a.csv"):
        (folder / name).write_bytes(text.encode())
        return read_table(folder / name, required=["source"])

    return read


def values(rows):
    return [list(row.cells.values()) for row in rows]


def unquoted(rows):
    return "".join("\t".join(row) + "\n" for row in [HEADER, *rows])


def as_excel_saves(rows):
    def cell(text):
        return '"' + text.replace('"', '""') + '"' if set(text) & set('",\t\n') else text

    return unquoted([[cell(text) for text in row] for row in rows]).replace("\n", "\r\n")


@pytest.mark.parametrize(
    "text",
    [
        'source,post_edit\n"a, b",007\n',
        'Source , Post-edit\n "a, b", 007',
        "\ufeffSOURCE;Post edit\r\na, b;007\r\n",
        "sep=;\r\nsource;post_edit\r\na, b;007\r\n",
        "source|post_edit\na, b|007\n",
        '"source"\t"post_edit"\n"a, b"\t"007"\n',
        '"My texts, 2nd draft\n\nsource;post_edit\n;\n\na, b;007\n;\n',
        "Source;\nsource;post_edit\na, b;007\n",
        ";source;;post_edit;;\n;a, b;;007;;\n",
        "source;post_edit\na, b;007;\n",
        "source;post_edit\na, b;007\nsource;post_edit\n",
    ],
)
def test_ways_of_saving(read, text):
    assert [row.cells for row in read(text)] == [{"source": "a, b", "post_edit": "007"}]


def test_rows_know_their_line(read):
    assert read('Title\n\nsource,n\n"a\nb",NA\n\nc,1/2\n') == [
        Row(4, {"source": "a\nb", "n": "NA"}),
        Row(7, {"source": "c", "n": "1/2"}),
    ]


def test_row_names_are_kept(read):
    assert read(",source\n0,a\n")[0].cells == {"column_1": "0", "source": "a"}


def test_one_column_is_not_split(read):
    assert values(read('source\na, b; c\n"d, e"\nSource\n')) == [["a, b; c"], ["d, e"], ["Source"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", 'empty.*"source"'),
        ("Title\nsrc,ref\na,b\n", 'line 2: .*"source".*"src", "ref"'),
        ("src,ref\na,b\nc,d\nSource,Origen\ne,f\n", 'line 1: .*"src", "ref"'),
        ("source,MT,mt \na,b,c\n", 'line 1: columns 2 and 3 .*"mt"'),
        ("source,mt\na,b\nc\n", "line 3: this row has 1 cell but the header has 2"),
        ("source,mt\na, b,c\n", "line 2: this row has 3 cells"),
        ("source,mt\na,b\nc, d,\n", "line 3: this row has 3 cells"),
        ('source,mt\na,b\n"c,d\ne,f\n', "line 3: .*quotation mark"),
        ('source;mt\n"Yes," she said;b\n', "line 2: .*quotation mark"),
        ('source\tmt\n"a ""b"""\tc\n"d\te\n', "line 3: .*quotation mark"),
        ('source\tmt\na\tb\n"Yes, we can."\tc\n', "line 3: .*may belong to its text"),
        pytest.param("source,mt\n" + "a" * 140_000 + ",b", "line 2: .*131,072", id="long cell"),
        pytest.param("source" + "\n" * 1_000_001, "1,000,000 lines", id="many lines"),
        pytest.param("source,mt\n" + "," * 5_000_001, "5,000,000 cells", id="many cells"),
    ],
)
def test_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("write", [unquoted, as_excel_saves])
@pytest.mark.parametrize(
    "rows",
    [
        [['"Yes," she said.', "Oui."]],
        [['"Yes."', '"Oui."']],
        [['"We left.', "Partis."], ['It was late."', "Tard."]],
        [["We left.", '"Partis.'], ["Late.", 'Tard."']],
        [['"We left.', 'Partis."']],
        [['"Yes, we can."', "Oui, bien sûr."]],
        [['"Yes, we can."', 'Un "oui".']],
        [['"', '""']],
        [["a, b", "c, d"], ["e, f", "g"], ["h, i", "j, k"]],
    ],
)
def test_quotation_marks_in_tsv(read, rows, write):
    assert values(read(write(rows), "a.tsv")) == rows


def test_line_break_in_a_cell_from_excel(read):
    rows = [["a\nb", "c"], ["d", "e"]]
    assert values(read(as_excel_saves(rows), "a.tsv")) == rows


@pytest.mark.parametrize("write", [unquoted, as_excel_saves])
def test_news_is_read_rightly_or_not_at_all(read, shared_data, write):
    english, spanish = (
        [line.strip() for line in (shared_data / "ntrex" / name).read_text("utf-8").splitlines()]
        for name in ("src.eng.txt", "ref.spa-MX.txt")
    )
    pairs = [list(pair) for pair in zip(english, spanish, strict=True)]
    for size in (1005, 20):
        for start in range(0, len(pairs) - size + 1, size):
            rows = pairs[start : start + size]
            assert values(read(write(rows), "a.tsv")) == rows
    for start in range(len(pairs) - 1):
        with contextlib.suppress(InputError):
            rows = pairs[start : start + 2]
            assert values(read(write(rows), "a.tsv")) == rows


def test_corpus_without_quoting(shared_data):
    path = shared_data / "libreoffice-help" / "train.tsv"
    lines = path.read_text("utf-8").rstrip("\n").split("\n")
    expected = [[cell.strip() for cell in line.split("\t")] for line in lines[1:]]
    assert values(read_table(path, required=["source"])) == expected


CELLS = st.text('aé",;\n ', min_size=1, max_size=8).map(str.strip).filter(bool)


@given(st.lists(st.lists(CELLS, min_size=2, max_size=2), max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote(read, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([HEADER, *rows])
    assert values(read(text.getvalue())) == rows


@given(st.lists(st.sampled_from([*'\t\n\r,;|" a', "source", "sep=", "source\n"])).map("".join))
def test_any_text_is_read_or_refused(read, text):
    with contextlib.suppress(InputError):
        assert all("source" in row.cells for row in read(text))


def test_no_slow_imports():
    code = "import sys, tprlab.texts.documents; print({'pandas', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
