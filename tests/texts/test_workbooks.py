import datetime
import zipfile

import openpyxl
import pytest

from tprlab.texts.errors import InputError
from tprlab.texts.tables import Row, read_table

SHEET = "xl/worksheets/sheet1.xml"


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.fixture
def read(tmp_path):
    def read(book, *replacements):
        """Replacements in the sheet's XML give what other programs than openpyxl write."""
        book.save(tmp_path / "saved.xlsx")
        path = tmp_path / "a.xlsx"
        with (
            zipfile.ZipFile(tmp_path / "saved.xlsx") as saved,
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as changed,
        ):
            for name in saved.namelist():
                data = saved.read(name)
                for old, new in replacements if name == SHEET else ():
                    assert old in data
                    data = data.replace(old, new)
                changed.writestr(name, data)
        return read_table(path, required=["source"])

    return read


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (None, "General", ""),
        ("007", "General", "007"),
        ("a_x000D_\nb", "General", "a\nb"),
        ("_xD83D__xDE00_", "General", "😀"),
        (1.0, "General", "1"),
        (0.1 + 0.7, "General", "0.8"),
        (1234567890123, "General", "1234567890123"),
        (1.256, "0.0", "1.256"),
        (7, "000", "007"),
        (0.07, "0%", "7%"),
        (True, "General", "TRUE"),
        (datetime.date(2024, 2, 1), "dd/mm/yyyy", "2024-02-01"),
    ],
)
def test_cells_as_typed(read, value, number_format, text):
    book = workbook(["source", "value"], ["a", value])
    book.active["B2"].number_format = number_format
    assert read(book) == [Row(2, {"source": "a", "value": text})]


def test_table_below_a_title_on_a_later_sheet(read):
    book = workbook(["Notes"])
    sheet = book.create_sheet()
    for row in (["Texts"], [], [None, "Source", "MT"], [None, "a"], [], [None, "b", "c"]):
        sheet.append(row)
    sheet["H4"].number_format = "0"
    assert read(book) == [Row(4, {"source": "a", "mt": ""}), Row(6, {"source": "b", "mt": "c"})]


def test_two_tables_are_refused_until_one_is_hidden(read):
    book = workbook(["source"], ["a"])
    book.create_sheet("Old").append(["source"])
    with pytest.raises(InputError, match='"Sheet", "Old"'):
        read(book)
    book["Old"].sheet_state = "hidden"
    assert read(book) == [Row(2, {"source": "a"})]


def test_merged_cell_belongs_to_each_row(read):
    book = workbook(["source", "document"], ["a", "news"], ["b"], ["c", "blog"])
    book.active.merge_cells("B2:B3")
    assert [row.cells["document"] for row in read(book)] == ["news", "news", "blog"]


def test_wrongly_stated_size_loses_no_row(read):
    assert len(read(workbook(["source"], ["a"], ["b"]), (b"A1:A3", b"A1:A1"))) == 2


def test_formula_gives_its_saved_result(read):
    book = workbook(["source", "n"], ["a", "=1+1"])
    assert read(book, (b"</f><v></v>", b"</f><v>2</v>"))[0].cells["n"] == "2"


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["=1+1"], "line 2: cell A2 is a formula with no saved result"),
        (["#NAME?"], "line 2: cell A2 shows the error #NAME"),
        (["a", "b"], "line 2: .*Give every column a heading"),
    ],
)
def test_refused_rows(read, row, message):
    with pytest.raises(InputError, match=message):
        read(workbook(["source"], row))


def test_huge_merged_range_is_refused(read):
    book = workbook(["source", *"abcde"], ["a"] * 6)
    book.active.merge_cells("B2:B3")
    with pytest.raises(InputError, match="5,000,000 cells"):
        read(book, (b"B2:B3", b"F2:F1048576"))


def test_zip_bomb_is_refused(tmp_path):
    path = tmp_path / "a.xlsx"
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(SHEET, "w") as sheet,
    ):
        for _ in range(101):
            sheet.write(b" " * 1_000_000)
    with pytest.raises(InputError, match=r"unpacked.*100 MB"):
        read_table(path, required=["source"])


def test_entities_are_refused(read):
    doctype = b'<!DOCTYPE worksheet [<!ENTITY e "text">]><worksheet'
    with pytest.raises(InputError, match="damaged"):
        read(workbook(["source"], ["a"]), (b"<worksheet", doctype))


def test_renamed_csv_is_refused(tmp_path):
    (tmp_path / "a.xlsx").write_text("source\na\n")
    with pytest.raises(InputError, match=r"not an \.xlsx workbook"):
        read_table(tmp_path / "a.xlsx", required=["source"])


def test_an_error_on_another_sheet_does_not_matter(read):
    book = workbook(["source"], ["Hi."])
    book.create_sheet("Sums").append(["#DIV/0!"])
    assert read(book) == [Row(2, {"source": "Hi."})]


def test_a_text_that_is_stored_once_counts_wherever_it_is_used(read):
    book = workbook(["source"], ["a" * 30_000])
    book.active.merge_cells("A2:A4000")
    with pytest.raises(InputError, match="limit of 100,000,000 characters"):
        read(book)


def test_styles_that_would_fill_the_memory_are_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as archive:
        archive.writestr("xl/styles.xml", '<b c=""/>' * 2_500_001)
    with pytest.raises(InputError, match="5,000,000 tags and attributes"):
        read_table(tmp_path / "a.xlsx", required=["source"])
