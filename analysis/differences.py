"""How each participant's figures change from one condition to the others."""

from collections.abc import Sequence

import pandas as pd

from .summaries import summarize


def differences(segments: pd.DataFrame, measures: Sequence[str], baseline: str) -> pd.DataFrame:
    """Each one's pooled figure in a `condition` less that in the baseline, as observed.

    This is what Torregrosa et al. (2017) draw in their figure 2. It does not allow for the texts.
    """
    summary = summarize(segments, ["participant", "condition"], measures)
    own = summary.pivot(index=["participant", "condition"], columns="measure", values="pooled")
    own = own.reindex(columns=list(measures)).rename_axis(columns=None).reset_index("condition")
    at_baseline = own["condition"] == baseline
    others = own[~at_baseline]
    before = own[at_baseline].reindex(others.index)
    changes = {name: others[name].to_numpy() - before[name].to_numpy() for name in measures}
    return others.assign(baseline=baseline, **changes).dropna().reset_index()
