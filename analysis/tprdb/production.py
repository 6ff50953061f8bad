"""How tokens and alignment units were produced (.st, .tt, .ag)."""

import numpy as np
import pandas as pd

from ..model import run_starts
from .cells import edit_strings, id_lists, joined


def production(pieces: pd.DataFrame, owners: np.ndarray, sizes: pd.Series) -> pd.DataFrame:
    """By owner, the keystrokes that went into it. `sizes` counts each one's characters.

    A micro unit is a run of keystrokes on one owner.
    """
    units = np.cumsum(run_starts(owners) | run_starts(pieces["session_row"]))
    pieces = pieces.assign(owner=owners, Ins=pieces["size"] * pieces["puts"])
    grouped = pieces.groupby(units)
    micro = grouped[["owner", "Time", "Pause"]].first()
    micro = micro.assign(
        Dur=grouped["Time"].last() - micro["Time"], Edit=edit_strings(pieces, units)
    )
    number = micro.groupby("owner").cumcount() + 1

    def total(rows: pd.DataFrame, name: str) -> pd.Series:
        return rows.groupby("owner")[name].sum().reindex(sizes.index, fill_value=0)

    table = pd.DataFrame({"Munit": total(micro.assign(one=1), "one")})
    for place in (1, 2):
        unit = micro[number == place].set_index("owner")
        table[f"Edit{place}"] = unit["Edit"]
        for name in ("Time", "Dur", "Pause"):
            table[f"{name}{place}"] = unit[name].reindex(sizes.index, fill_value=0)
    strokes = total(pieces, "size")
    return table.assign(
        Ins=total(pieces, "Ins"),
        Del=strokes - total(pieces, "Ins"),
        Dur=total(micro, "Dur"),
        InEff=strokes / (sizes + 1),
        Edit=joined(micro["Edit"], micro["owner"], ""),
    )


def token_tables(
    source: pd.DataFrame, target: pd.DataFrame, pieces: pd.DataFrame, aligned: bool
) -> dict[str, pd.DataFrame]:
    """The tokens have `session_row, segment, Id, text, group`, and their gaze."""
    units = pd.DataFrame(index=pd.RangeIndex(source["group"].to_numpy().max(initial=-1) + 1))
    for letter, every in (("S", source), ("T", target)):
        tokens = every[every["group"] >= 0]
        grouped = tokens.groupby("group")
        units[f"{letter}Group"] = joined(tokens["text"], tokens["group"])
        units[f"{letter}Tid"] = id_lists(tokens["Id"], tokens["group"])
        units[f"{letter}AGnbr"] = grouped.size()
        units[[f"Fix{letter}", f"Trt{letter}"]] = grouped[["Fix", "Trt"]].sum(min_count=1)
    links = list(units.columns.difference(["FixS", "TrtS", "FixT", "TrtT"], sort=False))
    groups = np.append(target["group"], -1)[pieces["token"]]
    units = units.join(production(pieces, groups, units["TGroup"].str.len()))

    def described(tokens: pd.DataFrame, letter: str, columns: pd.DataFrame) -> pd.DataFrame:
        names = {"segment": f"{letter}Tseg", "text": f"{letter}Token"}
        names |= {name: name + letter for name in ("Fix", "Trt")}
        own = tokens[["session_row", "Id", *names]].rename(columns=names)
        return own.join(
            columns.drop(columns=own.columns, errors="ignore")
            .reindex(tokens["group"])
            .set_axis(own.index)
        )

    typed = production(pieces, pieces["token"].to_numpy(), target["text"].str.len())
    tables = {
        "st": described(source, "S", units),
        "tt": described(target, "T", units[[*links, "FixS", "TrtS"]]).join(typed),
    }
    if aligned:
        tables["tt"]["TGroup"] = tables["tt"]["TGroup"].fillna(target["text"])
        places = source[source["group"] >= 0].groupby("group")[["session_row", "segment"]].first()
        tables["ag"] = places.rename(columns={"segment": "STseg"}).join(units)
    return tables
