import pytest

from tests.analysis.stores import Page, Study, measured, task
from tprlab import analysis
from tprlab.analysis.readers.store.edits import net_change
from tprlab.texts.segments import Segment


def test_keys_and_characters_by_kind(tmp_path):
    page = Page().open(1).key("modifier").type("Le ")
    page.key("acceptance").edit("accept", "chat")
    page.event("mouse", origin="accept").edit("accept", " est")
    page.event("mouse", origin="reject").event("mouse", origin="click").key("navigation")
    page.key("modifier").key("command").edit("paste", " mal").type("x").erase()
    page.key("text").edit("type", "l", remove=3).key("command").edit("undo", "mal", remove=1)
    row = measured(tmp_path, page.type("😀").confirm(), condition="itp")
    expected = {
        "final_text": "Le chat est mal😀",
        "characters": 16,
        "words": 4,
        "insertions": 21,
        "insertions_typed": 6,
        "insertions_pasted": 4,
        "insertions_accepted": 8,
        "deletions": 5,
        "keystrokes_text": 6,
        "keystrokes_erase": 1,
        "keystrokes_navigation": 1,
        "keystrokes_acceptance": 2,
        "keystrokes_command": 2,
        "keystrokes": 12,
        "key_presses": 14,
        "mouse_acceptances": 1,
        "mouse_actions": 2,
        "ksr": 12 / 16,
        "actions_per_character": 14 / 16,
        "flags": "",
    }
    assert row[list(expected)].to_dict() == expected


def test_a_composition_counts_by_its_net_change_but_each_state_is_timed(tmp_path):
    page = Page().open(1).compose("m", "ma", "mao", "猫").compose("b", "").compose("´", "é")
    row = measured(tmp_path, page.compose("l", "le", "了", over=1).confirm())
    assert row["final_text"] == "猫了"
    assert row[["insertions", "deletions", "keystrokes", "key_presses"]].tolist() == [3, 1, 3, 12]
    assert row["kdur_ms"] == 1000


@pytest.mark.parametrize(
    ("states", "net"),
    [
        ([(0, "", "a"), (0, "a", "")], (0, 0)),
        ([(3, "", "n"), (4, "", "i"), (3, "ni", "你")], (1, 0)),
        ([(0, "我们", "w"), (0, "w", "我的")], (2, 2)),
        ([(2, "漢字", "かんじ"), (2, "かんじ", "漢字")], (0, 0)),
        ([(3, "", "o"), (0, "helo", "hello")], (5, 3)),
        ([(0, "", "a"), (0, "abc", "x")], (1, 2)),
    ],
)
def test_net_change(states, net):
    assert net_change(states) == net


@pytest.mark.parametrize(
    ("role", "origin", "flags"), [("unknown", "type", ""), ("text", "unkeyed", "unkeyed_text")]
)
def test_unknown_keys_leave_keystrokes_empty(tmp_path, role, origin, flags):
    row = measured(tmp_path, Page().open(1).type("a").key(role).edit(origin, "bc").confirm(900))
    assert row[["keystrokes", "keystrokes_text", "ksr", "actions"]].isna().all()
    assert row[["insertions", "esr", "flags"]].tolist() == [3, 1, flags]


def test_distances_to_references_and_mt(tmp_path):
    page = Page().open(1, "Le chat est mal.").erase().type("ade.").confirm()
    page.open(2, "Il dort.").edit("type", "Elle", remove=2, at=0).confirm()
    page.open(3, "Bonne nuit.").edit("delete", remove=11).confirm()
    Study(tmp_path).add("P01", [task("pe")], page)
    results = analysis.load(tmp_path)
    table = results.segments.fillna(-1)
    assert table["ter"].tolist() == [0, 1 / 2.5, -1]
    assert table["hter"].tolist() == [1 / 4, 1 / 2, -1]
    assert table["ideal_keystrokes"].tolist() == [3, 4, 11]
    assert table["esr"].tolist() == [3 / 19, 4 / 10, -1]
    assert results.sessions.loc[0, ["ter", "hter", "esr"]].tolist() == [1 / 6.5, 4 / 6, 18 / 29]


def test_no_mt_is_offered_from_scratch_though_an_engine_is_named(tmp_path):
    row = measured(tmp_path, Page().open(1).type("Le chat").confirm())
    assert row[["mt", "hter_label", "esr"]].tolist() == ["", "", 1]
    assert row.isna()["hter"]


def test_in_chinese_a_word_is_a_character(tmp_path):
    study = Study(tmp_path, target="zh", segments=[Segment("It sleeps.", ("它在睡觉",))])
    study.add("P01", [task("scratch", 1, 1)], Page().open(1).type("他在睡觉").confirm())
    results = analysis.load(tmp_path)
    assert results.segments.loc[0, ["words", "word_unit", "ter"]].tolist() == [4, "character", 0.25]
    assert any("a word is a character" in note for note in results.notes)
