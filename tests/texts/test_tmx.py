from xml.etree import ElementTree

import pytest

from tprlab.texts.documents import read_segments
from tprlab.texts.errors import InputError
from tprlab.texts.segments import Segment

ENGLISH = '<tuv xml:lang="en-US"><seg>a</seg></tuv>'
FRENCH = '<tuv lang="FR"><seg>b</seg></tuv>'


def read(folder, *units, target="fr"):
    path = folder / "a.tmx"
    path.write_text("\n".join(["<tmx><body>", *units, "</body></tmx>"]))
    return read_segments(path, source="en", target=target)


def test_properties_and_missing_translations(tmp_path):
    described = f'<tu tuid="7"><note>n</note><prop type="x-Domain">law</prop>{ENGLISH}{FRENCH}</tu>'
    assert read(tmp_path, described, f"<tu>{ENGLISH}</tu>") == [
        Segment("a", ("b",), {"unit_id": "7", "note": "n", "x_domain": "law"}),
        Segment("a", (), {"unit_id": "", "note": "", "x_domain": ""}),
    ]


def test_machine_translation_is_no_reference_until_edited(tmp_path):
    raw = f'<tu creationid="MT!">{ENGLISH}{FRENCH}</tu>'
    edited = f'<tu creationid="MT!" changeid="reviser">{ENGLISH}{FRENCH}</tu>'
    assert read(tmp_path, raw, edited) == [
        Segment("a", (), {"mt": "b"}),
        Segment("a", ("b",), {"mt": ""}),
    ]


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("fr", 'line 3: there is no source text for "b"'),
        ("de", 'no target text in "de". The file has "en-us", "fr"'),
        ("en-US", "both match"),
    ],
)
def test_refused(tmp_path, target, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"<tu>{ENGLISH}</tu>", f"<tu>{FRENCH}</tu>", target=target)


@pytest.mark.parametrize(
    ("name", "count", "index", "source", "reference"),
    [
        ("ExportTest2A", 6, 1, "The big black cat sleeps.", "Le gros chat noir dors."),
        ("ImportTest1A", 2, 1, "Second segment with [  \t\t]", "Second segment avec [  \t\t]"),
        ("ImportTest1C", 3, 2, "Third entry in US English", "Third entry in French Canadian"),
        ("ImportTest2A", 7, 5, "Picture:", "Image:"),
    ],
)
def test_files_from_tools(shared_data, name, count, index, source, reference):
    path = shared_data / "exchange-formats" / f"{name}.tmx"
    segments = read_segments(path, source="en-US", target="fr")
    assert len(segments) == count
    assert (segments[index].source, segments[index].references) == (source, (reference,))


@pytest.mark.parametrize(("name", "target"), [("all.en-es-LA", "es"), ("sample14b", "de")])
def test_whole_memories(shared_data, name, target):
    path = shared_data / "exchange-formats" / f"{name}.tmx"
    segments = read_segments(path, source="en", target=target)
    texts = [text for segment in segments for text in (segment.source, *segment.references)]
    segs = ElementTree.parse(path).iter("seg")
    between_codes = ["".join([seg.text or "", *(code.tail or "" for code in seg)]) for seg in segs]
    assert [text.split() for text in texts] == [text.split() for text in between_codes]
