import pytest

from tprlab.texts.documents import read_segments
from tprlab.texts.errors import InputError

SOURCE = "<source>a</source>"
TWO_SEGMENTS = """<source>a b</source>
    <seg-source><mrk mtype="seg" mid="1">a</mrk> <mrk mtype="seg" mid="2">b</mrk></seg-source>"""
TWO_TARGETS = '<target><mrk mtype="seg" mid="2">d</mrk><mrk mtype="seg" mid="1">c</mrk></target>'


def version_1(body, target="fr"):
    return f"""<file original="{target}.html" source-language="en-GB" target-language="{target}">
        <body>{body}</body></file>"""


def unit(content):
    return f'<trans-unit id="u">{content}</trans-unit>'


def read(folder, files, attributes=""):
    path = folder / "a.xlf"
    path.write_text(f'<xliff xmlns:sdl="urn:sdl" xmlns:mtc="urn:mtc" {attributes}>{files}</xliff>')
    segments = read_segments(path, source="en", target="fr")
    return [(each.source, *each.references, each.columns.get("mt", "")) for each in segments]


def proposal(attributes, content="<target>m</target>"):
    return f"<alt-trans {attributes}>{content}</alt-trans>"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (SOURCE + '<target state="new">a</target>', [("a", "")]),
        (SOURCE + '<target state="final">a</target>', [("a", "a", "")]),
        (SOURCE + '<target state-qualifier="mt-suggestion">m</target>', [("a", "m")]),
        (
            SOURCE + '<target state="final" state-qualifier="leveraged-mt">b</target>',
            [("a", "b", "")],
        ),
        (SOURCE + "<target>b</target>" + proposal('origin="MT"'), [("a", "b", "m")]),
        (SOURCE + proposal(""), [("a", "m")]),
        (SOURCE + proposal('match-quality="85"'), [("a", "")]),
        (SOURCE + proposal('alttranstype="previous-version"'), [("a", "")]),
        (SOURCE + proposal("", '<target xml:lang="es">m</target>'), [("a", "")]),
        (TWO_SEGMENTS, [("a", ""), ("b", "")]),
        (TWO_SEGMENTS + "<target>c d</target>", [("a b", "c d", "")]),
        (TWO_SEGMENTS + TWO_TARGETS + proposal('mid="2"'), [("a", "c", ""), ("b", "d", "m")]),
        (
            TWO_SEGMENTS + TWO_TARGETS + '<sdl:seg-defs><sdl:seg id="1" origin="nmt"/>'
            '<sdl:seg id="2" origin="interactive"/></sdl:seg-defs>',
            [("a", "c"), ("b", "d", "")],
        ),
    ],
)
def test_version_1(tmp_path, content, expected):
    assert read(tmp_path, version_1(unit(content))) == expected


def test_untranslatable_group_and_locked_words(tmp_path):
    body = f"""<group translate="no">{unit(SOURCE)}</group>
        <trans-unit id="lockTU_1" translate="no"><source>Writer</source></trans-unit>
        {unit('<source>Open <x id="locked1" xid="lockTU_1"/> now.</source>')}"""
    assert read(tmp_path, version_1(body)) == [("Open Writer now.", "")]


def test_only_files_in_the_target_language(tmp_path):
    german = version_1(unit(SOURCE + "<target>de</target>"), "de")
    french = version_1(unit(SOURCE + "<target>fr</target>"))
    assert read(tmp_path, german + french) == [("a", "fr", "")]
    with pytest.raises(InputError, match=r'no target text in "fr"\. The file has "de"'):
        read(tmp_path, german)


def test_version_2(tmp_path):
    file = """<file><unit id="u"><mtc:matches>
          <mtc:match ref="#m1" type="mt"><source>b</source><target>m</target></mtc:match>
          <mtc:match ref="#m2" type="mt"><source>c</source><target>part</target></mtc:match>
          <mtc:match ref="#s1" type="tm"><source>a</source><target>memory</target></mtc:match>
        </mtc:matches>
        <segment id="s1"><source>a</source><target>r</target></segment>
        <ignorable><source> - </source></ignorable>
        <segment><source><mrk id="m1" type="mtc:match">b</mrk></source></segment>
        <segment><source><mrk id="m2" type="mtc:match">c</mrk> d</source></segment></unit>
        <unit id="v" translate="no"><segment><source>e</source></segment></unit></file>"""
    expected = [("a", "r", ""), ("b", "m"), ("c d", "")]
    assert read(tmp_path, file, 'srcLang="en" trgLang="fr"') == expected


@pytest.mark.parametrize(
    ("name", "target", "count", "index", "texts"),
    [
        ("Manual-12-AltTrans.xlf", "fr", 6, 2, ("Text number 2", "Texte numéro 2.")),
        ("Manual-12-AltTrans.xlf", "fr", 6, 5, ("Text text.",)),
        ("segmented.xlf", "de", 3, 2, ("Segment two.", "Segment zwei.")),
        ("test01.xlf", "fr", 5, 1, ("Segment's content.", "Contenu du segment.")),
        ("UTF8WithBOM16001.sdlxliff", "es", 1, 0, ("ß=s-zted, ü=u-umlaut",)),
        ("simpleTest15984.sdlxliff", "es", 9, 2, ("Before after.",)),
        ("simpleTest15984.sdlxliff", "es", 9, 8, ("Lots of    white space",)),
    ],
)
def test_files_from_tools(shared_data, name, target, count, index, texts):
    segments = read_segments(shared_data / "exchange-formats" / name, source="en", target=target)
    assert len(segments) == count
    assert (segments[index].source, *segments[index].references) == texts


def test_columns_from_a_tool(shared_data):
    path = shared_data / "exchange-formats" / "Manual-12-AltTrans.xlf"
    *_, fuzzy, nested = read_segments(path, source="en", target="fr")
    assert fuzzy.columns == {
        "unit_id": "4",
        "embedded_text": "",
        "match": "Le texte numéro quatre.",
    }
    assert nested.columns["embedded_text"] == "nested"


def test_mt_has_the_line_ends_that_a_browser_gives_back(tmp_path):
    mt = proposal('origin="mt"', '<target xml:space="preserve">m&#13;\nn&#13;o</target>')
    assert read(tmp_path, version_1(unit(SOURCE + mt))) == [("a", "m\nn\no")]
