import logging

import pytest
from playwright.sync_api import expect

from tests.browsing import insecure
from tests.scripted import ScriptedEngine, install
from tests.studies import assert_whole, eventually, served, stored_events, write_study
from tests.study.aids.chatting import KEY, chatting
from tprlab import analysis
from tprlab.study.copying import copy_protocol
from tprlab.study.rehearsal.run import rehearse
from tprlab.study.server.routes import EDITOR
from tprlab.study.store import database, designs


@pytest.fixture(scope="module")
def fitting(browser):
    code = (EDITOR / "fitting.js").read_text(encoding="utf-8")
    with browser.new_page() as page:
        page.add_script_tag(content=code.replace("export ", ""))
        yield lambda *given: page.evaluate("given => fitted(...given)", list(given))


def focused(visitor):
    return visitor.page.locator(":focus")


def select(visitor, words):
    start = visitor.box.input_value().index(words)
    visitor.select(start, start + len(words))


def rewrite(visitor, text):
    visitor.press("Control+a")
    visitor.page.keyboard.insert_text(text)


def test_the_ready_protocol_by_keyboard_and_in_rehearsal(visitor, tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    copy_protocol("terminology", tmp_path)
    page, asked = visitor.page, "tyre lever"
    with served(tmp_path) as study:
        visitor.begin(study.links["P01"])
        expect(page.locator(".open .mark.term")).to_have_text(["saddle"])
        assert "selle" in visitor.box.input_value()
        visitor.confirm()
        visitor.confirm()
        visitor.click("Finish this task")

        for _ in range(2):
            aided = "aids" in page.locator(".prose h1").inner_text()
            visitor.start()
            if aided:
                rewrite(visitor, "Use ")
                term = page.locator(".terms .choice").first.inner_text()
                visitor.press("Control+g", "Enter", "Control+k")
                visitor.type(asked)
                visitor.press("Enter")
                expect(page.locator(".group .choice")).to_have_text(["démonte-pneu"])
                expect(page.locator(".group .mark").first).to_have_text(asked)
                visitor.press("ArrowDown", "Enter")
                visitor.holds(f"Use {term} démonte-pneu")

                visitor.press("Control+o")
                expect(focused(visitor)).to_have_class("choice")
                option = focused(visitor).inner_text()
                visitor.press("Enter", "Control+z")
                visitor.holds(f"Use {term} démonte-pneu")

                select(visitor, "Use ")
                visitor.press("Control+e")
                expect(focused(visitor)).to_have_class("choice")
                wording = focused(visitor).inner_text()
                visitor.press("Enter")
                visitor.holds(f"{wording} {term} démonte-pneu")
            else:
                expect(page.locator(".aids, .mark.term")).to_have_count(0)
            while visitor.box.count():
                visitor.confirm()
            visitor.click("Finish this task")
            for group in page.locator("fieldset").all():
                group.locator("input").first.check()
            visitor.click("Continue")
        for group in page.locator("fieldset:has(input)").all():
            group.locator("input").first.check()
        visitor.click("Continue")
        visitor.sees("all your work is saved")

    assert_whole(stored_events(study.path))
    results = analysis.load(tmp_path, emulate=False)
    assert results.queries[["aid", "query_text", "applied_text"]].to_numpy().tolist() == [
        ["concordance", asked, " démonte-pneu"],
        ["options", "", f" {option}"],
        ["wordings", "Use", wording],
    ]
    (used,) = results.segments[results.segments["look_ups"] > 0].itertuples()
    assert (used.look_ups, used.final_from_terms) == (3, len(term))
    assert used.final_from_look_up == len(f"{wording} démonte-pneu")
    assert 0 < used.look_up_ms < used.aid_ms < used.tdur_ms
    rates = analysis.summarize(results.segments, measures=["mt_term_rate"])
    assert rates.set_index("condition")["pooled"].pipe(lambda r: r["plain"] < 0.5 < r["aided"])

    # What the study has frozen spares the rehearsal most of the engine's work.
    with database.reading(study.path) as db:
        frozen = [designs.read_design(db, 1)]
    monkeypatch.setattr("tprlab.study.server.running._stored_designs", lambda *given: frozen)
    report = rehearse(tmp_path, 1)
    assert (report.failed_look_ups, report.events_stored) == (0, report.events_sent)
    simulated = analysis.load(tmp_path / "rehearsal.sqlite").segments
    assert simulated["source_terms"].sum() == 24
    assert simulated["look_ups"].sum() > 0
    assert set(simulated["flags"]) == {""}


def test_a_search_that_fails_shows_nothing_of_the_one_before(visitor, tmp_path):
    visitor.allow_routes()
    (tmp_path / "corpus.csv").write_text("source,target\nA dog barks.,Un chien aboie.\n")
    write_study(tmp_path, conditions={"scratch": {"concordance": "corpus.csv"}})
    with served(tmp_path) as study:
        visitor.begin(study.links["P01"])
        visitor.press("Control+k")
        visitor.type("dog")
        visitor.press("Enter")
        expect(visitor.page.locator(".group")).to_have_count(1)
        visitor.page.route("**/concordance", lambda route: route.abort())
        visitor.press("s", "Enter")
        visitor.sees("There was no answer")
        expect(visitor.page.locator(".group")).to_have_count(0)


SCRIPT = {
    "A cat sleeps.": ["Un chat dort."],
    "The cats eat.": ["Les chats mangent."],
    "The matou eat.": ["Les matous mangent."],
    "A matou sleeps.": ["Un matou dort."],
}


def test_an_added_term_is_marked_offered_and_preferred_from_then_on(visitor, tmp_path, monkeypatch):
    install(monkeypatch, ScriptedEngine(SCRIPT))
    write_study(
        tmp_path,
        {"cats": [(source, "", "") for source in list(SCRIPT)[:2]]},
        engines={"main": "neural"},
        conditions={"ITP": {"add_terms": True}},
    )
    page = visitor.page
    with served(tmp_path) as study:
        visitor.begin(study.links["P01"])
        assert visitor.ghost() == "Un chat dort."
        for term, translation in (("sleeps", "<b>x</b>"), ("cat", "matou")):
            visitor.press("Control+d")
            visitor.type(term)
            visitor.press("Tab")
            visitor.type(translation)
            visitor.press("Enter")
        expect(page.locator(".terms .choice")).to_have_text(["matou", "<b>x</b>"])
        visitor.press("Control+d")
        page.get_by_role("button", name="Remove").first.click()
        expect(page.locator(".mark.term")).to_have_text(["cat"])
        visitor.press("Escape")
        visitor.type("Un ma")
        page.get_by_role("button", name="matou").click()
        visitor.holds("Un matou")
        visitor.confirm()
        eventually(lambda: stored_events(study.path, kind="confirm"))

        page.reload()
        expect(page.locator(".mark.term")).to_have_text(["cats"])
        assert visitor.ghost() == "Les matous mangent."
        visitor.press("Enter")
        visitor.finish()

    results = analysis.load(tmp_path)
    assert results.added_terms["added_translation"].tolist() == ["<b>x</b>", "matou", ""]
    assert results.segments["terms_added"].tolist() == [2, 0]
    # The ideal typist has the engine as it was steered, and takes its three words with one key.
    assert results.segments["ideal_keystrokes"].iloc[1] == 1
    assert results.segments["term_rate"].isna().all()


@pytest.mark.parametrize(
    ("before", "phrase", "after"),
    [
        ("|", "selle", "Selle"),
        ("|", "iPhone", "iPhone"),
        ("😀 la|", "selle", "😀 la selle"),
        ("la SE|", "selle", "la SElle"),
        ("l'|", "écrou", "l'écrou"),
        ("la |est", "selle", "la selle est"),
        ("le |siège |est", "guidon", "le guidon est"),
        ("我的|很新", "自行车", "我的自行车很新"),
    ],
)
def test_a_phrase_is_fitted_into_the_text(fitting, before, phrase, after):
    parts = before.split("|")
    caret = [len(parts[0]), len("".join(parts[:-1]))]
    text = "".join(parts)
    fit = fitting({"points": list(text), "caret": caret}, phrase)
    assert text[: fit["start"]] + fit["text"] + text[fit["end"] :] == after


def test_the_assistant(visitor, tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    page, received = visitor.page, []
    with chatting(monkeypatch) as model:
        write_study(tmp_path, conditions={"PE": {"assistant": model.spec}})
        page.on("requestfinished", lambda request: received.append(request.response()))
        with served(tmp_path) as study:
            page.goto(insecure(study.links["P01"]))
            visitor.sees("sent to the language model toy-chat on the computer that runs the study")
            visitor.click("I agree")
            visitor.start()
            model.answers = [f"It means <i>bad</i>, {KEY}.", None, "« malade »", "Le chat va mal."]

            select(visitor, "mauvais")
            visitor.press("Control+i")
            visitor.type("Why?")
            visitor.press("Enter")
            visitor.sees("It means <i>bad</i>, [key].")
            visitor.click("Rewrite")
            visitor.sees("There was no answer")

            # The text moves while the model thinks, and the answer still finds its place.
            model.may_answer.clear()
            visitor.click("Rewrite")
            visitor.box.click()
            visitor.select(0)
            visitor.type("Oh ! ")
            model.may_answer.set()
            visitor.click("Replace the selected words")
            visitor.holds("Oh ! Le chat est malade.")
            visitor.press("Control+i", "Tab", "Tab", "Enter")
            expect(focused(visitor)).to_have_text("Replace my translation")
            visitor.press("Enter")
            visitor.holds("Le chat va mal.")
            visitor.finish()
            answers = [each.text() for each in received if each.url.endswith("/assistant")]

    assert model.chats[1][-1]["content"] == (
        "English source: The cat is sick.\nFrench translation: Le chat est mauvais.\n"
        "Selected words: mauvais\n\nWhy?"
    )
    assert [each["role"] for each in model.chats[-1]] == [
        "system",
        *["user", "assistant"] * 2,
        "user",
    ]
    assert "no credit is left for [key]" in caplog.text
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("study.sqlite*"))
    assert len(answers) == 4
    assert KEY not in caplog.text + "".join(answers) + stored.decode("latin-1")

    assert_whole(stored_events(study.path))
    results = analysis.load(tmp_path)
    columns = ["query_text", "selected_text", "query_outcome", "assistant_model", "applied_text"]
    assert results.queries[columns].to_numpy().tolist() == [
        ["Why?", "mauvais", "shown", "toy-chat-1", ""],
        ["", "mauvais", "failed", "", ""],
        ["", "mauvais", "shown", "toy-chat-1", "malade"],
        ["", "", "shown", "toy-chat-1", "Le chat va mal."],
    ]
    first = results.segments.iloc[0]
    assert (first["share_from_assistant"], first["keystrokes_text"]) == (1, len("Oh ! "))
    assert "aid_failure" in first["flags"]
