"""An R script that refits the models, and the rows that it needs."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ...analysis import Results
from ...analysis.review.findings import ReviewFindings
from ...analysis.statistics.comparison import Comparison
from ...analysis.statistics.crossing import Pair
from ...analysis.statistics.estimators import ByModel

SCRIPT = "refit.R"
_NAMELESS = ("item", "text", "pair")
"""Groupings whose levels are only numbered."""


class _Refit(NamedTuple):
    function: str
    title: str
    table: pd.DataFrame
    formula: str
    tests: str
    """The function's last argument."""


def refit_files(results: Results) -> dict[str, str | pd.DataFrame]:
    """By name. Nothing, if no model was fitted."""
    mark = " (simulated)" * results.simulated
    refits = [*_of_times(results.comparisons, mark)]
    for study, found in results.reviews.items():
        refits += _of_reviews(found, study + mark)
    files: dict[str, str | pd.DataFrame] = {}
    calls = []
    for number, (function, title, table, formula, tests) in enumerate(refits, start=1):
        factors = {
            str(name): column.astype("category").cat
            for name, column in table.select_dtypes(exclude="number").items()
        }
        files[f"model-{number}.csv"] = table.assign(
            **{n: f.codes.astype(int) + 1 for n, f in factors.items()}
        )
        levels = [f"    {name} = {_levels(name, f.categories)}" for name, f in factors.items()]
        lines = [
            f"model_{number} <- {function}(",
            f'  {_text(title)}, "model-{number}.csv",',
            f"  {formula},",
            "  factors = list(",
            ",\n".join(levels),
            "  ),",
            f"  {tests}",
            ")",
        ]
        calls.append("\n".join(lines) + "\n")
    head = Path(__file__).with_name(SCRIPT).read_text(encoding="utf-8")
    return {SCRIPT: "\n".join([head, *calls])} | files if calls else {}


def _of_times(comparisons: Iterable[Comparison], mark: str) -> Iterator[_Refit]:
    def refit(title: str, fitted: ByModel, pairs: list[Pair]) -> _Refit:
        baselines = f"baselines = list({', '.join(f'c({a + 1}, {b + 1})' for a, b in pairs)})"
        return _Refit("refit", title, fitted.table, fitted.design.formula, baselines)

    for each in comparisons:
        title = f"{each.head['study']}{mark}: {each.label}"
        if each.model and each.by_model:
            tested = zip(each.crossing.pairs, each.estimates["p"].notna(), strict=True)
            yield refit(title, each.by_model, [pair for pair, has_p in tested if has_p])
        for name, (rows, fitted) in each.moderated.items():
            if fitted and not all(row["reason"] for row in rows):
                yield refit(f"{title}, with {name} as the moderator", fitted, [])


def _of_reviews(found: ReviewFindings, study: str) -> Iterator[_Refit]:
    rows = [row for row in (*found.effect_rows, *found.slope_rows) if "tested" in row]
    for model, (first, *others) in groupby(rows, key=lambda row: row["tested"].model):
        tests = []
        for row in (first, *others):
            name = "twice the time" if "slope" in row else f"{row['condition']} - {row['baseline']}"
            weights = row["tested"].weights
            numbers = ", ".join(str(float(weight)) for weight in weights.values())
            tests.append(f"    list({_text(name)}, {_texts(weights)}, c({numbers}))")
        yield _Refit(
            "refit_review",
            f"{study}: {found.label((first['review'], first['criterion']))}",
            model.table.filter(dict.fromkeys(re.findall(r"\w+", model.formula))),
            model.formula,
            "tests = list(\n" + ",\n".join(tests) + "\n  )",
        )


def _levels(name: str, levels: pd.Index) -> str:
    return f"1:{len(levels)}" if name in _NAMELESS else _texts(levels)


def _texts(texts: Iterable[str]) -> str:
    return f"c({', '.join(map(_text, texts))})"


def _text(text: str) -> str:
    """As a string that R reads alike in every locale, and that nothing can break out of."""
    safe = (c if " " <= c <= "~" and c not in '"\\' else f"\\U{{{ord(c) or 32:x}}}" for c in text)
    return f'"{"".join(safe)}"'
