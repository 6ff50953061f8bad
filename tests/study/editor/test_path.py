"""The participant's path from consent to the end."""

import re

import pytest
from playwright.sync_api import expect

from tests.browsing import insecure, visiting
from tests.studies import CATS, RAIN, eventually, served, stored_events, write_study
from tprlab import analysis
from tprlab.study.store import database, participants

ONE = {"cats": CATS[:1]}
ITEMS = [
    {"id": "agree", "type": "likert", "text": "Agree?", "points": 7, "ends": ["No", "Yes"]},
    {"id": "mt", "type": "single", "text": "Use MT?", "options": ["yes", "no"]},
    {"id": "which", "type": "text", "text": "Which?", "show_if": {"mt": "yes"}},
    {"id": "why_not", "type": "text", "text": "Why not?", "show_if": {"mt": "no"}},
    {"id": "tools", "type": "multiple", "text": "Tools?", "options": ["a", "b", "c"]},
    {"id": "order", "type": "ranking", "text": "Order?", "options": ["x", "y", "z"]},
    {"id": "load", "type": "slider", "text": "Load?", "step": 5},
    {"id": "years", "type": "number", "text": "Years?", "min": 0, "max": 60},
    {"id": "other", "type": "text", "text": "For scratch", "conditions": "scratch"},
]


def submitted(path):
    return [(e.field, e.segment, e.detail["answers"]) for e in stored_events(path, kind="submit")]


def everyone(path):
    with database.reading(path) as db:
        return participants.all_participants(db)


def test_a_whole_study_by_keyboard_alone(visitor, tmp_path):
    effort = {"scale": "paas", "items": [{"id": "effort", "text": "Effort?"}]}
    steps = [
        {"consent": "# Consent"},
        {"page": "Read **this**."},
        {"form": "background"},
        {"typing": "Copy me."},
        {"practice": {"document": "rain"}},
        {"break": {"minutes": 0.02}},
        {"tasks": {"conditions": "PE", "after_segment": "effort"}},
        {"debriefing": "What it was for."},
    ]
    forms = {"background": {"items": ITEMS}, "effort": effort}
    documents = {"cats": CATS, "rain": RAIN[:1]}
    write_study(tmp_path, documents, conditions=["PE", "scratch"], forms=forms, steps=steps)
    page, press = visitor.page, visitor.press

    def go_on(after):
        visitor.sees(after)
        press("Tab", "Enter")

    with served(tmp_path) as study:
        page.goto(insecure(study.links["P01"]))
        go_on("Consent")
        go_on("Read this.")
        visitor.sees("Agree?")
        press("Tab", "ArrowRight", "ArrowRight", "Tab", "Space", "Tab")
        visitor.type("=DeepL <b>")
        press("Tab", "Space", "Tab", "Tab", "Space")
        press("Tab", "Tab", "Space", "Shift+Tab", "Space", "Tab", "Tab", "Space")
        press("Tab", "ArrowRight", "Tab")
        visitor.type("2,5")
        press("Tab", "Enter")

        go_on("at your usual pace")
        expect(visitor.box).to_be_focused()
        visitor.type("Copy me.")
        visitor.confirm()
        go_on("only practice")
        visitor.holds(RAIN[0][2])
        visitor.confirm()
        visitor.sees("All segments are confirmed")
        press("Enter")
        expect(page.get_by_role("button", name="Continue")).to_be_enabled()
        go_on("Time for a break")

        go_on("Your next task")
        for number, row in enumerate(CATS, start=1):
            visitor.holds(row[2])
            visitor.confirm()
            visitor.sees("Effort?")
            press("Tab", *["ArrowRight"] * number, "Tab", "Enter")
        visitor.sees("All segments are confirmed")
        press("Shift+Tab", "Enter")
        visitor.holds(CATS[1][2])
        press("PageUp")
        visitor.holds(CATS[0][2])
        visitor.confirm()
        press("Enter")
        visitor.sees("What it was for.")

    background = {"agree": 3, "mt": "yes", "which": "=DeepL <b>", "tools": ["a", "c"]}
    background |= {"order": ["y", "x", "z"], "load": 55, "years": 2.5}
    assert submitted(study.path) == [
        ("background", None, background),
        ("effort", 1, {"effort": 2}),
        ("effort", 2, {"effort": 3}),
    ]
    results = analysis.load(tmp_path)
    assert results.segments[["document", "visits"]].values.tolist() == [["cats", 2], ["cats", 2]]
    assert {url.split("/")[2] for url in visitor.requests} == {insecure(study.address)[7:]}
    assert visitor.page.context.cookies() == []


