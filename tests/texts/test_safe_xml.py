import pytest

from tprlab.texts.errors import InputError
from tprlab.texts.safe_xml import read_xml


def read(folder, text, encoding="utf-8", **options):
    (folder / "a.xml").write_bytes(text.encode(encoding))
    return read_xml(folder / "a.xml", **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
def test_declared_encoding(tmp_path, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?><a>é<!-- c -->&amp;&#8364;</a>'
    assert read(tmp_path, text, encoding).text == "é&€"


@pytest.mark.parametrize(
    "text",
    [
        '<!DOCTYPE a [<!ENTITY e SYSTEM "{other}">]><a>&e;</a>',
        '<!DOCTYPE a [<!ENTITY % e SYSTEM "{other}">%e;]><a>&secret;</a>',
        '<!DOCTYPE a SYSTEM "{other}"><a>&secret;</a>',
        '<!DOCTYPE a [<!ENTITY e "text">]><a b="&e;"/>',
    ],
)
def test_entities_reach_no_file(tmp_path, text):
    other = tmp_path / "other.dtd"
    other.write_text('<!ENTITY secret "private">')
    with pytest.raises(InputError, match="entities") as refusal:
        read(tmp_path, text.format(other=other.as_uri()))
    assert "private" not in str(refusal.value).replace(str(tmp_path), "")


@pytest.mark.parametrize("use", ["<a>&e9;</a>", '<a b="&e9;"/>'])
def test_entity_bomb(tmp_path, use):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(InputError, match="entit"):
        read(tmp_path, f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]>{use}')


def test_broken_xml_names_its_line(tmp_path):
    with pytest.raises(InputError, match="line 3: the XML cannot be read"):
        read(tmp_path, "<a>\n<b>\nR & D</b></a>")


@pytest.mark.parametrize(("tag", "count"), [("<b/>", 5_000_000), ('<b c="" d = ""/>', 1_700_000)])
def test_too_many_tags_and_attributes(tmp_path, tag, count):
    with pytest.raises(InputError, match="limit of 5,000,000 tags and attributes"):
        read(tmp_path, f"<a>{tag * count}</a>")
