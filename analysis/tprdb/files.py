"""The TPR-DB tables as files: a set for each session, and one table of all sessions."""

from collections.abc import Iterable

import pandas as pd

from ..folders import Folder
from ..model import Log
from .alignment import Aligner
from .cells import as_text, write_table
from .tables import tprdb_tables

_ABOUT = {
    "Study": "study",
    "Session": "session",
    "SL": "source_language",
    "TL": "target_language",
    "Task": "condition",
    "Text": "document",
    "Part": "participant",
    "Condition": "condition",
    "Group": "group",
    "Simulated": "simulated",
}
_FROM_ZERO = ("kd", "pu", "au", "fd")


def write_tprdb(logs: Iterable[Log], folder: Folder, aligner: Aligner | None = None) -> None:
    sessions = []
    for log in (each for each in logs if len(each.visits)):
        aligned = aligner.align(log) if aligner and log.alignments is None else None
        tables = tprdb_tables(log, aligned)
        about = pd.DataFrame({name: log.sessions[column] for name, column in _ABOUT.items()})
        rows = tables["ss"].index
        about.loc[rows, "Session"] = [folder.stem(name) for name in about["Session"][rows]]
        sessions.append(about.loc[rows].join(tables.pop("ss").drop(columns="session_row")))
        for ending, table in tables.items():
            _write_each(table, about, ending, folder)
    if sum(map(len, sessions)):
        table = pd.concat(sessions, ignore_index=True)
        write_table(table.columns, as_text(table), folder.file(f"{folder.stem('sessions')}.ss"))


def _write_each(table: pd.DataFrame, about: pd.DataFrame, ending: str, folder: Folder) -> None:
    rows = table["session_row"]
    own = table.drop(columns=["session_row", "Id"], errors="ignore")
    numbers = rows.groupby(rows).cumcount() + (ending not in _FROM_ZERO)
    lines = (
        numbers.astype(str).astype(object)
        + "\t"
        + as_text(about).to_numpy()[rows]
        + "\t"
        + as_text(own)
    )
    columns = pd.Index(["Id", *about.columns, *own.columns])
    for row, each in lines.groupby(rows):
        write_table(columns, each, folder.file(f"{about['Session'][row]}.{ending}"))
