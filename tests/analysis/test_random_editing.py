"""Random editing, measured as it is made, in whole tenths of a millisecond and with plain loops."""

import random
from collections import Counter, defaultdict
from itertools import pairwise

import pytest

from tests.analysis.stores import EPOCH, Page, Study, task
from tprlab import analysis

STEPS = [0, 1, 873, 2500, 5000, 10_000, 10_001, 25_000, 50_000, 50_001, 1_999_999, 2_000_000]
COUNTED = [
    *("visits", "insertions", "insertions_accepted", "deletions", "keystrokes", "mouse_actions"),
    *("production_units", "pauses_with_ends", "pauses_between_edits", "waiting_pauses_with_ends"),
]
TIMED = ["tdur_ms", "fdur_ms", "kdur_ms", "pause_with_ends_ms", "away_ms", "waiting_ms"]


class Visit:
    def __init__(self, rng, page, tally):
        self.rng, self.page, self.tally = rng, page, tally
        self.now, self.marks, self.waits = 0, [0], []
        self.away = self.waiting = False

    def pass_time(self):
        step = self.rng.choice(STEPS)
        if step >= 50_000 and self.rng.random() < 0.3:
            self.page.shift_wall_clock(step / 10)
        else:
            self.page.time += step / 10
        self.tally["away_ms"] += step * self.away
        if self.waiting:
            self.waits.append((self.now, self.now + step))
        self.now += step

    def edited(self, **counts):
        self.marks.append(self.now)
        self.tally.update(counts)

    def act(self):
        page, rng = self.page, self.rng
        at = rng.randint(0, len(page.text))
        cut = min(rng.choice([0, 0, 1, 4]), len(page.text) - at)
        match "return" if self.away else rng.choice("tttpacsmnwwdl"):
            case "t":
                page.key("text").edit("type", rng.choice("aa é😀"), at=at, remove=cut)
                self.edited(insertions=1, deletions=cut, keystrokes=1)
            case "p":
                page.key("modifier").key("command").edit("paste", "a b", at=at, remove=cut)
                self.edited(insertions=3, deletions=cut, keystrokes=1)
            case "a":
                page.event("mouse", origin="accept").edit("accept", "mot ", at=at)
                self.edited(insertions=4, insertions_accepted=4, keystrokes=1)
            case "c":
                page.compose("n", "nihao", chr(0x4E00 + page.seq) + "好", over=cut, after=0)
                self.edited(insertions=2, deletions=cut, keystrokes=2)
            case "s":
                page.edit("system", "xyz", at=at, remove=cut)
            case "m":
                page.event("mouse", origin="click")
                self.tally["mouse_actions"] += 1
            case "n":
                page.key("navigation").event("caret", offset=at)
                self.tally["keystrokes"] += 1
            case "w" | "d" as action:
                self.waiting = action == "w"
                page.event("ask" if self.waiting else rng.choice(["dismiss", "suggestion"]))
            case _:
                self.away = not self.away
                page.event("focus", origin="away" if self.away else "box")

    def add_up(self):
        tally, gaps = self.tally, list(pairwise([*self.marks, self.now]))
        tally.update(visits=1, tdur_ms=self.now, production_units=int(len(gaps) > 1))
        tally["waiting_ms"] += sum(end - start for start, end in self.waits)
        for number, (start, end) in enumerate(gaps):
            gap, inner = end - start, 0 < number < len(gaps) - 1
            waited = sum(max(0, min(end, b) - max(start, a)) for a, b in self.waits)
            tally["fdur_ms"] += gap if gap < 2_000_000 else 0
            tally["kdur_ms"] += gap if inner and gap <= 50_000 else 0
            tally["production_units"] += inner and gap > 10_000
            if gap > 10_000 and 2 * waited > gap:
                tally["waiting_pauses_with_ends"] += 1
            elif gap > 10_000:
                tally.update(pauses_with_ends=1, pause_with_ends_ms=gap, pauses_between_edits=inner)


def work(rng):
    pages, texts, tallies = [Page(time=0.1)], defaultdict(str), defaultdict(Counter)
    for segment in [*rng.choices([1, 2, 3], k=6), 1, 2, 3]:
        page = pages[-1]
        visit = Visit(rng, page.open(segment, texts[segment], after=77.7), tallies[segment])
        for _ in range(rng.randrange(25)):
            visit.pass_time()
            visit.act()
        visit.pass_time()
        visit.add_up()
        texts[segment] = page.text
        page.close("confirm", 0).event("focus", origin="box")
        if rng.random() < 0.3:
            pages.append(Page(page.load + 1, wall=EPOCH + page.load * 10**9, time=12.3))
    return pages, texts, tallies


@pytest.mark.parametrize("seed", range(3))
def test_the_measures_equal_a_plain_count(tmp_path, seed):
    rng, study, expected = random.Random(seed), Study(tmp_path), []
    for number in range(15):
        pages, texts, tallies = work(rng)
        study.add(f"P{number}", [task("itp")], *pages)
        expected += [
            {name: tallies[segment][name] for name in COUNTED}
            | {name: tallies[segment][name] / 10 for name in TIMED}
            | {"final_text": texts[segment], "excluded": False}
            for segment in (1, 2, 3)
        ]
    table = analysis.load(tmp_path, emulate=False).segments
    assert table[list(expected[0])].to_dict("records") == expected
