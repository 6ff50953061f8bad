"""The findings of an emulation as a reader sees them, in the terminal and on the page alike."""

import math
from typing import Any

from ..analysis.emulation.bootstrap import RESAMPLES
from ..analysis.emulation.findings import Findings
from ..analysis.emulation.measures import MEASURES
from .units import EMPTY, Unit, counted

MODES = {
    "words": "Doubtful words",
    "sentences": "Doubtful sentences",
    "learning": "Doubtful sentences, learning from them",
}
FRACTION, POINTS = Unit(digits=3), Unit(digits=1)

Rows = list[list[str]]


def introduction(findings: Findings) -> str:
    settings = findings.settings
    sizes = ", ".join(counted(settings[f"{noun}s"], noun) for noun in ("segment", "word"))
    return (
        f"Emulated typists, {settings['source']} to {settings['target']}: {sizes}. "
        f"In brackets are 95% intervals from {RESAMPLES:,} resamples of the segments."
    )


def readable_tables(findings: Findings) -> dict[str, Rows]:
    """By title, each with a row of headings."""
    tables = {"Measures": _measures(findings), "Displays": _displays(findings)}
    for between, rows in findings.comparisons.groupby(["between", "first", "second"], sort=False):
        if between[0] == "systems":
            tables[f"[{between[2]}] minus [{between[1]}]"] = [
                ["", "Difference", "p"],
                *([_label(row), *_difference(row)] for row in rows.itertuples()),
            ]
    if len(findings.learning_curve):
        tables["Learning curve"] = _learning_curve(findings)
    if len(findings.active):
        tables["Active interaction"] = _active(findings)
    return tables


def with_interval(value: float, row: Any, digits: int = 3, sign: str = "") -> str:
    if math.isnan(value):
        return EMPTY
    value_text, low, high = (f"{each:{sign}.{digits}f}" for each in (value, row.low, row.high))
    return value_text if math.isnan(row.low) else f"{value_text} [{low}, {high}]"


def _measures(findings: Findings) -> Rows:
    summary = findings.summary
    rows = [["", *summary["system"].unique(), ""]]
    for name, measure in MEASURES.items():
        found: Any = summary[summary["measure"] == name].itertuples()
        cells = [with_interval(row.value, row, measure.digits) for row in found]
        display = f" ({findings.settings['displays'][0]})" * (name == "ksr")
        rows.append([measure.label, *cells, measure.meaning + display])
    return rows


def _displays(findings: Findings) -> Rows:
    between: Any = findings.comparisons[findings.comparisons["between"] == "displays"].itertuples()
    differences = {(row.within, row.second): _difference(row) for row in between}
    rows = [["", "", "KSR", "Latency: median", "p95", "Minus the first display", "p"]]
    displays: Any = findings.displays.itertuples()
    for row in displays:
        latency = [f"{ms:,.1f} ms" for ms in (row.latency_median_ms, row.latency_p95_ms)]
        difference = differences.get((row.system, row.display), ["", ""])
        rows.append([row.system, row.display, with_interval(row.ksr, row), *latency, *difference])
    return rows if differences else [row[:-2] for row in rows]


def _learning_curve(findings: Findings) -> Rows:
    curve: Any = findings.learning_curve.query("measure == 'ksr'").itertuples()
    return [["", "Segments", "KSR", "With learning", "Difference"]] + [
        [
            row.engine,
            f"{row.first_segment} to {row.last_segment}",
            FRACTION.write(row.fixed),
            FRACTION.write(row.learning),
            with_interval(row.difference, row, sign="+"),
        ]
        for row in curve
    ]


def _active(findings: Findings) -> Rows:
    active: Any = findings.active.itertuples()
    return [["", "Corrected", "Threshold", "WSR", "KSMR", "TER", "BLEU", "chrF"]] + [
        [
            row.engine,
            MODES[row.mode],
            f"{row.threshold:g}",
            *map(FRACTION.write, (row.wsr, row.ksmr, row.ter)),
            *map(POINTS.write, (row.bleu, row.chrf)),
        ]
        for row in active
    ]


def _label(row: Any) -> str:
    return MEASURES[row.measure].label + (f" ({row.within})" if row.within else "")


def _difference(row: Any) -> list[str]:
    digits = MEASURES[row.measure].digits
    return [with_interval(row.difference, row, digits, sign="+"), FRACTION.write(row.p)]
