import pytest

from tests.studies import T5, write_study
from tprlab.study.assignment.schedule import schedule
from tprlab.study.design import Design
from tprlab.study.protocol.pages import render
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.protocol.spans import parse_spans
from tprlab.study.server.views import welcome
from tprlab.texts.errors import InputError

PROTOCOL = f"""\
title: A test
source: en
target: fr
engines:
  t5: {T5}
conditions:
  PE:
    engine: t5
  itp:
    preset: ITP
    words: 3
documents:
  one: one.txt
  two: two.txt
forms:
  after:
    items:
      - id: liked
        text: Did you like it?
        type: single
        options: [yes, no]
steps:
  - page: Welcome.
  - tasks:
      after_task:
        - form: after
"""


@pytest.fixture
def read(tmp_path):
    (tmp_path / "one.txt").write_text("The cat is sick.\n")
    (tmp_path / "two.txt").write_text("It rains.\nWe stay at home.\n")

    def read_changed(old="", new="", encoding="utf-8"):
        assert old in PROTOCOL
        (tmp_path / "protocol.yaml").write_bytes(PROTOCOL.replace(old, new).encode(encoding))
        return read_protocol(tmp_path)

    return read_changed


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("engine: t5", "engine: nmt", 8, 'engine "nmt", which is not defined. Defined: "t5"'),
        ("words: 3", "wrods: 3", 11, 'Did you mean "words"?'),
        ("title:", "Title:", 1, 'Did you mean "title"?'),
        ("words: 3", "words: many", 11, '"words" must be a whole number, but is "many"'),
        ("words: 3", "words: 0", 11, "at least 1"),
        ("words: 3", "delay_ms: 1.000", 11, "two ways. Write 1000 or 1."),
        ("words: 3", "delay_ms: 1,250", 11, "two ways. Write 1250 or 1.25."),
        ("words: 3", "go_back: perhaps", 11, "must be yes or no"),
        ("words: 3", "display: popup", 11, '"ghost", "floating", "dropdown" or "inline"'),
        ("words: 3", "alternatives: 3", 11, 'only "display: dropdown"'),
        ("engine: t5", "confidence: yes", 8, '"confidence" needs suggestions'),
        ("engine: t5", "mt: deepl", 8, 'segment 1 of document "one" has no column "deepl"'),
        ("    preset: ITP\n", "    preset: IPT\n", 10, '"itp" or "aitp", but is "ipt"'),
        ("  PE:\n", "  mine:\n", 7, '"preset" is missing'),
        ("source: en\n", "", 1, '"source" is missing'),
        ("target: fr\n", "", 1, '"target" is missing'),
        ("target: fr", "target: French", 3, "a code such as en, fr or zh-CN"),
        ("target: fr", "target: es", 5, "es"),
        (T5, "nueral:x", 5, "not a kind of engine"),
        ("two.txt", "tow.txt", 14, 'there is no file "tow.txt"'),
        ("two: two.txt", "one: two.txt", 14, '"one" is on line 13 too'),
        ("two: two.txt", "two: one.txt", 14, "are the same text"),
        ("form: after", "form: later", 26, 'the form "later", which is not defined'),
        ("- page: Welcome.", "- pgae: Welcome.", 23, 'Did you mean "page"?'),
        ("- page: Welcome.", "- page: intro.md", 23, 'there is no file "intro.md"'),
        ("- page: Welcome.", "- page: '![](https://example.org/a.png)'", 23, "nothing from else"),
        ("- page: Welcome.", "- tasks", 24, 'would see "one", "two" twice'),
        ("- page: Welcome.", "- debriefing: Bye.", 23, "must be the last step"),
        ("- page: Welcome.", "- page: Hello.\n  - consent: Agree?", 24, "must be the first step"),
        ("  - tasks:", "    tasks:", 24, "is a step of its own"),
        ("      after_task:", "      documents: [one, tow]\n      after_task:", 25, '"tow"'),
        ("        options: [yes, no]\n", "", 18, 'needs at least two "options"'),
        ("[yes, no]", "[yes, yes]", 21, "listed twice"),
        ("[yes, no]", "[yes, no]\n        show_if: {age: 1}", 22, "needs an earlier item"),
        ("    items:", "    scale: sus\n    items:", 18, "has 10 items, but this form has 1"),
        ("Did you like it?", "Say: did you like it?", 19, "quotation marks"),
        ("Did you like it?", '"Did you like it?', 19, "Close the quotation mark"),
        ("[yes, no]", "[yes, no", 21, "Close the bracket"),
        ("    words: 3", "\twords: 3", 11, "spaces, not tabs"),
        ("title: A test", "title: A test\nlanguage: nl", 2, "tprlab wording"),
        ("title: A test", "title: A test\nwording: {confrim: OK}", 2, 'Did you mean "confirm"?'),
        ("title: A test", "title: A\nwording: {reopen: '{n}'}", 2, "cannot be filled in"),
        ("title: A test", "title: A\ncompletion_url: javascript:x", 2, "starts with https://"),
    ],
)
def test_a_mistake_names_file_line_and_remedy(read, tmp_path, old, new, line, words):
    with pytest.raises(InputError) as error:
        read(old, new)
    assert str(error.value).startswith(f"{tmp_path / 'protocol.yaml'}, line {line}: ")
    assert words in str(error.value)


