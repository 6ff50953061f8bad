"""From each tool's logs to finished tables, beside the bare parse of the same files.

    python -m benchmarks.importing
    python -m benchmarks.importing --formats translog tprdb --edits 1000000 10000000

The logs are simulated sessions of twelve sentences, a file each, as long as LeConTra's. The bare
parse is lxml's or pyarrow's, which looks at nothing that it has parsed. Each figure is taken in a
new process, after its imports. Finished means written as CSV, without the statistics. Beyond a
million edits, the files repeat under other names.
"""

import argparse
import io
import random
import resource
import tempfile
import time
from pathlib import Path

import numpy as np
from lxml import etree
from pyarrow import csv

from benchmarks.processes import apart
from tests.analysis.readers.logs import WRITERS, sentence, simulate
from tprlab import analysis

TEXTS = 10
DISTINCT_EDITS = 1_000_000
EDITS_PER_ROW = 50
"""A table has a row for a segment, and as many rows as a fiftieth of the edits asked for."""


def build(folder: Path, kind: str, edits: int) -> int:
    folder.mkdir()
    rng = random.Random(1)
    if kind == "table":
        rows = [
            f"P{row // 120},{'pe' if row // 12 % 2 else 'ht'},D{row // 12 % 10},{row % 12 + 1},"
            f"{rng.lognormvariate(4, 0.5):.3f},{rng.randint(40, 200)},{rng.randint(5, 300)}\n"
            for row in range(edits // EDITS_PER_ROW)
        ]
        header = "participant,condition,document,segment,seconds,characters,keystrokes\n"
        (folder / "table.csv").write_text(header + "".join(rows))
        return len(rows)
    texts = [[sentence(rng, rng.randint(10, 34)) for _ in range(12)] for _ in range(TEXTS)]
    write, suffix = WRITERS[kind]
    files: list[tuple[Path, int]] = []
    written = repeats = 0
    while written < edits:
        person, text = divmod(len(files), TEXTS)
        file = folder / f"P{person:03}_T{text:02}{suffix}"
        if written < DISTINCT_EDITS:
            work = simulate(rng, texts[text])
            files.append((write(file, work), len(work.edits)))
        else:
            file.hardlink_to(files[repeats][0])
            files.append((file, files[repeats][1]))
            repeats += 1
        written += files[-1][1]
    return written


def clocks() -> np.ndarray:
    return np.array([time.perf_counter(), time.process_time()])


def bare_parse(folder: Path) -> np.ndarray:
    files = sorted(folder.iterdir())
    options = csv.ParseOptions(delimiter="\t", quote_char=False)
    csv.read_csv(io.BytesIO(b"so that\nstarting pyarrow is not timed"))
    start = clocks()
    for file in files:
        if file.suffix in (".kd", ".csv"):
            csv.read_csv(file, parse_options=options if file.suffix == ".kd" else None)
        elif file.suffix == ".idfx":
            etree.fromstring(file.read_bytes().removeprefix(b"VK_END").replace(b"&#x8;", b""))
        else:
            etree.parse(file)
    return clocks() - start


def analyse(folder: Path) -> tuple[np.ndarray, np.ndarray, float]:
    analysis.load(folder.with_name("small")).tables(statistics=False)
    start = clocks()
    results = analysis.load(folder)
    loaded = clocks() - start
    results.write(folder.with_name("out"), statistics=False)
    seconds = clocks() - start
    assert not results.segments["excluded"].any()
    return loaded, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    formats = [*WRITERS, "table"]
    parser.add_argument("--formats", nargs="+", choices=formats, default=formats)
    parser.add_argument("--edits", type=int, nargs="+", default=[1_000_000])
    options = parser.parse_args()
    print("Times are elapsed, with CPU time in brackets.\n")
    print("| Format | Edits or rows | Bare parse | Loaded | Finished | Ratio | Peak memory |")
    print("|---|---|---|---|---|---|---|")
    for kind in options.formats:
        for edits in options.edits:
            with tempfile.TemporaryDirectory() as name:
                folder = Path(name, "logs")
                build(folder.with_name("small"), kind, 1_000)
                written = build(folder, kind, edits)
                bare = apart(bare_parse, folder)
                loaded, seconds, megabytes = apart(analyse, folder)
            times = ["{:.3f} s ({:.3f})".format(*each) for each in (bare, loaded, seconds)]
            ratio = "{:.2f} ({:.2f})".format(*seconds / bare)
            cells = [kind, f"{written:,}", *times, ratio, f"{megabytes:.0f} MB"]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
