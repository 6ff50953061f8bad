"""From each tool's logs to finished tables, beside the bare parse of the same files.

    python -m benchmarks.importing
    python -m benchmarks.importing --formats translog tprdb --edits 1000000 10000000

The logs are simulated sessions of twelve sentences, a file each, as long as LeConTra's. The bare
parse is lxml's or pyarrow's, which looks at nothing that it has parsed. Each figure is taken in a
new process, after its imports. Finished means written as CSV, without the statistics.
"""

import argparse
import io
import random
import resource
import tempfile
import time
from pathlib import Path

from lxml import etree
from pyarrow import csv

from benchmarks.analysis import apart
from tests.analysis.readers.logs import WRITERS, sentence, simulate
from tprlab import analysis

TEXTS = 10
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
    written = sessions = 0
    while written < edits:
        person, text = divmod(sessions, TEXTS)
        work = simulate(rng, texts[text])
        write(folder / f"P{person:03}_T{text:02}{suffix}", work)
        written, sessions = written + len(work.edits), sessions + 1
    return written


def bare_parse(folder: Path) -> float:
    files = sorted(folder.iterdir())
    options = csv.ParseOptions(delimiter="\t", quote_char=False)
    csv.read_csv(io.BytesIO(b"so that\nstarting pyarrow is not timed"))
    start = time.perf_counter()
    for file in files:
        if file.suffix in (".kd", ".csv"):
            csv.read_csv(file, parse_options=options if file.suffix == ".kd" else None)
        elif file.suffix == ".idfx":
            etree.fromstring(file.read_bytes().removeprefix(b"VK_END").replace(b"&#x8;", b""))
        else:
            etree.parse(file)
    return time.perf_counter() - start


def analyse(folder: Path) -> tuple[float, float, float]:
    analysis.load(folder.with_name("small")).tables(statistics=False)
    start = time.perf_counter()
    results = analysis.load(folder)
    loaded = time.perf_counter() - start
    results.write(folder.with_name("out"), statistics=False)
    seconds = time.perf_counter() - start
    assert not results.segments["excluded"].any()
    return loaded, seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    formats = [*WRITERS, "table"]
    parser.add_argument("--formats", nargs="+", choices=formats, default=formats)
    parser.add_argument("--edits", type=int, nargs="+", default=[1_000_000])
    options = parser.parse_args()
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
            times = " | ".join(f"{each:.3f} s" for each in (bare, loaded, seconds))
            ratio = seconds / bare
            print(
                f"| {kind} | {written:,} | {times} | {ratio:.2f} | {megabytes:.0f} MB |", flush=True
            )


if __name__ == "__main__":
    main()
