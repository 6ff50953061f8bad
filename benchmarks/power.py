"""A power curve for the demo's crossover, beside the same loop in R: the powers and CPU time."""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.lmertest import HAS_R, run_r
from tprlab.analysis.statistics.crossing import Crossing
from tprlab.analysis.statistics.default_model import DefaultModel
from tprlab.analysis.statistics.power import planned_rows, power
from tprlab.analysis.statistics.variation import DEFAULT
from tprlab.study.design import Design
from tprlab.study.protocol.reading import read_protocol

PARTICIPANTS, SEGMENTS, RATIO = (6, 12, 24), 36, 0.8


def in_r(design: Design, participants: int, runs: int) -> tuple[float, float]:
    rows = planned_rows(design, participants, SEGMENTS)
    model = DefaultModel(Crossing(rows, sorted(design.protocol.conditions)))
    sds = [*DEFAULT.spreads["participant"], *DEFAULT.spreads["item"], DEFAULT.residual]
    with TemporaryDirectory() as folder:
        model.table(np.ones(len(rows))).to_csv(file := Path(folder, "rows.csv"), index=False)
        printed = run_r(Path(__file__).with_suffix(".R"), file, model.formula, runs, RATIO, *sds)
    found, seconds = map(float, printed.split())
    return found, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100, help="studies for each point")
    runs = parser.parse_args().runs
    if not HAS_R:
        raise SystemExit("This needs R with lmerTest (Debian's r-cran-lmertest).")
    design = read_protocol(Path(__file__).parents[1] / "protocols" / "demo")
    start = time.process_time()
    ours = power(design, PARTICIPANTS, [SEGMENTS], ratio=RATIO, runs=runs)["power"]
    seconds, peer = time.process_time() - start, 0.0
    print(f"{runs} studies for each point, of {SEGMENTS} segments and a true ratio of {RATIO}")
    for participants, own in zip(PARTICIPANTS, ours, strict=True):
        theirs, taken = in_r(design, participants, runs)
        peer += taken
        print(f"{participants:3} participants: power {own:.0%}, in R {theirs:.0%}", flush=True)
    print(f"tprlab {seconds:.2f} s, R {peer:.2f} s: {peer / seconds:.1f} times as fast (target: 5)")


if __name__ == "__main__":
    main()
