"""Holm's correction. That of statsmodels collects the whole heap's garbage at every call."""

import numpy as np
import pandas as pd


def holm(p: pd.Series) -> pd.Series:
    """Corrected over those that exist."""
    rising = p.dropna().sort_values()
    return (rising * np.arange(len(rising), 0, -1)).cummax().clip(upper=1).reindex(p.index)
