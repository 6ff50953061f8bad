"""Two browsers type while the server is killed, pages are reloaded and the network fails.

    python -m benchmarks.mishaps [--each 20] [--seed 1]

Every event is reported to this script as the page records it, over a channel of its own, and must
stand in the store exactly once.
"""

import argparse
import json
import random
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from tests.browsing import Visitor, chromium, visiting
from tests.studies import ServeCommand, assert_whole, stored_events, write_study

# Wraps the page's own outbox, before the page's first event.
WITNESS = """location.hostname && import("/editor/outbox.js").then(({ Outbox }) => {
    const add = Outbox.prototype.add;
    Outbox.prototype.add = function (seq, event) {
        sessionStorage.setItem(`${this.load} ${seq}`, event);
        add.call(this, seq, event);
    };
})"""


@dataclass
class Outcome:
    mishaps: Counter[str]
    recorded: int
    lost: int
    doubled: int


class Typist:
    """Knows what the box must hold, from the keys that it pressed."""

    def __init__(self, visitor: Visitor, link: str, chance: random.Random) -> None:
        self.visitor, self.chance = visitor, chance
        self.text = self.keys = ""
        visitor.page.add_init_script(WITNESS)
        visitor.begin(link)

    def work(self) -> None:
        letters = "".join(self.chance.choices("abcdeé ", k=self.chance.randint(2, 8))) + "x"
        self.visitor.type(letters)
        self.text, self.keys = self.text + letters, self.keys + letters
        if self.chance.random() < 0.3:
            self.visitor.press("Backspace")
            self.text = self.text[:-1]
        if self.text.strip() and self.chance.random() < 0.15:
            self.visitor.confirm()
            self.text = ""
        # Sometimes long enough for a batch to be on its way when the next mishap comes.
        self.visitor.page.wait_for_timeout(self.chance.choice([0, 0, 150, 400]))

    def reload(self) -> None:
        self.visitor.page.reload()
        self.visitor.holds(self.text)

    def witnessed(self) -> dict[tuple[int, ...], tuple[str, float]]:
        kept = self.visitor.page.evaluate("({ ...sessionStorage })")
        events = {tuple(map(int, key.split())): json.loads(event) for key, event in kept.items()}
        return {key: (event["kind"], event["time"]) for key, event in events.items()}


def survive(browser: Browser, folder: Path, *, each: int, seed: int) -> Outcome:
    chance = random.Random(seed)
    mishaps = chance.sample(["kill", "reload", "offline"] * each, 3 * each)
    rows = [(f"Sentence {n}.", "Phrase.", "Phrase.") for n in range(6 * each + 10)]
    settings = {"conditions": ["scratch"], "participants": 2, "go_back": False}
    server = ServeCommand(write_study(folder, {"long": rows}, **settings))
    with ExitStack() as stack:
        stack.callback(server.kill)
        typists = {
            name: Typist(stack.enter_context(visiting(browser)), link, chance)
            for name, link in server.links.items()
        }
        for mishap in mishaps:
            _work_through(mishap, list(typists.values()), server)
        outcome = Outcome(Counter(mishaps), 0, 0, 0)
        for name, typist in typists.items():
            while typist.visitor.box.count():
                typist.visitor.type("z")
                typist.keys += "z"
                typist.visitor.confirm()
            typist.visitor.sees("all your work is saved")
            events, witnessed = stored_events(server.path, name), typist.witnessed()
            stored = Counter(((e.load, e.seq), (e.kind, e.time)) for e in events)
            outcome.recorded += len(witnessed)
            outcome.lost += (Counter(witnessed.items()) - stored).total()
            outcome.doubled += (stored - Counter(witnessed.items())).total()
            assert_whole(events)
            assert "".join(e.text for e in events if e.origin == "text") == typist.keys
    return outcome


def _work_through(mishap: str, typists: list[Typist], server: ServeCommand) -> None:
    for typist in typists:
        typist.work()
        if mishap == "reload":
            typist.reload()
        typist.visitor.page.context.set_offline(mishap == "offline")
    if mishap == "kill":
        server.kill()
    for typist in typists:
        typist.work()
        typist.visitor.page.context.set_offline(False)
    if mishap == "kill":
        server.start()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=20, help="mishaps of each kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with chromium() as browser, TemporaryDirectory() as folder:
        outcome = survive(browser, Path(folder), each=options.each, seed=options.seed)
    print(", ".join(f"{count} x {name}" for name, count in sorted(outcome.mishaps.items())))
    print(f"{outcome.recorded:,} events recorded, {outcome.lost} lost, {outcome.doubled} doubled")
    raise SystemExit(bool(outcome.lost or outcome.doubled))


if __name__ == "__main__":
    main()
