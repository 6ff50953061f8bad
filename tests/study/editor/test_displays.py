"""Each way of showing suggestions, with an engine whose answers are known."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.scripted import ScriptedEngine, ScriptedPredictor, install
from tests.studies import assert_whole, eventually, served, stored_events, write_study
from tests.study.editor.keyboards import measured
from tprlab.engines import EngineError
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.typist import ideal_actions

SOURCE, NEXT = "The cat is very sick.", "It sleeps."
SICK, ILL, DOG = "Le chat est très malade.", "Le chat va mal.", "Le chien dort."
ENGINE = ScriptedEngine({SOURCE: [SICK, ILL, DOG], NEXT: ["Il dort."]}, doubtful=["est"])


@pytest.fixture
def begin(visitor, tmp_path, monkeypatch):
    """Open the first segment in a condition, and give the path of the store."""
    install(monkeypatch, ENGINE)
    with ExitStack() as stack:

        def begin_in(preset="ITP", **settings):
            rows = [(SOURCE, SICK, ILL), (NEXT, "Il dort.", "Il dort.")]
            conditions = {"c": {"preset": preset, **settings}}
            write_study(tmp_path, {"text": rows}, engines={"e": "scripted"}, conditions=conditions)
            study = stack.enter_context(served(tmp_path))
            visitor.begin(study.links["P01"])
            visitor.settle()
            return study.path

        yield begin_in


def press(visitor, *keys):
    for key in keys:
        visitor.key(key) if len(key) == 1 else visitor.press(key)
        visitor.settle()


def texts(visitor, selector):
    return visitor.page.locator(selector).locator("visible=true").all_text_contents()


def figures(visitor, path):
    """Finish the task, and give the first segment's row."""
    visitor.confirm()
    visitor.type("!")
    visitor.finish()
    assert_whole(stored_events(path))
    return measured(path).iloc[0]


def test_ghost_text(visitor, begin):
    path = begin()
    assert visitor.ghost() == "Le chat est"
    press(visitor, "Tab", " ", "c", "h", "i")
    assert visitor.ghost() == "en dort."
    press(visitor, "Enter")
    visitor.holds(DOG)
    press(visitor, "Control+z")
    visitor.holds("Le chi")
    press(visitor, "Escape")
    assert visitor.ghost() == ""
    press(visitor, "Tab")
    expect(visitor.box).not_to_be_focused()
    visitor.box.focus()

    row = figures(visitor, path)
    assert (row.insertions_accepted, row.keystrokes_acceptance) == (10, 2)
    events = {event.seq: event for event in stored_events(path)}
    accepted = [event for event in events.values() if event.origin == "accept"]
    assert [events[event.ref].text for event in accepted] == ["Le chat est", "en dort."]
    assert events[events[accepted[1].ref].ref].inserted == "i"


def test_a_floating_box_can_be_clicked(visitor, begin):
    path = begin(display="floating", words=2)
    assert texts(visitor, ".popup") == ["Le chat"]
    visitor.page.get_by_role("option").click()
    visitor.holds("Le chat")
    expect(visitor.box).to_be_focused()
    assert figures(visitor, path).keystrokes == 1


def test_a_dropdown_of_alternatives(visitor, begin):
    begin(display="dropdown", tab="selects")
    press(visitor, "Tab", "Tab")
    assert texts(visitor, ".next") == ["Le chat"]
    visitor.holds("")
    press(visitor, "Enter")
    assert texts(visitor, "[role=option]") == ["1 est très malade.", "2 va mal."]
    press(visitor, "ArrowDown", "ArrowDown", "ArrowUp")
    assert texts(visitor, "[aria-selected=true]") == ["2 va mal."]
    press(visitor, "Tab", "Enter")
    visitor.holds("Le chat va")
    press(visitor, "Backspace")
    assert texts(visitor, "[role=option]") == ["1va mal."]
    press(visitor, "Backspace", "Alt+1")
    visitor.holds(SICK)


def test_the_continuation_in_the_box_follows_each_correction(visitor, begin):
    path = begin(start="mt")
    visitor.holds(SICK)
    press(visitor, "Tab", "Tab", "v")
    visitor.holds(ILL)
    visitor.select(5)
    press(visitor, "i")
    # The engine does not write over what the participant has typed further on.
    visitor.holds("Le chiat va mal.")
    row = figures(visitor, path)
    assert (row.insertions, row.deletions, row.keystrokes) == (2, 0, 4)


def test_in_the_middle_of_the_text_ghost_text_floats(visitor, begin):
    begin()
    visitor.type("Le malade.")
    visitor.select(3)
    visitor.settle()
    assert (visitor.ghost(), texts(visitor, ".popup")) == ("", ["chat est très "])
    press(visitor, "Enter")
    visitor.holds(SICK)


def test_aitp_marks_doubt_horizon_alignment_and_own_edits(visitor, begin):
    begin("AITP")
    assert (visitor.ghost(), texts(visitor, ".doubt")) == ("Le chat est", ["est"])
    press(visitor, "Tab")
    assert texts(visitor, ".source .aligned") == ["cat"]
    press(visitor, "Tab", " ", "v")
    assert (texts(visitor, ".own"), texts(visitor, ".source .aligned")) == ([" v"], ["is"])
    visitor.page.reload()
    visitor.holds("Le chat v")
    assert texts(visitor, ".own") == [" v"]