def test_no_break_spaces_from_a_web_page_are_spaces_in_the_layout_only(read):
    spaced = read("    words: 3", "\xa0\xa0 \xa0words:\xa05").protocol
    assert spaced == read("    words: 3", "    words: 5").protocol
    assert read("title: A test", "title: Un essai\xa0!").protocol.title == "Un essai\xa0!"


def test_a_mistake_in_an_included_form_names_that_file(tmp_path):
    write_study(tmp_path, forms={"after": "after.yaml"})
    (tmp_path / "after.yaml").write_text("items:\n  - id: a\n    text: A?\n    type: likret\n")
    with pytest.raises(InputError, match=r"after\.yaml, line 4: .*likert"):
        read_protocol(tmp_path)


@pytest.mark.parametrize("content", ["", "# Only a comment\n", "Just words", "- a\n- b\n", "\x01"])
def test_a_file_that_is_no_protocol_is_refused(tmp_path, content):
    (tmp_path / "protocol.yaml").write_text(content)
    with pytest.raises(InputError, match=r"protocol\.yaml"):
        read_protocol(tmp_path)


@pytest.mark.parametrize(
    "content",
    [
        "a: &a [*a]",
        "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
        "[" * 5000,
        "title: " + "x" * 1_000_001,
    ],
    ids=["cycle", "alias bomb", "deep", "large"],
)
def test_an_oversized_protocol_is_refused(tmp_path, content):
    (tmp_path / "protocol.yaml").write_text(content)
    with pytest.raises(InputError, match=r"too large|limit|cannot be read"):
        read_protocol(tmp_path)


def test_no_stays_norwegian_and_stays_an_answer(tmp_path):
    write_study(tmp_path)
    (tmp_path / "protocol.yaml").write_text(
        "title: 2027\nsource: en\ntarget: no\ngo_back: no\nconditions: [scratch]\n"
        "documents: {007: cats.csv}\n"
        "forms: {f: {items: [{id: 1, text: Sure, type: single, options: [yes, no, null, 1.10]}]}}"
    )
    protocol = read_protocol(tmp_path).protocol
    assert (protocol.title, protocol.target, list(protocol.documents)) == ("2027", "no", ["007"])
    assert protocol.forms["f"].items[0].options == ["yes", "no", "null", "1.10"]
    assert protocol.conditions["scratch"].go_back is False


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        ("", "", "utf-16"),
        ("\n", "  \n\n", "utf-8"),
        ("preset: ITP", "preset: itp", "utf-8"),
        ("type: single", "type: Single", "utf-8"),
        ("title: A test", "title: A test\nabout:\nparticipants:", "utf-8"),
    ],
)
def test_a_protocol_as_people_save_it_reads_the_same(read, old, new, encoding):
    assert read(old, new, encoding).protocol == read().protocol


def test_decimal_commas_are_read_in_numbers_only(tmp_path):
    item = {"id": "a", "text": "1,5", "type": "number", "min": "-0,125", "max": "1.125"}
    write_study(tmp_path, dropout_hours="1,5", forms={"f": {"items": [item]}})
    protocol = read_protocol(tmp_path).protocol
    [item] = protocol.forms["f"].items
    assert (protocol.dropout_hours, item.text, item.min, item.max) == (1.5, "1,5", -0.125, 1.125)

    (tmp_path / "protocol.yaml").write_text("steps:\n  - break: {minutes: 2,5}")
    with pytest.raises(InputError, match=r"line 2: between \{ and \}, a comma parts settings"):
        read_protocol(tmp_path)


def test_a_part_loses_no_row_to_a_slip_in_its_name(tmp_path):
    (tmp_path / "all.csv").write_text("document,source\nSport,One.\nsport,Two.\n")
    (tmp_path / "protocol.yaml").write_text(
        "title: T\nsource: en\ntarget: fr\nconditions: [scratch]\n"
        "documents: {x: {source: all.csv, part: sport}}"
    )
    with pytest.raises(InputError, match='the documents "Sport", "sport"'):
        read_protocol(tmp_path)


def test_a_design_survives_being_stored(read):
    design = read("words: 3", "words: all")
    assert Design.model_validate_json(design.model_dump_json()) == design


