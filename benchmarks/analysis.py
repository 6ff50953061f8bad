"""From a store to finished tables, beside the bare SQLite read of its events.

    python -m benchmarks.analysis --events 1000000 10000000

The stores hold simulated typing of made-up words, from scratch, in post-editing and with
suggestions. Each figure is taken in a new process, after its imports and without an engine.
"""

import argparse
import random
import resource
import sqlite3
import string
import tempfile
import time
from contextlib import closing
from itertools import cycle, permutations
from pathlib import Path

from benchmarks.processes import apart
from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.texts.segments import Segment

SEGMENTS = 30
WORDS = 22
CONDITIONS = ("scratch", "pe", "itp")


def words(rng: random.Random, count: int) -> list[str]:
    return ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 8))) for _ in range(count)]


def translate(rng: random.Random, page: Page, condition: str, reference: str) -> None:
    wanted = reference.split()
    for word in wanted[-4:] if condition == "pe" else wanted:
        word = word if rng.random() < 0.8 else words(rng, 1)[0]
        if condition == "itp" and rng.random() < 0.5:
            page.key("acceptance", rng.lognormvariate(6.5, 0.8)).edit("accept", f" {word}")
            page.suggest("the next words", 12)
            continue
        for character in f" {word}":
            page.type(character, rng.lognormvariate(5.2, 0.9))
            if condition == "itp":
                page.suggest("the next words", 12)
    page.erase(2).confirm(1500)


def build(folder: Path, events: int) -> int:
    rng = random.Random(1)
    segments = [
        Segment(" ".join(words(rng, WORDS)), (" ".join(words(rng, WORDS)),))
        for _ in range(SEGMENTS)
    ]
    mt = {each.source: " ".join(each.references[0].split()[:-4]) for each in segments}
    study = Study(folder, segments=segments, mt=mt)
    stored, orders = 0, cycle(permutations(CONDITIONS))
    while stored < events:
        page, order = Page(), next(orders)
        for step, condition in enumerate(order):
            page.begin(step)
            for number, segment in enumerate(segments, start=1):
                page.open(number, mt[segment.source] if condition == "pe" else "")
                translate(rng, page, condition, segment.references[0])
            page.finish()
        study.add(f"P{stored}", [task(condition, 1, SEGMENTS) for condition in order], page)
        stored += len(page.events)
    return stored


def bare_read(folder: Path) -> float:
    start = time.perf_counter()
    with closing(sqlite3.connect(folder / "study.sqlite")) as db:
        cursor = db.execute("SELECT * FROM events")
        while cursor.fetchmany(5_000):
            pass
    return time.perf_counter() - start


def analyse(folder: Path) -> tuple[float, float]:
    load = analysis.load
    analysis.ter(["so that loading the compiled code"], ["is not timed"])
    start = time.perf_counter()
    results = load(folder, emulate=False)
    results.write(folder / "out", statistics=False)
    seconds = time.perf_counter() - start
    assert not results.segments["excluded"].any()
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, nargs="+", default=[1_000_000])
    print(
        "| Events | Bare read | To finished tables | Ratio | Peak memory |\n|---|---|---|---|---|"
    )
    for events in parser.parse_args().events:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            stored = apart(build, folder, events)
            bare = apart(bare_read, folder)
            seconds, megabytes = apart(analyse, folder)
        ratio = seconds / bare
        print(f"| {stored:,} | {bare:.1f} s | {seconds:.1f} s | {ratio:.2f} | {megabytes:.0f} MB |")


if __name__ == "__main__":
    main()
