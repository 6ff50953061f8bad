"""A reviewer's way through the ready protocol, by keyboard and by mouse."""

import csv
import json
import re

from playwright.sync_api import expect

from tests.browsing import insecure
from tests.studies import ServeCommand, assert_whole, eventually, stored_events
from tprlab import analysis
from tprlab.study.copying import copy_protocol

SYSTEMS = ("baseline", "tuned", "chatbot")


def shown(visitor, heading):
    return visitor.page.locator(f".{heading} .text").text_content()


def at(visitor, number, total):
    expect(visitor.page.locator(".count")).to_have_text(f"{number} of {total}")


def rate(visitor, study):
    """Gives each text's fluency and adequacy."""
    page, given = visitor.page, {}
    visitor.click("Start")
    at(visitor, 1, 18)
    visitor.press("Digit2")
    visitor.confirm()
    visitor.sees("Please answer this question")
    eventually(lambda: any(each.field == "fluency" for each in stored_events(study.path)))
    page.reload()
    expect(page.get_by_label("2 Disfluent")).to_be_checked()
    for number in range(1, 19):
        at(visitor, number, 18)
        if number == 4:
            study.kill()
        given[shown(visitor, "review_translation")] = scores = 1 + number % 5, 1 + number % 3
        visitor.press(*(f"Digit{score}" for score in scores))
        if number == 7:
            visitor.click("Back")
            at(visitor, 6, 18)
            page.get_by_label("5 All").check()
            given[shown(visitor, "review_translation")] = 2, 5
            visitor.confirm()
            expect(page.get_by_label("3 Unnatural")).to_be_checked()
        visitor.confirm()
    study.start()
    return given


def prefer(visitor):
    """Gives the text that won for each source, or None for a tie."""
    won = {}
    visitor.click("Start")
    for number in range(1, 13):
        at(visitor, number, 12)
        options = [shown(visitor, "review_first"), None, shown(visitor, "review_second")]
        won[shown(visitor, "review_source")] = options[number % 3]
        visitor.press(f"Digit{1 + number % 3}")
        visitor.confirm()
    return won


def mark(visitor):
    """Gives the two spans that were marked, and the text that they are in."""
    page = visitor.page
    visitor.click("Start")
    at(visitor, 1, 9)
    visitor.press("ArrowRight", "ArrowRight", "Shift+ArrowRight")
    by_keys = page.locator("[aria-selected=true]").all_text_contents()
    visitor.confirm()
    visitor.sees("Give the picked words a category")
    page.keyboard.type("Gram")
    visitor.press("Tab", "Tab", "Enter")

    words = page.locator(".review_source [role=option]")
    words.nth(2).drag_to(words.nth(0))
    by_mouse = words.all_text_contents()[:3]
    page.get_by_label("Category").select_option("omission")
    visitor.click("Critical")
    page.locator(".review_translation [role=option]").last.click()
    page.get_by_label("Category").select_option("punctuation")
    visitor.click("Minor")
    page.get_by_role("button", name="Remove").last.click()
    page.get_by_label("Comment").fill("=1 <b>odd</b>")
    page.reload()
    expect(page.locator(".faults li")).to_have_count(2)
    text = shown(visitor, "review_translation")
    visitor.confirm()
    for number in range(2, 10):
        at(visitor, number, 9)
        visitor.click("No errors")
    return by_keys, by_mouse, text


def revise(visitor):
    visitor.start()
    text = visitor.box.input_value()
    visitor.type("Oh ")
    visitor.page.reload()
    visitor.holds(f"Oh {text}")
    for number in range(1, 10):
        at(visitor, number, 9)
        visitor.confirm()
    return text


def test_the_ready_review_is_blind_and_loses_nothing(visitor, tmp_path):
    copy_protocol("blind-review", tmp_path)
    page, answers, study = visitor.page, [], ServeCommand(tmp_path)

    def note(response):
        if response.request.method == "POST" and not response.url.endswith("/events"):
            answers.append(response.text())

    try:
        page.on("response", note)
        page.goto(insecure(study.links["R01"]))
        visitor.click("I agree")
        page.get_by_label("Yes").check()
        page.get_by_label("years").fill("3")
        visitor.click("Continue")
        ratings, won = rate(visitor, study), prefer(visitor)
        (by_keys, by_mouse, marked), revised = mark(visitor), revise(visitor)
        visitor.sees("all your work is saved")
    finally:
        study.stop()

    assert sum('"cards"' in answer for answer in answers) >= 4
    assert not re.search("|".join(SYSTEMS), json.dumps([answers, visitor.requests]))
    assert_whole(stored_events(study.path))

    results = analysis.load(tmp_path)
    assert results.participants[["missing_events", "stray_events"]].to_numpy().tolist() == [[0, 0]]
    (found,) = results.reviews.values()
    scores = dict(iter(found.scores.groupby("criterion")))
    with (tmp_path / "texts" / "outputs.tsv").open(encoding="utf-8") as file:
        systems = {row["output"]: row["system"] for row in csv.DictReader(file, delimiter="\t")}
    assert list(found.scores["condition"]) == [systems[text] for text in found.scores["text"]]
    for place, scale in enumerate(("fluency", "adequacy")):
        stored = dict(zip(scores[scale]["text"], scores[scale]["score"], strict=True))
        assert stored == {text: both[place] for text, both in ratings.items()}
    assert won == {
        row.source: {1: row.text, 0: None, -1: row.baseline_text}[row.score]
        for row in scores["preference"].itertuples()
    }

    spans = [span.replace(" ", "") for span in found.errors["span"]]
    assert spans == ["".join(by_keys), "".join(by_mouse)]
    assert found.errors[["side", "category", "severity"]].to_numpy().tolist() == [
        ["target", "grammar", "major"],
        ["source", "omission", "critical"],
    ]
    assert scores["penalty"]["score"].tolist() == [30, *[0] * 8]
    assert scores["penalty"][["text", "comment"]].iloc[0].tolist() == [marked, "=1 <b>odd</b>"]
    assert scores["distance"]["score"].tolist() == [1 / (len(revised.split()) + 1), *[0] * 8]
