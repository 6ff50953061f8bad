"""The ready protocol for pick and revise, as it is copied, with the real engine."""

from playwright.sync_api import expect

from tests.browsing import insecure
from tests.studies import assert_whole, served, stored_events
from tests.study.editor.keyboards import ChromiumKeyboard, measured
from tprlab.study.copying import copy_protocol

MT = "Une école primaire a mis deux abeilles sur le toit de sa salle de gym."
CHOSEN = "Une école primaire a mis deux abeilles sur le toit de son gymnase."
TYPED = "Une école primaire a mis deux ruches sur le toit de son gymnase."
FINAL = "Une école primaire a posé deux ruches sur le toit de son gymnase."


def finish_task(visitor):
    while visitor.box.count():
        visitor.confirm()
    visitor.click("Finish this task")


def answer(visitor, title):
    visitor.sees(title)
    for group in visitor.page.locator("fieldset:has([type=radio])").all():
        group.get_by_role("radio").first.check()
    visitor.click("Continue")


def revise_first_segment(visitor):
    page = visitor.page
    kept, menu = page.locator(".phrases .kept .of-target"), page.get_by_role("listbox")
    visitor.holds(MT)

    page.locator(".of-target", has_text="salle de gym").click()
    expect(page.locator(".source .aligned")).to_have_text("gym")
    menu.get_by_role("option", name="gymnase", exact=True).click()
    visitor.holds(CHOSEN)

    expect(page.locator(".phrases .suggested .of-source")).to_have_text("beehives")
    visitor.press("Alt+ArrowUp")
    expect(menu).to_be_visible()
    visitor.type("ruches")
    visitor.press("Enter")
    expect(kept).to_have_text(["ruches", "gymnase"])

    page.reload()
    expect(kept).to_have_text(["ruches", "gymnase"])
    visitor.press("Control+Home", "Tab")
    expect(menu).to_be_visible()
    visitor.press("ArrowUp", "Enter")
    expect(kept).to_have_text(["Une", "ruches", "gymnase"])

    # Undoing a revision lets go of its phrase.
    page.locator(".of-source", has_text="roof").click()
    menu.get_by_role("option").first.click()
    expect(kept).to_have_count(4)
    while visitor.box.input_value() != TYPED:
        visitor.press("Control+z")
    expect(kept).to_have_text(["Une", "ruches", "gymnase"])

    # Without the server, what is typed stays, and is kept once the server is back.
    page.route("**/revise", lambda route: route.abort(), times=1)
    page.locator(".of-source", has_text="put").click()
    ChromiumKeyboard(visitor).compose(["pos", "pos´"], "posé")
    with page.expect_event("requestfailed"):
        visitor.press("Enter")
    visitor.sees("cannot translate again")
    with page.expect_response("**/phrases"):
        visitor.type("x")
    visitor.press("Backspace")
    visitor.sees("cannot translate again")
    visitor.press("Enter")
    expect(kept).to_have_text(["Une", "posé", "ruches", "gymnase"])
    visitor.holds(FINAL)
    expect(page.get_by_text("cannot translate again").locator("visible=true")).to_have_count(0)

    visitor.press("Escape", "Tab")
    expect(page.get_by_role("button", name="Confirm")).to_be_focused()
    visitor.press("Enter")


def test_a_participant_picks_and_revises_and_then_post_edits(visitor, tmp_path):
    copy_protocol("aleze", tmp_path)
    visitor.allow_routes()
    with served(tmp_path) as study:
        visitor.page.goto(insecure(study.links["P02"]))
        visitor.click("I agree")
        visitor.click("Continue")
        for _ in ("PE", "PR"):
            visitor.start()
            finish_task(visitor)
        visitor.start()
        revise_first_segment(visitor)
        finish_task(visitor)
        answer(visitor, "About this task")
        visitor.start()
        expect(visitor.page.locator(".phrases")).to_have_count(0)
        finish_task(visitor)
        answer(visitor, "About this task")
        answer(visitor, "Last questions")
        visitor.sees("all your work is saved")

    assert_whole(stored_events(study.path))
    segments = measured(study.path)
    assert segments.loc[segments["condition"] == "PE", "cycles"].isna().tolist() == [True] * 8
    expected = {
        "final_text": FINAL,
        "picks": 5,
        "cycles": 5,
        "cycles_chosen": 2,
        "cycles_typed": 2,
        "cycles_kept": 1,
        "cycles_suggested_option": 2,
        "insertions_typed": len("ruches" + "posé" + "x"),
        "insertions_accepted": len("gymnase" + "tout"),
        "retranslated": len("son"),
        "mouse_acceptances": 2,
        "mouse_actions": 3,
    }
    assert segments.loc[0, [*expected]].to_dict() == expected
    assert 0 < segments.loc[0, "waiting_ms"] < segments.loc[0, "tdur_ms"]