def test_aitp_in_the_box_dims_what_lies_beyond_the_horizon(visitor, begin):
    begin("AITP", start="mt")
    assert (texts(visitor, ".doubt"), texts(visitor, ".beyond")) == (["est"], [" très malade."])
    press(visitor, "Tab", "Tab")
    assert texts(visitor, ".source .aligned") == ["is"]


def test_not_this_one(visitor, begin):
    begin(rejection=True)
    press(visitor, "Tab", "Alt+ArrowDown")
    assert visitor.ghost() == " chien dort."
    visitor.click("Not this one")
    assert visitor.ghost() == ""
    press(visitor, " ")
    assert visitor.ghost() == "chat est très"


def test_the_researchers_marks_move_with_the_text(visitor, tmp_path):
    write_study(
        tmp_path, conditions={"PE": {"mt": "mt", "marks": "errors", "source_marks": "hard"}}
    )
    (tmp_path / "cats.csv").write_text(
        f'source\tmt\terrors\thard\n{SOURCE}\t{ILL}\t0-2; "va mal" critical\t"very sick" major\n'
    )
    with served(tmp_path) as study:
        visitor.begin(study.links["P01"])
        visitor.select(3)
        visitor.type("gros ")
        visitor.page.reload()
        visitor.holds("Le gros chat va mal.")
        marked = [texts(visitor, f".{severity}") for severity in ("minor", "major", "critical")]
    assert marked == [["Le"], ["very sick"], ["va mal"]]


def test_a_stale_suggestion_is_neither_shown_nor_accepted(visitor, begin):
    visitor.allow_routes()
    path, held = begin(), []
    visitor.page.route("**/suggest", lambda route: held.append(route))
    visitor.type("Le")
    visitor.press("Tab", "Enter")
    visitor.type(" chi")
    eventually(lambda: visitor.page.wait_for_timeout(10) or len(held) == 2)
    assert texts(visitor, ".ghost") == []
    for route in reversed(held[:]):
        route.continue_()
    eventually(lambda: visitor.page.wait_for_timeout(10) or len(held) == 3)
    visitor.press("Tab")
    visitor.holds("Le chi")
    held[2].continue_()
    assert visitor.ghost() == "en dort."
    visitor.page.unroute("**/suggest")
    figures(visitor, path)
    shown = [e.text for e in stored_events(path, kind="suggestion") if e.segment == 1]
    assert shown == ["Le chat est", "en dort."]


def test_quick_tabs_accept_the_words_that_were_seen_and_no_more(visitor, begin):
    visitor.allow_routes()
    path, held = begin(), []
    visitor.page.route("**/suggest", lambda route: held.append(route))
    visitor.press(*["Tab"] * 4)
    visitor.holds("Le")
    for count in (1, 2, 3):
        eventually(lambda count=count: visitor.page.wait_for_timeout(10) or len(held) == count)
        held[-1].continue_()
    assert visitor.ghost() == " très malade."
    visitor.holds("Le chat est")
    visitor.page.unroute("**/suggest")
    row = figures(visitor, path)
    assert (row.keystrokes, row.final_from_accepted) == (4, len("Le chat est"))


def test_a_fixed_delay_is_time_waiting(visitor, begin):
    path = begin(delay_ms=400)
    press(visitor, "Tab")
    row = figures(visitor, path)
    events = [event for event in stored_events(path) if event.segment == 1]
    asked, shown = ([e.time for e in events if e.kind == kind] for kind in ("ask", "suggestion"))
    waits = [end - start for start, end in zip(asked, shown, strict=True)]
    assert len(waits) == 2
    assert min(waits) >= 400
    assert row.waiting_ms == pytest.approx(sum(waits))


def test_when_the_engine_fails_typing_goes_on_and_the_segment_is_flagged(
    visitor, begin, monkeypatch
):
    def fail(*arguments, **options):
        raise EngineError("Broken.")

    path = begin()
    with monkeypatch.context() as patch:
        patch.setattr(ScriptedPredictor, "suggest", fail)
        press(visitor, "L", "e")
        visitor.sees("Please keep typing")
    press(visitor, " ")
    assert visitor.ghost() == "chat est très"
    assert figures(visitor, path)["flags"] == "engine_failure"


def test_a_confirmed_translation_counts_from_the_next_segment(visitor, begin):
    path = begin(learning="own")
    visitor.type("Minou souffre.")
    visitor.confirm()
    assert visitor.ghost() == "Minou souffre."
    press(visitor, "Enter")
    visitor.finish()
    learned = [event.detail["confirmations"] for event in stored_events(path, kind="learned")]
    assert learned == [[], [1]]
    assert measured(path)["ideal_keystrokes"].tolist() == [14, 1]


@pytest.mark.parametrize("final", [ILL, "Le chien", "Le chat, lui, dort."])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"display": "floating", "words": 2},
        {"display": "dropdown", "tab": "selects"},
        {"display": "inline"},
        {"preset": "AITP", "start": "mt", "display": "floating"},
    ],
    ids=["ghost", "floating", "dropdown", "inline", "AITP from the MT"],
)
def test_the_ideal_typists_keys_give_the_emulated_ksr(visitor, begin, settings, final):
    path = begin(**settings)
    condition = read_protocol(path.parent).protocol.conditions["c"]
    start = visitor.box.input_value()
    for action in ideal_actions(final, condition, start, ENGINE.open(SOURCE)):
        visitor.select(action.offset, 999 if action.kind == "cut" else None)
        visitor.settle()
        press(visitor, *action.keys)
    visitor.holds(final)
    row = figures(visitor, path)
    assert 0 < row.ksr == row.esr
