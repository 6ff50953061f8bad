"""Every way of typing, in Chromium and, where WebDriver can do it, in Firefox."""

import random

import pytest

from tests.studies import assert_whole, eventually, served, stored_events, write_study
from tests.study.editor.keyboards import ChromiumKeyboard, firefox_keyboard, measured


@pytest.fixture(scope="module")
def firefox():
    with firefox_keyboard() as keyboard:
        yield keyboard


@pytest.fixture(params=["chromium", "firefox"])
def keyboard(request):
    if request.param == "firefox":
        return request.getfixturevalue("firefox")
    return ChromiumKeyboard(request.getfixturevalue("visitor"))


@pytest.fixture
def chromium(visitor):
    return ChromiumKeyboard(visitor)


def post_edit(keyboard, folder, mt, act, target="fr"):
    """Do something to one segment, and give the edits and the figures that come of it."""
    with served(
        write_study(folder, {"text": [("Source.", "Reference.", mt)]}, target=target)
    ) as study:
        keyboard.begin(study.links["P01"])
        act()
        final = keyboard.value()
        keyboard.press("Control+Enter")
        eventually(lambda: stored_events(study.path, kind="confirm"))
        keyboard.leave()
    events = stored_events(study.path)
    assert_whole(events)
    (row,) = measured(folder).itertuples()
    assert row.final_text == final
    edits = [(e.offset, e.removed, e.inserted, e.origin) for e in events if e.kind == "edit"]
    return edits, row


def counts(row):
    return row.insertions, row.deletions, row.keystrokes, row.flags


def test_an_edit_among_equal_letters_is_where_the_caret_was(keyboard, tmp_path):
    def act():
        keyboard.press("ArrowRight", "a", "Delete", "End", "Backspace")
        keyboard.select(0, 2)
        keyboard.type("a")

    edits, row = post_edit(keyboard, tmp_path, "aaaa", act)
    assert edits == [
        (1, "", "a", "type"),
        (2, "a", "", "delete"),
        (3, "a", "", "delete"),
        (0, "aa", "a", "type"),
    ]
    assert counts(row) == (2, 4, 6, "")


def test_an_emoji_is_one_character(keyboard, tmp_path):
    def act():
        keyboard.press("End")
        keyboard.type("😁x")
        keyboard.press("Backspace", "Backspace", "Backspace")

    edits, row = post_edit(keyboard, tmp_path, "𠮷 😀", act)
    assert [edit[:3] for edit in edits] == [
        (3, "", "😁"),
        (4, "", "x"),
        (4, "x", ""),
        (3, "😁", ""),
        (2, "😀", ""),
    ]
    assert counts(row) == (2, 3, 6, "")


def test_right_to_left_text(keyboard, tmp_path):
    def act():
        keyboard.press("End")
        keyboard.type(" مريض 24")
        keyboard.select(0, 2)
        keyboard.press("Backspace")

    _, row = post_edit(keyboard, tmp_path, "القط", act, target="ar")
    assert row.final_text == "قط مريض 24"
    assert counts(row) == (8, 2, 10, "")


def test_cut_paste_undo_and_redo(keyboard, tmp_path):
    def act():
        keyboard.select(0, 3)
        keyboard.press("Control+x", "End", "Control+v", "Control+z", "Control+Shift+z")

    edits, row = post_edit(keyboard, tmp_path, "un deux ", act)
    assert edits == [
        (0, "un ", "", "cut"),
        (4, "", "un ", "paste"),
        (4, "un ", "", "undo"),
        (4, "", "un ", "redo"),
    ]
    assert (*counts(row), row.insertions_pasted) == (6, 6, 5, "", 3)


def test_no_key_is_lost_after_a_stray_tab_or_a_click_on_the_source(keyboard, tmp_path):
    def act():
        keyboard.press("Tab", "Tab")
        keyboard.type("a ")
        keyboard.click(".source")
        keyboard.type("b ")

    _, row = post_edit(keyboard, tmp_path, "c", act)
    assert (row.final_text, *counts(row)) == ("a b c", 4, 0, 6, "")


def test_enter_alone_breaks_no_line(keyboard, tmp_path):
    edits, _ = post_edit(keyboard, tmp_path, "a", lambda: keyboard.press("Enter", "Shift+Enter"))
    assert edits == [(0, "", "\n", "type")]


