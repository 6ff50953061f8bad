"""Whether a model fits, from `Comparison.residuals`."""

from statistics import NormalDist

import pandas as pd

from .clouds import SEGMENT, Axis, against
from .style import EDGE, Figure, Look

_RESIDUAL = Axis("residual", "Residual (log scale)")


def residuals(rows: pd.DataFrame, look: Look) -> Figure:
    return against(rows, Axis("fitted", "Fitted (log scale)"), _RESIDUAL, SEGMENT, look, zeros="y")


def with_quantiles(rows: pd.DataFrame) -> pd.DataFrame:
    """`normal` is where each residual would lie if all were normal, with their mean and spread."""
    residual = rows["residual"]
    shares = (residual.rank(method="first") - 0.5) / len(rows)
    return rows.assign(normal=residual.mean() + residual.std() * shares.map(NormalDist().inv_cdf))


def normal_quantiles(rows: pd.DataFrame, look: Look) -> Figure:
    """The Q-Q plot of `with_quantiles`."""
    drawn = against(rows, Axis("normal", "Expected if normal"), _RESIDUAL, SEGMENT, look)
    low, high = float(rows["normal"].min()), float(rows["normal"].max())
    line = {"type": "line", "line": {"color": EDGE, "width": 1, "dash": "dot"}, "layer": "below"}
    drawn["layout"]["shapes"] = [line | {"x0": low, "y0": low, "x1": high, "y1": high}]
    return drawn