def test_a_form_refuses_what_is_unclear_and_survives_a_reload(visitor, tmp_path):
    write_study(tmp_path, forms={"f": {"items": ITEMS[1:-1]}}, steps=[{"form": "f"}, "tasks"])
    page = visitor.page
    with served(tmp_path) as study:
        page.goto(insecure(study.links["P01"]))
        visitor.click("I agree")
        page.get_by_label("yes").check()
        page.get_by_label("Which?").last.fill("Hidden later")
        page.get_by_label("no", exact=True).check()
        page.get_by_label("Why not?").last.fill("Habit")
        page.get_by_label("z").check()
        for written, problem in [
            ("1,500", "no separator"),
            ("61", "highest possible answer is 60"),
        ]:
            page.get_by_role("textbox", name="Years?").fill(written)
            visitor.click("Continue")
            visitor.sees(problem)
        visitor.sees("Please rank all")
        expect(page.get_by_text("Please answer this question.")).to_have_count(2)

        page.get_by_role("textbox", name="Years?").fill("12")
        page.reload()
        for label in ("b", "x", "y"):
            page.get_by_label(label, exact=True).check()
        page.get_by_role("slider").click()
        visitor.click("Continue")
        answers = eventually(lambda: submitted(study.path))[0][2]
    assert answers == {
        "mt": "no",
        "why_not": "Habit",
        "tools": ["b"],
        "order": ["z", "x", "y"],
        "load": 50,
        "years": 12,
    }


@pytest.mark.parametrize(
    ("context", "sources", "translations"),
    [("document", 4, 2), ("source", 4, 0), ("neighbours", 3, 1), ("none", 1, 0)],
)
def test_the_context_never_shows_mt_early(visitor, tmp_path, context, sources, translations):
    with served(write_study(tmp_path, {"long": CATS + RAIN}, context=context)) as study:
        visitor.begin(study.links["P01"])
        visitor.confirm()
        visitor.confirm()
        visitor.holds(RAIN[0][2])
        shown = visitor.page.locator("main").inner_text()
        assert sum(source in shown for source, _, _ in CATS + RAIN) == sources
        assert sum(mt in shown for _, _, mt in CATS) == translations
        assert RAIN[1][2] not in visitor.page.content()


def test_going_back_can_be_forbidden_and_an_empty_box_is_not_confirmed(visitor, tmp_path):
    with served(write_study(tmp_path, go_back=False, conditions=["scratch"])) as study:
        visitor.begin(study.links["P01"])
        visitor.confirm()
        visitor.sees("Please write something")
        visitor.type("a")
        visitor.page.get_by_role("button", name="Confirm").dblclick()
        visitor.press("PageUp")
        visitor.holds("")
        expect(visitor.page.locator(".reopen")).to_have_count(0)
        visitor.type("b")
        visitor.confirm()
        visitor.sees("all your work is saved")


def test_a_changed_segment_must_be_confirmed_again(visitor, tmp_path):
    with served(write_study(tmp_path)) as study:
        visitor.begin(study.links["P01"])
        visitor.confirm()
        visitor.click("Open segment 1")
        visitor.type("!")
        visitor.click("Open segment 2")
        visitor.confirm()
        visitor.holds(f"!{CATS[0][2]}")
        visitor.finish()
    assert analysis.load(tmp_path).segments["final_text"].tolist() == [f"!{CATS[0][2]}", CATS[1][2]]


