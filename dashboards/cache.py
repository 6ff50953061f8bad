"""A large study's tables on the disk, so that it opens at once the next time.

The file is in the study's cache folder, which a withdrawal deletes. It holds Arrow tables and
JSON, and no pickle: a study's folder may come from someone else.
"""

import hashlib
import io
import json
import os
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import pandas as pd

from ..analysis import Settings
from ..study.store import database
from ..texts.errors import InputError
from .datasets import Dataset
from .roster import read_roster
from .snapshots import Tables

LEAST_BYTES = 10_000_000
"""A smaller store is analysed too quickly to be worth a second copy of participants' texts."""
_INDEX = "index.json"


def cache_file(dataset: Dataset) -> Path:
    path = dataset.store.path
    return path.parent / database.CACHE_FOLDER / f"dashboard-{path.stem}.zip"


def restore(dataset: Dataset, settings: Settings) -> Tables | None:
    """A file that cannot be read counts as none."""
    with suppress(Exception), zipfile.ZipFile(cache_file(dataset)) as archive:
        index = json.loads(archive.read(_INDEX))
        if index["signature"] == _signature(dataset, settings):
            names = (name for name in archive.namelist() if name != _INDEX)
            # A copy has like columns in one block, which is far quicker to filter.
            tables = {n: pd.read_feather(io.BytesIO(archive.read(n))).copy() for n in names}
            return Tables(tables, dataset.basis, dict(index["stamps"]))
    return None


def save(dataset: Dataset, settings: Settings, tables: Tables) -> None:
    file = cache_file(dataset)
    with suppress(OSError):
        if dataset.roster is None or dataset.store.path.stat().st_size < LEAST_BYTES:
            return
        file.parent.mkdir(exist_ok=True)
        handle, name = tempfile.mkstemp(prefix=".", dir=file.parent)
        try:
            with os.fdopen(handle, "wb") as partial, zipfile.ZipFile(partial, "w") as archive:
                index = {"signature": _signature(dataset, settings), "stamps": tables.stamps}
                archive.writestr(_INDEX, json.dumps(index))
                for key, table in tables.by_name.items():
                    content = io.BytesIO()
                    table.reset_index(drop=True).to_feather(content)
                    archive.writestr(key, content.getvalue())
            Path(name).replace(file)
        finally:
            Path(name).unlink(missing_ok=True)
        # A withdrawal deletes the folder after its commit. Any that this check misses is yet to.
        if not _still_holds(dataset):
            file.unlink()


def _still_holds(dataset: Dataset) -> bool:
    with suppress(InputError):
        roster = read_roster(dataset.store.path)
        return replace(dataset, roster=roster).basis == dataset.basis
    return False


def _signature(dataset: Dataset, settings: Settings) -> list[object]:
    return [_program(), dataset.store.study, dataset.basis, settings.as_written()]


@cache
def _program() -> str:
    """A digest of the code that makes the tables, which can change without a new version."""
    digest, root = hashlib.sha256(), Path(__file__).parents[1]
    for layer in ("analysis", "study", "texts"):
        for path in sorted((root / layer).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()
