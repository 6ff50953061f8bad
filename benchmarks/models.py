"""A mixed model with its Satterthwaite tests, beside lmerTest's: agreement and CPU time.

The time is from a table and a formula to the coefficients, the least of some runs on each side.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.lmertest import HAS_R, differences, lmertest
from benchmarks.simulated import crossover
from tests.places import DATA
from tprlab import analysis

FIXED = "log(fdur_ms) ~ condition + log(source_words) + log(position)"
SLOPES = f"{FIXED} + (1 + condition | participant) + (1 + condition | item)"
INTERCEPTS = f"{FIXED} + (1 | participant) + (1 | item)"
_COLUMNS = ["participant", "condition", "document", "item", "position", "source_words", "fdur_ms"]


def real_cases(data: Path) -> Iterator[tuple[str, pd.DataFrame, str]]:
    creamt, lecontra = (analysis.load(data / name).segments for name in ("creamt", "lecontra"))
    creamt, lecontra = (table.loc[~table["excluded"], _COLUMNS] for table in (creamt, lecontra))
    yield "CREAMT, intercepts", creamt, INTERCEPTS
    yield "CREAMT, slopes", creamt, SLOPES
    # LeConTra has one condition, and most of its texts were translated once or twice.
    terms = "log(source_words) + participant + (1 + log(source_words) | document) + (1 | item)"
    yield "LeConTra", lecontra, f"log(fdur_ms) ~ {terms}"


def cases() -> Iterator[tuple[str, pd.DataFrame, str]]:
    for people, items in ((9, 460), (60, 500)):
        table = crossover(people, people, items, ratio=0.8)
        yield f"{people} by {items}, intercepts", table, INTERCEPTS
        yield f"{people} by {items}, slopes", table, SLOPES
    yield "9 by 460, three conditions", crossover(1, 9, 460, conditions="ABC", ratio=0.8), SLOPES
    if DATA.is_dir():
        yield from real_cases(DATA)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2)
    runs = parser.parse_args().runs
    if not HAS_R:
        raise SystemExit("This needs R with lmerTest (Debian's r-cran-lmertest).")
    print("Targets: estimates and SEs within 0.1%, df within 1%, at least 2 times as fast.")
    print(f"{'':28}{'estimate':>9}{'se':>9}{'df':>9}{'tprlab':>10}{'lmerTest':>10}{'times':>7}")
    for name, table, formula in cases():
        theirs, seconds = lmertest(table, formula, runs), float("inf")
        for _ in range(runs):
            start = time.process_time()
            ours = analysis.mixed_model(table, formula).coefficients
            seconds = min(seconds, time.process_time() - start)
        apart = "".join(f"{each:9.4%}" for each in differences(ours, theirs))
        peer = theirs["seconds"].iloc[0]
        print(f"{name:28}{apart}{seconds:8.3f} s{peer:8.3f} s{peer / seconds:7.1f}", flush=True)


if __name__ == "__main__":
    main()
