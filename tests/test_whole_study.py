"""The main job: someone takes part in the demo, and every figure is checked where users see it.

The expected figures come from the script below, from sacrebleu, and from the few plain functions in
this file. None comes from tprlab's editor, ideal typist or analysis.
"""

import csv
import re
import subprocess
import time
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sacrebleu.metrics import TER

from tests.places import TPRLAB
from tests.studies import T5, assert_whole, stored_events, tprlab
from tprlab import engines

TEXTS = Path(__file__).parents[1] / "protocols/demo/texts"
CLOCK_ERROR_MS = 40


@dataclass
class Segment:
    """What was done to one segment, kept by the test itself as it presses the keys."""

    condition: str
    document: str
    number: int
    source: str
    reference: str
    mt: str
    text: str
    opened: float
    doubt_ms: float = 0
    edits: list[float] = field(default_factory=list)
    confirmed: float = 0
    keys: int = 0
    insertions: int = 0
    deletions: int = 0


class Translator:
    """Presses keys at scripted times, which soon run ahead of the real clock."""

    def __init__(self, visitor, engine):
        self.visitor, self.engine, self.segments = visitor, engine, []

    def open(self, condition, document, number):
        with (TEXTS / f"{document}.tsv").open(encoding="utf-8") as file:
            source, reference = list(csv.reader(file, delimiter="\t"))[number]
        mt, doubt = self.engine.translate(source), 0
        if number == 1:
            before = time.time() * 1000
            self.visitor.start()
            if self.visitor.clock_ms is None:  # Only the very first opening is on the real clock.
                doubt = (time.time() * 1000 - before) / 2
                self.visitor.clock_ms = before + doubt
        text = mt if condition == "PE" else ""
        self.visitor.holds(text)
        where = condition, document, number
        self.now = Segment(*where, source, reference, mt, text, self.visitor.clock_ms, doubt)
        self.segments.append(self.now)

    def move(self, key, after_ms):
        self.visitor.settle()  # Or the scripted pause would be one spent waiting for the engine.
        self.visitor.key(key, after_ms)
        self.now.keys += 1

    def edit(self, key, after_ms, *, removes=0, inserts=""):
        """A key that changes the end of the text."""
        self.move(key, after_ms)
        self.now.text = self.now.text[: len(self.now.text) - removes] + inserts
        self.now.edits.append(self.visitor.clock_ms)
        self.now.insertions += len(inserts)
        self.now.deletions += removes
        self.visitor.holds(self.now.text)

    def type(self, text, after_ms):
        for place, character in enumerate(text):
            self.edit(character, 150 if place else after_ms, inserts=character)

    def accept(self, key, after_ms):
        ghost = self.visitor.ghost()
        assert ghost == self.engine.open(self.now.source).suggest(self.now.text, words=3)[0].text
        self.edit(key, after_ms, inserts=ghost if key == "Enter" else first_word(ghost))

    def accept_the_rest(self):
        while self.visitor.ghost():
            self.accept("Enter", 700)

    def confirm(self, after_ms):
        self.visitor.settle()
        self.visitor.key("Control", after_ms - 100)
        self.visitor.key("Control+Enter", 100)
        self.now.confirmed = self.visitor.clock_ms

    def answer(self, *labels):
        for fieldset, label in zip(
            self.visitor.page.locator("fieldset").all(), labels, strict=False
        ):
            fieldset.get_by_label(label, exact=True).check()


def post_edit(me):
    me.open("PE", "library", 1)
    me.move("Control+End", 30_000)
    me.edit("Backspace", 400, removes=1)
    me.type(" à Québec !", 1_600)
    me.confirm(2_500)

    me.open("PE", "library", 2)
    me.confirm(7_000)

    me.open("PE", "library", 3)
    me.move("Control+End", 300)
    for _ in range(3):
        me.visitor.key("Shift", 50)
        me.move("Shift+ArrowLeft", 100)
    me.edit("X", 150, removes=3, inserts="X")
    me.edit("Backspace", 4_900, removes=1)
    me.type("nt", 5_100)
    me.type(", oui", 199_000)
    me.type(".", 201_000)
    me.confirm(900)


def predict(me):
    me.open("ITP", "ferry", 1)
    me.accept("Tab", 3_000)
    me.type(" fer", 1_200)
    me.accept("Tab", 500)
    me.type(" pour", 6_000)
    me.accept_the_rest()
    me.confirm(1_500)

    me.open("ITP", "ferry", 2)
    me.accept_the_rest()
    me.confirm(250_000)

    me.open("ITP", "ferry", 3)
    me.type("Les cx", 900)
    me.edit("Backspace", 300, removes=1)
    me.type("yclistes ", 200)
    me.accept("Enter", 2_000)
    me.type(" vélo.", 400)
    me.confirm(600)


def first_word(text):
    return re.match(r"\s*\S+", text)[0]


def fewest_insertions_and_deletions(a, b):
    shared = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            shared[i + 1][j + 1] = max(shared[i][j] + (x == y), shared[i][j + 1], shared[i + 1][j])
    return len(a) + len(b) - 2 * shared[-1][-1]


def ideal_keys(predictor, final):
    typed = keys = 0
    while typed < len(final):
        gains = [1]
        for suggestion in predictor.suggest(final[:typed], words=3):
            for offer in (first_word(suggestion.text), suggestion.text):
                end = typed + len(offer)
                whole_words = not final[end - 1 : end + 1].isalnum() or end == len(final)
                if final[typed:end] == offer and whole_words:
                    gains.append(len(offer))
        typed, keys = typed + max(gains), keys + 1
    return keys


