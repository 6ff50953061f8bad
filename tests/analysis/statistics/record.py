"""Records lmerTest's fits of the seeded sets: `python -m tests.analysis.statistics.record`."""

from pathlib import Path

import pandas as pd

from benchmarks.lmertest import lmertest
from benchmarks.simulated import crossover

RECORDED = Path(__file__).with_name("lmertest.csv")

SLOPES = "(1 + condition | participant) + (1 + condition | item)"
FULL = f"log(fdur_ms) ~ condition + log(source_words) + log(task) + {SLOPES}"
WIDE = {"ratio": 0.8, "slopes": (0.3, 0.3)}
CASES = {
    "balanced": (FULL, {"seed": 1} | WIDE),
    "unbalanced": (FULL, {"seed": 2, "participants": 9, "missing": 0.3} | WIDE),
    "near-singular": (FULL, {"seed": 3, "ratio": 0.8, "slopes": (0.03, 0.05)}),
    "no slopes in truth": (FULL, {"seed": 4, "participants": 6, "ratio": 0.8, "slopes": (0, 0)}),
    "three conditions": (FULL, {"seed": 5, "participants": 18, "conditions": "ABC"} | WIDE),
    "random documents": (
        f"{FULL} + (1 + condition | document)",
        {"seed": 6, "items": 64, "documents": 8} | WIDE,
    ),
    "intercepts": ("fdur_ms ~ condition + (1 | participant) + (1 | item)", {"seed": 7} | WIDE),
    "one grouping": ("sqrt(fdur_ms) ~ position + (position | participant)", {"seed": 8}),
    "uncorrelated": (
        "log(fdur_ms) ~ task + (1 + task || participant) + (1 | item) + (0 + task | item)",
        {"seed": 9, "missing": 0.1} | WIDE,
    ),
    "nested": (
        "log10(fdur_ms) ~ 0 + condition + (1 | participant/condition) + (1 | document:item)",
        {"seed": 10, "missing": 0.1} | WIDE,
    ),
    "interactions": (
        "I(fdur_ms / 1000) ~ (condition + scale(source_words) + factor(task))^2 + I(position^2)"
        " + (1 | participant) + (1 | item)",
        {"seed": 11, "participants": 18, "conditions": "ABC"} | WIDE,
    ),
    "slopes within levels": (
        "log(fdur_ms) ~ condition/position + document*task - document:task + (1 | participant)",
        {"seed": 12} | WIDE,
    ),
    "redundant term": (
        "log(fdur_ms) ~ task + I(2 * task) + condition - 1 + (0 + condition | participant)",
        {"seed": 13} | WIDE,
    ),
}

if __name__ == "__main__":
    fits = {name: lmertest(crossover(**how), formula) for name, (formula, how) in CASES.items()}
    pd.concat(fits, names=["case"]).drop(columns="seconds").to_csv(RECORDED, float_format="%.10g")