def test_texts_stay_text_and_every_word_can_be_replaced(visitor, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    settings = {"title": markup, "language": "fr", "wording": {"start": f"Go {markup}"}}
    with served(write_study(tmp_path, {"d": [(markup, "r", markup)]}, **settings)) as study:
        visitor.page.goto(insecure(study.links["P01"]))
        visitor.page.locator("button.primary").click()
        visitor.click(f"Go {markup}")
        visitor.holds(markup)
        visitor.confirm()
        expect(visitor.page.locator(".reopen")).to_contain_text(markup)
        expect(visitor.page.locator("img")).to_have_count(0)
        expect(visitor.page.locator("html")).to_have_attribute("lang", "fr")


def test_declining_leaves_nothing_anywhere(visitor, tmp_path):
    with served(write_study(tmp_path, recruitment="open")) as study:
        visitor.page.goto(insecure(study.links[None]) + "?PROLIFIC_PID=abc")
        visitor.click("No, thank you")
        visitor.sees("Nothing has been recorded")
        kept = "async () => [localStorage.length, await indexedDB.databases()]"
        assert visitor.page.evaluate(kept) == [0, []]
    assert everyone(study.path) == []


def test_a_prolific_participant_is_sent_back_only_when_all_is_stored(browser, visitor, tmp_path):
    completion = "http://lab.test/complete?cc=C0DE"
    write_study(tmp_path, ONE, recruitment="open", completion_url=completion)
    with served(tmp_path) as study, visiting(browser) as laptop:
        link = f"{study.links[None]}?PROLIFIC_PID=5f0a&STUDY_ID=1&SESSION_ID={'c' * 24}"
        visitor.begin(link)
        eventually(lambda: stored_events(study.path, kind="open"))
        laptop.allow_routes()
        laptop.page.goto(insecure(link.replace("ccc", "ddd")))
        laptop.click("I agree")
        laptop.sees("You have started this study elsewhere")
        laptop.page.goto(insecure(link))
        laptop.click("I agree")
        laptop.holds(CATS[0][2])

        laptop.page.route(completion, lambda route: route.fulfill(body="Completed"))
        laptop.page.route("**/events", lambda route: route.abort())
        laptop.confirm()
        laptop.click("Finish this task")
        laptop.sees("There is no connection")
        assert "/p/" in laptop.page.url
        laptop.page.unroute("**/events")
        laptop.page.wait_for_url(completion)
        assert [(p.status, p.recruitment_id) for p in everyone(study.path)] == [
            ("finished", "5f0a")
        ]
    written = analysis.load(tmp_path).write(tmp_path / "out")
    assert not any("5f0a" in path.read_text(encoding="utf-8") for path in written)


def test_the_open_link_asks_who_is_at_a_shared_computer(visitor, tmp_path):
    with served(write_study(tmp_path, recruitment="open")) as study:
        visitor.begin(study.links[None])
        for answer, code in [("Yes, continue", "P01"), ("I am a new participant", "P02")]:
            visitor.page.goto(insecure(study.links[None]))
            visitor.click(answer)
            if code == "P02":
                visitor.click("I agree")
            visitor.sees(f"Your participant code: {code}")


def test_the_next_sitting_opens_when_its_time_has_come(visitor, tmp_path):
    steps = [{"tasks": {"between_tasks": [{"sitting": {"after_hours": 4 / 3600}}]}}]
    with served(write_study(tmp_path, ONE | {"rain": RAIN[:1]}, steps=steps)) as study:
        visitor.begin(study.links["P01"])
        visitor.confirm()
        visitor.click("Finish this task")
        visitor.sees(re.compile(r"The next sitting opens on \w+day"))
        expect(visitor.page.get_by_role("button", name="Continue")).to_have_count(0)
        visitor.page.reload()
        visitor.click("Continue")
        visitor.start()
        visitor.holds(RAIN[0][2])
        visitor.finish()


def test_a_participant_can_withdraw_and_the_browser_forgets_too(visitor, tmp_path):
    visitor.allow_routes()
    with served(write_study(tmp_path)) as study:
        visitor.begin(study.links["P01"])
        visitor.page.route("**/events", lambda route: route.abort())
        visitor.type("Unsent")
        visitor.click("Withdraw from the study")
        expect(visitor.page.get_by_role("button", name="Erase my data")).to_be_disabled()
        visitor.page.get_by_label("I understand").check()
        visitor.click("Erase my data")
        visitor.sees("your data has been erased")
        left = "import('/editor/vault.js').then(async m => (await m.Vault.open()).leftovers())"
        assert visitor.page.evaluate(left) == []
        visitor.page.reload()
        visitor.sees("your data has been erased")
    assert stored_events(study.path) == []


def test_time_away_from_the_page_is_measured(visitor, tmp_path):
    hide = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
        return performance.now();
    }"""
    with served(write_study(tmp_path, ONE)) as study:
        visitor.begin(study.links["P01"])
        left = visitor.page.evaluate(hide, True)
        visitor.page.wait_for_timeout(500)
        back = visitor.page.evaluate(hide, False)
        visitor.finish()
    assert analysis.load(tmp_path).segments["away_ms"][0] == pytest.approx(back - left, abs=100)


def test_a_slider_shows_its_ends_and_starts_from_its_middle(visitor, tmp_path):
    items = [
        {"id": "bare", "type": "slider", "text": "Bare?", "min": 1, "max": 7},
        {"id": "worded", "type": "slider", "text": "Worded?", "max": 1000, "ends": ["Low", "High"]},
    ]
    write_study(tmp_path, forms={"f": {"items": items}}, steps=[{"form": "f"}, "tasks"])
    with served(tmp_path) as study:
        visitor.page.goto(insecure(study.links["P01"]))
        visitor.click("I agree")
        for name in ("Bare?", "Worded?"):
            visitor.page.get_by_role("slider", name=name).press("ArrowRight")
        ends = visitor.page.locator(".ends span").all_text_contents()
        visitor.click("Continue")
        assert eventually(lambda: submitted(study.path))[0][2] == {"bare": 5, "worded": 501}
        assert ends == ["1", "7", "Low", "High"]
