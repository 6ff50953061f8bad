"""Sources, MT and post-edits, from a table or from a study."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...engines.correcting.training import Triple
from ...engines.limits import MAX_PREFIX
from ...texts.cells import is_yes, unguarded
from ...texts.errors import located
from ...texts.files import check_count
from ...texts.progress import Progress, silent
from ...texts.segments import clean_text
from ...texts.tables import TABLE_SUFFIXES, read_rows
from ...texts.words import count_words
from ..loading import load

MAX_WORDS = 1_500_000
FEWEST_FOLDS, MOST_FOLDS = 3, 20
_WANTED = ("post_edit", "postedit", "pe", "final_text", "reference", "target")


class Material(NamedTuple):
    triples: list[Triple]
    folds: list[int]
    """Each triple's, from 0, if the table has the column."""
    notes: list[str]
    """What the user should be told."""


def read_mt_table(path: Path) -> pd.DataFrame:
    """A table with `source` and `mt`, and all else that it has, as text and by line."""
    rows = read_rows(
        path, is_header=lambda names: {"source", "mt"} <= {*names}, wanted='"source" and "mt"'
    )
    if not rows:
        raise located(path, None, "the table has no rows.")
    for row in rows:
        if any(len(row.cells.get(name, "")) > MAX_PREFIX for name in ("source", "mt", *_WANTED)):
            problem = f"a segment may have {MAX_PREFIX:,} characters. Split it."
            raise located(path, row.line, problem)
    cells = [
        {name: clean_text(unguarded(cell)) for name, cell in row.cells.items()} for row in rows
    ]
    return pd.DataFrame(cells, index=pd.Index([row.line for row in rows]), dtype="str")


def wanted_column(columns: Sequence[str]) -> str | None:
    """The column with what the MT should have been."""
    return next((name for name in _WANTED if name in columns), None)


def read_triples(path: Path, progress: Progress = silent) -> Material:
    """Only those that are whole."""
    if path.suffix.lower() in (*TABLE_SUFFIXES, ".txt") and not path.is_dir():
        table, notes = read_mt_table(path), []
    else:
        results = load(path, emulate=False, progress=progress)
        table = results.segments[["source", "raw_mt", "mt", "final_text", "excluded"]]
        notes = ["These post-edits are simulated."] * results.simulated
    wanted = wanted_column([*table.columns])
    if wanted is None:
        raise located(path, None, 'the table needs a column "post_edit" to learn from.')
    texts = table[["source", "mt", wanted]].fillna("")
    # A corrector is given the engine's own output, and not that of an earlier corrector.
    if "raw_mt" in table:
        texts["mt"] = table["raw_mt"].mask(table["raw_mt"] == "").fillna(texts["mt"])
    usable = (texts != "").all(axis=1)
    if "excluded" in table:
        marks = zip(table.index, table["excluded"].astype("str"), strict=True)
        usable &= ~np.array([is_yes(path, line, "excluded", mark) for line, mark in marks], bool)
    if left_out := int((~usable).sum()):
        notes.append(f"Left out {left_out:,} segments that are excluded or lack one of the texts.")
    triples = [Triple(*row) for row in texts[usable].itertuples(index=False)]
    if not triples:
        raise located(path, None, "no segment has a source, MT and a post-edit to learn from.")
    check_count(path, sum(count_words(triple.mt) for triple in triples), MAX_WORDS, "words of MT")
    return Material(triples, _folds(path, table[usable]), notes)


def _folds(path: Path, table: pd.DataFrame) -> list[int]:
    if "fold" not in table:
        return []
    numbers, names = pd.factorize(table["fold"])
    if "" in names or not FEWEST_FOLDS <= len(names) <= MOST_FOLDS:
        problem = f'"fold" needs a value in every row, and {FEWEST_FOLDS} to {MOST_FOLDS} different'
        raise located(path, None, f"{problem} ones. Remove the column if one engine made the MT.")
    return numbers.tolist()