def expected_figures(segment, engine):
    moments = [segment.opened, *segment.edits, segment.confirmed]
    gaps = [later - earlier for earlier, later in pairwise(moments)]
    final = segment.text
    if segment.condition == "PE":
        ideal = fewest_insertions_and_deletions(segment.mt, final)
    else:
        ideal = ideal_keys(engine.open(segment.source), final)
    times = {
        "tdur_ms": sum(gaps),
        "fdur_ms": sum(gap for gap in gaps if gap < 200_000),
        "kdur_ms": sum(gap for gap in gaps[1:-1] if gap <= 5_000),
        "pause_with_ends_ms": sum(gap for gap in gaps if gap > 1_000),
        "pause_between_edits_ms": sum(gap for gap in gaps[1:-1] if gap > 1_000),
    }
    exact = {
        "pauses_with_ends": sum(gap > 1_000 for gap in gaps),
        "pauses_between_edits": sum(gap > 1_000 for gap in gaps[1:-1]),
        "insertions": segment.insertions,
        "deletions": segment.deletions,
        "keystrokes": segment.keys,
        "characters": len(final),
        "ksr": segment.keys / len(final),
        "esr": ideal / len(final),
        "ter": TER().sentence_score(final, [segment.reference]).score / 100,
        "hter": TER().sentence_score(segment.mt, [final]).score / 100,
    }
    error = CLOCK_ERROR_MS + segment.doubt_ms
    return {name: pytest.approx(ms, abs=error) for name, ms in times.items()} | {
        name: pytest.approx(value) for name, value in exact.items()
    }


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def demo(tmp_path):
    """The links that `tprlab demo` prints."""
    with subprocess.Popen(
        [TPRLAB, "demo"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield [process.stdout.readline().split()[-1] for _ in range(2)]
        finally:
            process.terminate()


def test_from_the_first_key_to_the_dashboard(visitor, demo, tmp_path):
    study_link, dashboard_link = demo
    folder, engine = tmp_path / "tprlab-demo", engines.load(T5, source="en", target="fr")
    dashboard = visitor.page.context.new_page()
    dashboard.goto(dashboard_link)
    expect(dashboard.get_by_text("Simulated data: no person took part")).to_be_visible(
        timeout=60_000
    )

    me = Translator(visitor, engine)
    visitor.page.bring_to_front()
    visitor.page.goto(study_link)
    visitor.click("I agree")
    post_edit(me)
    visitor.click("Finish this task")
    me.answer("Agree", "Strongly agree")
    visitor.click("Continue")
    predict(me)
    visitor.click("Finish this task")
    me.answer("Disagree", "Neither", "Strongly disagree")
    visitor.click("Continue")
    me.answer("Typing with suggestions")
    visitor.page.get_by_role("textbox").fill("Très <b>bien</b>")
    visitor.click("Continue")
    visitor.sees("all your work is saved")

    events = stored_events(folder / "study.sqlite")
    assert_whole(events)
    assert [e.text for e in events if e.kind == "confirm"] == [each.text for each in me.segments]

    expected = [expected_figures(segment, engine) for segment in me.segments]
    # The script's own sums, as a check on the functions above.
    assert [figures["kdur_ms"] for figures in expected[:3]] == [3_100, 0, 5_650]
    assert [figures["fdur_ms"] for figures in expected[1:3]] == [7_000, 211_550]

    assert tprlab("analyze", folder, "--out", tmp_path / "out").returncode == 0
    rows = read_csv(tmp_path / "out/segments.csv")
    for row, segment, figures in zip(rows, me.segments, expected, strict=True):
        assert (row["simulated"], row["condition"]) == ("False", segment.condition)
        assert (row["final_text"], row["mt"]) == (segment.text, segment.mt)
        assert {name: float(row[name]) for name in figures} == figures

    medians = read_csv(tmp_path / "out/answer_summary.csv")
    assert {(row["question"], row["condition"]): float(row["median"]) for row in medians} == {
        ("easy", "PE"): 4,
        ("satisfied", "PE"): 5,
        ("easy", "ITP"): 2,
        ("satisfied", "ITP"): 3,
        ("distracting", "ITP"): 1,
    }
    check_dashboard(dashboard, me.segments, expected)


def shown(row, column):
    return row.locator(f"[data-column={column}]").get_attribute("data-value")


def check_dashboard(page, segments, expected):
    """The tab has been open since before the session, and is never reloaded."""
    page.bring_to_front()
    expect(page.locator("[data-page][data-kind=real]")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("Simulated data: no person")).to_have_count(0)

    page.get_by_role("link", name="Segments").click()
    page.get_by_role("link", name="All columns").click()
    expect(page.locator("th[data-column=characters]")).to_be_visible()
    rows = page.locator("[data-table=segments] tbody tr")
    expect(rows).to_have_count(6)
    expect(rows.locator("[data-column=esr][data-value='']")).to_have_count(0, timeout=60_000)
    for segment, figures in zip(segments, expected, strict=True):
        place = f"[data-document={segment.document}][data-segment='{segment.number}']"
        row = rows.and_(page.locator(place))
        assert {name: float(shown(row, name)) for name in figures} == figures

    page.get_by_role("link", name="Questionnaires").click()
    expect(page.get_by_text("Très <b>bien</b>")).to_be_visible()
