import pytest
from lxml import etree

from tprlab.texts.inline import plain_text


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("", ""),
        ("<x/>", ""),
        ("un<g>believ</g>able", "unbelievable"),
        ("<bpt>&lt;b></bpt>B<ept>&lt;/b></ept>old", "Bold"),
        ("H<ph>&lt;sub></ph>2<ph>&lt;/sub></ph>O", "H2O"),
        ("one<ph>&lt;br/></ph>two", "one two"),
        ("One.<x/><x/>Two", "One. Two"),
        ("one<ept>&lt;/li></ept><bpt>&lt;li></bpt>two", "one two"),
        ("one <x/> <x/> two", "one two"),
        ("one<x/>, l'<x/>eau", "one, l'eau"),
        ("第一。<x/>第二<x/>行", "第一。第二行"),
        ("R<ph>&amp;amp;</ph>D", "R&D"),
        ('Hello <ph equiv="Ana"/>!', "Hello Ana!"),
        ("Cats<ph>{<sub>A note.</sub>}</ph> purr.", "Cats purr."),
        ('a <mrk mtype="x-sdl-deleted">old </mrk><mrk mtype="x-sdl-added">new</mrk> b', "a new b"),
        ('one<cp hex="000B"/>two', "one two"),
        ("\n  wrapped\n  line\n", "wrapped line"),
        ("e\u0301\u00a0!", "é\u00a0!"),
    ],
)
def test_plain_text(content, text):
    assert plain_text(etree.fromstring(f"<seg>{content}</seg>")) == text


def test_preserved_line_break():
    unit = etree.fromstring('<unit xml:space="preserve"><source>a\nb</source></unit>')
    assert plain_text(unit[0]) == "a\nb"
