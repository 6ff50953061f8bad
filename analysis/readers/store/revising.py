"""The picks and cycles of pick and revise."""

import json

import pandas as pd

from .visits import in_visits


def find_revisions(events: pd.DataFrame) -> pd.DataFrame:
    chosen = events["kind"].isin(["pick", "cycle"])
    rows = in_visits(events, chosen, "time", "kind", "origin", "detail").reset_index(drop=True)
    details = [json.loads(detail) for detail in rows.pop("detail").fillna("{}")]
    return rows.astype({"kind": "str", "origin": "str"}).assign(
        suggested_pick=pd.Series([each.get("suggested") is True for each in details], dtype=bool),
        suggested_option=pd.Series([each.get("rank") == 1 for each in details], dtype=bool),
    )