def test_presets_are_only_defaults(read):
    conditions = read("words: 3", "start: mt\n    context: none").protocol.conditions
    assert (conditions["PE"].start, conditions["PE"].suggests) == ("mt", False)
    assert (conditions["itp"].display, conditions["itp"].engine) == ("inline", "t5")
    assert [each.context for each in conditions.values()] == ["document", "none"]


def test_standard_scales_bring_their_response_scales(tmp_path):
    def form(scale, count):
        return {"scale": scale, "items": [{"id": n, "text": "?"} for n in range(count)]}

    write_study(tmp_path, forms={"t": form("TLX", 6), "s": form("sus", 10), "p": form("paas", 1)})
    tlx, sus, paas = (each.items[0] for each in read_protocol(tmp_path).protocol.forms.values())
    assert (tlx.type, tlx.min, tlx.max, tlx.step) == ("slider", 0, 100, 5)
    assert (sus.type, sus.points, paas.type, paas.points) == ("likert", 5, "likert", 9)


def test_documents_come_from_parallel_files_parts_and_target_languages(tmp_path):
    for name, text in {"en": "Hi.\nBye.", "fr": "Salut.\nAdieu.", "de": "Hallo.\nTschüs."}.items():
        (tmp_path / f"talk.{name}.txt").write_text(text)
    (tmp_path / "all.csv").write_text("document,source\nx,One.\ny,Two.\nx,Three.\n")
    write_study(tmp_path)
    (tmp_path / "protocol.yaml").write_text(
        "title: T\nsource: en\nconditions: [scratch]\n"
        "groups: {french: {target: fr}, german: {target: de}}\n"
        "documents:\n"
        "  talk:\n    source: talk.en.txt\n    references: talk.{target}.txt\n"
        "  x: {source: all.csv, part: x}\n"
    )
    design = read_protocol(tmp_path)
    assert design.document("french", "talk")[1].references == ("Adieu.",)
    assert design.document("german", "talk")[1].references == ("Tschüs.",)
    assert [segment.source for segment in design.document("german", "x")] == ["One.", "Three."]


def test_a_page_is_stored_with_its_pictures(tmp_path):
    write_study(tmp_path, steps=[{"page": "pages/intro.md"}, "tasks"])
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/intro.md").write_text("# Look\n\n![The box](box.png)\n")
    (tmp_path / "pages/box.png").write_bytes(b"abc")
    page = read_protocol(tmp_path).protocol.steps[0].page
    assert '<img src="data:image/png;base64,YWJj" alt="The box">' in render(page)


def test_each_group_gets_the_pages_of_its_target_language(tmp_path):
    steps = [{"consent": "yes.{target}.md"}, {"typing": "copy.{target}.txt"}, "tasks"]
    steps.append({"page": "only.{target}.md", "groups": "german"})
    write_study(tmp_path, steps=steps, groups={"french": {}, "german": {"target": "de"}})
    texts = {
        "yes.fr.md": "Oui ?",
        "yes.de.md": "Ja?",
        "copy.fr.txt": "Ou\u0300",
        "only.de.md": "Ende",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=r'there is no file "copy\.de\.txt"'):
        read_protocol(tmp_path)

    (tmp_path / "copy.de.txt").write_text("Eins")
    design = read_protocol(tmp_path)
    assert welcome(design, 1, "french")["consent"] == "<p>Oui ?</p>\n"
    assert welcome(design, 1, "german")["consent"] == "<p>Ja?</p>\n"
    assert [stage.text for stage in schedule(design, "french", 0) if stage.text] == ["Où"]
    assert [stage.text for stage in schedule(design, "german", 0) if stage.text] == ["Eins", "Ende"]


def test_markup_in_a_page_stays_text():
    html = render("<script>alert(1)</script> [go](javascript:alert(1))")
    assert html == "<p>&lt;script&gt;alert(1)&lt;/script&gt; [go](javascript:alert(1))</p>\n"


@pytest.mark.parametrize(
    ("written", "spans"),
    [
        ("", []),
        ("3-7", [(3, 7, "minor")]),
        ('0–2: Critical; "est malade" major', [(0, 2, "critical"), (8, 18, "major")]),
        ("“chat” minor, 18-19 major;", [(3, 7, "minor"), (18, 19, "major")]),
    ],
)
def test_spans(written, spans):
    assert parse_spans(written, "Le chat est malade.") == spans


@pytest.mark.parametrize("written", ["3-99", "7-3", "3-7 grave", '"chien"', '"a"', "chat"])
def test_spans_that_do_not_fit_are_refused(written):
    with pytest.raises(ValueError, match=r"span|once"):
        parse_spans(written, "Le chat est malade.")
