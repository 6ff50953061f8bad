from pathlib import Path

import pytest

from tprlab.texts.documents import read_parallel, read_segments
from tprlab.texts.errors import InputError
from tprlab.texts.segments import Segment


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("name", "text", "segments"),
    [
        ("a.txt", ' "e\u0301, b \r\n\r\n\ufeffc\n', [Segment('"é, b'), Segment("c")]),
        ("a.en", "1.\tOne\nTwo\n", [Segment("1.\tOne"), Segment("Two")]),
        ("a.txt", "Source\tTarget\na\tb\n", [Segment("a", ("b",))]),
        (
            "a.csv",
            "Reference 10,Document,Source,reference,MT,reference_2\nd,news,a,b,,c\n,news,e,,f,\n",
            [
                Segment("a", ("b", "c", "d"), {"document": "news", "mt": ""}),
                Segment("e", (), {"document": "news", "mt": "f"}),
            ],
        ),
        ("a.csv", "source,target,reference\na,b,c\n", [Segment("a", ("c",), {"target": "b"})]),
        (
            "a.CSV",
            "de,fr_mt,fr-FR,en-US\na,b,c,d\n",
            [Segment("d", ("c",), {"de": "a", "fr_mt": "b"})],
        ),
        ("a.csv", "id,en,mt\n1,a,b\n", [Segment("a", (), {"id": "1", "mt": "b"})]),
    ],
)
def test_segments(save, name, text, segments):
    assert read_segments(save(name, text), source="en", target="fr") == segments


def test_id_column_is_not_indonesian(save):
    segments = read_segments(save("a.csv", "id,source\n1,a\n"), source="en", target="id")
    assert segments == [Segment("a", (), {"id": "1"})]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "\n \n", "no text to translate"),
        ("a.csv", "source,mt\n", "no text to translate"),
        ("a.csv", "source,reference\na,b\n,c\n", 'line 3: there is no source text for "c"'),
        ("a.csv", "de,fr\na,b\n", '"source" or "en".*"de", "fr"'),
        ("a.csv", "en,de\na,b\n", 'no target text in "fr".*"de"'),
        ("a.csv", "en-US,en-GB\na,b\n", 'could be any of "en_gb", "en_us"'),
        ("a.csv", "source,en,fr\nBBC,a,b\n", 'both "source" and "en"'),
        ("a.txt", "One\tUn\nTwo\tDeux\n", "needs a header row"),
        ("a.xml", "<html/>", "neither TMX nor XLIFF"),
        ("a.txt", '<?xml version="1.0"?><html/>', "neither TMX nor XLIFF"),
        ("a.json", "[]", "Save the texts as plain text"),
        ("a.docx", "", r"plain text \(\.txt"),
        ("a.pdf", "", r"plain text \(\.txt"),
        ("a.xls", "", r"\.xlsx"),
        ("a.ods", "", r"\.xlsx"),
    ],
)
def test_refused(save, name, text, message):
    with pytest.raises(InputError, match=message):
        read_segments(save(name, text), source="en", target="fr")


def test_parallel_files(save):
    segments = read_parallel(
        save("a.en", "a\u2028b\fc\x85d\n\ne\nf\n\n\n"),
        references=[save("a.fr", "g\r\n\r\n\r\nh")],
        columns={"MT": save("a.mt", "i\n \nj\nk\n")},
    )
    assert segments == [
        Segment("a\u2028b\fc\x85d", ("g",), {"mt": "i"}),
        Segment("e", (), {"mt": "j"}),
        Segment("f", ("h",), {"mt": "k"}),
    ]


@pytest.mark.parametrize(
    ("reference", "message"),
    [
        ("c\nd\n\n", r"a\.fr: the file has 2 lines but .*a\.en has 3"),
        ("c\nd\ne\n", r'a\.en, line 2: there is no source text for "d"'),
    ],
)
def test_files_out_of_step(save, reference, message):
    with pytest.raises(InputError, match=message):
        read_parallel(save("a.en", "a\n\nb\n"), references=[save("a.fr", reference)])


def test_ntrex(shared_data):
    folder = shared_data / "ntrex"
    segments = read_parallel(
        folder / "src.eng.txt",
        references=sorted(folder.glob("ref.*.txt")),
        columns={"document": folder / "documents.txt"},
    )
    assert [len(segment.references) for segment in segments] == [6] * 1005
    assert segments[0].columns == {"document": "bbc.381790"}


def test_table_in_the_manual(save):
    manual = (Path(__file__).parents[2] / "docs" / "texts.md").read_text("utf-8")
    table = manual.split("```csv\n")[1].split("```")[0]
    _, second = read_segments(save("a.csv", table), source="en", target="fr")
    assert second.source == '"Poor thing," she said.'
    assert list(second.columns) == ["document", "mt", "difficulty"]