@pytest.mark.parametrize("seed", [1, 2])
def test_random_editing_replays_to_the_submitted_text(keyboard, tmp_path, seed):
    chance = random.Random(seed)
    keys = [
        *("Backspace", "Delete", "Control+Backspace", "Control+Delete", "Shift+Enter"),
        *("ArrowLeft", "ArrowRight", "Home", "End", "Shift+ArrowLeft", "Control+Shift+ArrowRight"),
        *("Control+x", "Control+c", "Control+v", "Control+z", "Control+z", "Control+Shift+z"),
    ]

    def act():
        for _ in range(15):
            for _ in range(4):
                keyboard.type("".join(chance.choices("aaab é😀字ש", k=chance.randint(0, 2))))
                keyboard.press(*chance.choices(keys, k=2))
            points = keyboard.value()
            ends = sorted(chance.randint(0, len(points)) for _ in range(2))
            keyboard.select(*(len(points[:end].encode("utf-16-le")) // 2 for end in ends))
        keyboard.type("a")

    edits, row = post_edit(keyboard, tmp_path, "aaa bab aaa 😀😀 abab", act)
    assert len(edits) > 60
    assert {"type", "delete", "undo"} <= {origin for *_, origin in edits}
    assert row.insertions - row.deletions == row.characters - 19
    assert not row.excluded


@pytest.mark.parametrize(
    ("compositions", "final", "presses"),
    [
        ([(["n", "ni", "ni h", "ni ha", "ni hao"], "你好")], "你好", 6),
        ([(["ｎ", "ね", "ねｋ", "ねこ", "猫"], "猫"), (["ｄ", "だ"], "だ")], "猫だ", 9),
        ([(["ㅎ", "하", "한"], "한"), (["ㄱ", "그", "글"], "글")], "한글", 8),
        ([(["´"], "é"), (["¨"], "ï")], "éï", 4),
        ([(["n", "ni"], ""), (["h"], "好")], "好", 5),
    ],
    ids=["Chinese", "Japanese", "Korean", "dead keys", "cancelled"],
)
def test_a_composed_character_counts_once(chromium, tmp_path, compositions, final, presses):
    def act():
        for states, committed in compositions:
            chromium.compose(states, committed)

    edits, row = post_edit(chromium, tmp_path, "。", act)
    assert {origin for *_, origin in edits} == {"compose"}
    assert row.final_text == f"{final}。"
    assert counts(row) == (len(final), 0, len(final), "")
    assert row.key_presses == presses + 2  # With Ctrl and Enter.


def test_composing_over_a_selection_deletes_it(chromium, tmp_path):
    def act():
        chromium.select(1, 3)
        chromium.compose(["m", "ma", "mao"], "猫")

    _, row = post_edit(chromium, tmp_path, "一只狗。", act, target="zh")
    assert (row.final_text, *counts(row)) == ("一猫。", 1, 2, 1, "")


def test_dragging_a_word_is_a_drag_and_a_drop(chromium, tmp_path):
    def act():
        chromium.select(0, 5)
        frame, mouse = chromium.visitor.box.bounding_box(), chromium.visitor.page.mouse
        mouse.move(frame["x"] + 25, frame["y"] + 24)
        mouse.down()
        mouse.move(frame["x"] + 400, frame["y"] + 24, steps=8)
        mouse.up()
        chromium.visitor.holds("chat:noir ")

    edits, row = post_edit(chromium, tmp_path, "noir chat:", act)
    assert edits == [(0, "noir ", "", "drag"), (5, "", "noir ", "drop")]
    assert (row.keystrokes, row.mouse_actions, row.flags) == (0, 1, "")


def test_autocorrection_is_the_participants_edit(chromium, tmp_path):
    """No protocol reaches a spelling checker, so this sends the event that one sends."""
    correct = """box => {
        box.setRangeText("chat", 3, 7);
        box.dispatchEvent(new InputEvent("input", { inputType: "insertReplacementText" }));
    }"""
    edits, row = post_edit(
        chromium, tmp_path, "Le caht.", lambda: chromium.visitor.box.evaluate(correct)
    )
    assert edits == [(4, "ah", "ha", "replace")]
    assert counts(row) == (2, 2, 0, "")


@pytest.mark.parametrize(
    "script",
    [
        "box => { box.value += ' est malade'; }",
        "box => { box.value += ' est malade'; box.dispatchEvent(new Event('input')); }",
        "box => { box.selectionStart = 99; document.execCommand('insertText', 0, ' est malade'); }",
    ],
    ids=["silently", "announced", "as if typed"],
)
def test_text_from_a_writing_assistant_is_recorded_and_flagged(chromium, tmp_path, script):
    edits, row = post_edit(
        chromium, tmp_path, "Le chat", lambda: chromium.visitor.box.evaluate(script)
    )
    assert edits == [(7, "", " est malade", "unkeyed")]
    assert "unkeyed" in row.flags


def test_a_page_that_the_browser_translated_is_flagged(chromium, tmp_path):
    source = chromium.visitor.page.locator(".source")
    _, row = post_edit(
        chromium, tmp_path, "a", lambda: source.evaluate("s => s.textContent = 'Quelle.'")
    )
    assert "translat" in row.flags
