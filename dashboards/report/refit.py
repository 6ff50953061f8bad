"""An R script that refits the models, and the rows that it needs."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from ...analysis.statistics.comparison import Comparison
from ...analysis.statistics.crossing import Pair
from ...analysis.statistics.estimators import ByModel

SCRIPT = "refit.R"


def refit_files(comparisons: Iterable[Comparison]) -> dict[str, str | pd.DataFrame]:
    """By name. Nothing, if no model was fitted."""
    files: dict[str, str | pd.DataFrame] = {}
    calls = []
    for number, (title, fitted, pairs) in enumerate(_models(comparisons), start=1):
        factors = {
            str(name): column.cat for name, column in fitted.table.select_dtypes("category").items()
        }
        files[f"model-{number}.csv"] = fitted.table.assign(
            **{n: f.codes.astype(int) + 1 for n, f in factors.items()}
        )
        levels = [
            f"    {name} = "
            + (
                f"1:{len(f.categories)}"
                if name == "item"
                else f"c({', '.join(map(_text, f.categories))})"
            )
            for name, f in factors.items()
        ]
        lines = [
            f"model_{number} <- refit(",
            f'  {_text(title)}, "model-{number}.csv",',
            f"  {fitted.design.formula},",
            "  factors = list(",
            ",\n".join(levels),
            "  ),",
            f"  baselines = list({', '.join(f'c({a + 1}, {b + 1})' for a, b in pairs)})",
            ")",
        ]
        calls.append("\n".join(lines) + "\n")
    head = Path(__file__).with_name(SCRIPT).read_text(encoding="utf-8")
    return {SCRIPT: "\n".join([head, *calls])} | files if calls else {}


def _models(comparisons: Iterable[Comparison]) -> Iterator[tuple[str, ByModel, list[Pair]]]:
    for each in comparisons:
        title = f"{each.head['study']}{' (simulated)' * bool(each.head['simulated'])}: {each.label}"
        if each.model and each.by_model:
            tested = zip(each.crossing.pairs, each.estimates["p"].notna(), strict=True)
            yield title, each.by_model, [pair for pair, has_p in tested if has_p]
        for name, (rows, fitted) in each.moderated.items():
            if fitted and not all(row["reason"] for row in rows):
                yield f"{title}, with {name} as the moderator", fitted, []


def _text(text: str) -> str:
    """As a string that R reads alike in every locale, and that nothing can break out of."""
    safe = (c if " " <= c <= "~" and c not in '"\\' else f"\\U{{{ord(c) or 32:x}}}" for c in text)
    return f'"{"".join(safe)}"'
