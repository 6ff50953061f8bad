"""Which stores and logs the paths that a user gives stand for."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..study.store import database
from ..study.store.columns import analysing, has_events
from ..study.store.database import REHEARSAL_FILE, STUDY_FILE
from ..texts.errors import InputError
from .readers import folders
from .readers.kinds import TPRDB_COMPANIONS, LogFile, recognise
from .readers.naming import tables_among
lazy from .readers.store import lines

Kind = Literal["real", "simulated"]
Stamp = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Store:
    """One study's data: what tprlab recorded, or a set of imported logs."""

    path: Path
    """The store's file. Of imported logs, their folder or the only file."""
    simulated: bool
    has_data: bool
    stamp: Stamp
    """Changes when something is recorded or erased, or the emulated KSR advances."""
    secret: str = field(repr=False)
    """The same in a store and its backups."""
    files: tuple[LogFile, ...] = field(default=(), repr=False)
    """The imported logs."""
    tables: tuple[Path, ...] = field(default=(), repr=False)
    """The tables beside them, which may say who did what."""
    notes: tuple[str, ...] = ()

    @property
    def imported(self) -> bool:
        return bool(self.files)

    @property
    def is_database(self) -> bool:
        return not self.imported and recognise(self.path).format != "store_lines"

    @property
    def study(self) -> str:
        if self.path.name in (STUDY_FILE, REHEARSAL_FILE):
            return self.path.parent.name
        return self.path.name if self.imported and self.path.is_dir() else self.path.stem


Source = str | Path | Store


def find_stores(*paths: Source) -> dict[Kind, list[Store]]:
    """Every store under the paths, by kind. It reads no events, so it can be called often."""
    stores = _distinct(store for study in _studies(paths) for store in study)
    return {
        "real": [store for store in stores if not store.simulated],
        "simulated": [store for store in stores if store.simulated],
    }


def choose_stores(*paths: Source) -> tuple[dict[str, Store], list[str]]:
    """The stores to analyse together by the study's name, and what to tell the user of them."""
    given = [path.path if isinstance(path, Store) else path for path in paths]
    chosen, notes = [], []
    for stores in _studies(paths):
        store = next((each for each in stores if each.has_data), stores[0])
        chosen.append(store)
        if store.simulated:
            asked_for = not store.is_database or store.path in map(_resolved, given)
            reason = "" if asked_for else " has no real data yet, so this"
            notes.append(f'"{store.study}"{reason} is a rehearsal: its participants are simulated.')
    if not chosen:
        raise InputError(
            f"Nothing has been recorded in {', '.join(map(str, given)) or 'no path'}, and there is "
            "no log to import. Run the study with `tprlab serve`, or try it with `tprlab rehearse`."
        )
    chosen = _one_kind(_distinct(chosen))
    _refuse_copies(chosen)
    notes = list(dict.fromkeys(notes)) if chosen[0].simulated else []
    return _named(chosen), [*notes, *(note for store in chosen for note in store.notes)]


def _resolved(path: str | Path) -> Path:
    return Path(path).expanduser().resolve()


def _studies(paths: Iterable[Source]) -> Iterator[list[Store]]:
    """Each study's stores, the real one first. Files that are given one by one are one study."""
    loose = []
    for given in paths:
        if isinstance(given, Store):
            yield [given]
            continue
        path = _resolved(given)
        if not path.exists():
            raise InputError(f"{given} does not exist. Give a study's folder, logs or a table.")
        if path.is_dir():
            yield from _in_folder(path)
        else:
            loose.append(folders.given_file(path))
    if any(file.format == "kd" for file in loose):
        loose = [file for file in loose if file.path.suffix not in TPRDB_COMPANIONS]
    yield from _of_files(loose, None)


def _in_folder(folder: Path) -> Iterator[list[Store]]:
    if folders.is_study(folder):
        own = [folder / name for name in (STUDY_FILE, REHEARSAL_FILE)]
        if stores := [_inspect(file) for file in own if file.exists()]:
            yield stores
        return
    try:
        found = list(folders.walk(folder))
        if all(isinstance(each, LogFile) and each.format == "unknown" for each in found):
            found += folders.tables_in(folder)
    except OSError as error:
        raise InputError(f"{error.filename} cannot be opened ({error.strerror}).") from None
    for each in found:
        if isinstance(each, Path):
            yield from _in_folder(each)
    yield from _of_files([each for each in found if isinstance(each, LogFile)], folder)


def _of_files(files: list[LogFile], folder: Path | None) -> Iterator[list[Store]]:
    stores = [file for file in files if file.format in ("store", "store_lines")]
    yield from ([_inspect(file.path)] for file in stores)
    for simulated in (False, True):
        logs = [file for file in files if file.simulated == simulated and file not in stores]
        if logs:
            yield [_gather(logs, folder)]


def _gather(logs: list[LogFile], folder: Path | None) -> Store:
    parents = dict.fromkeys(file.path.parent for file in logs)
    top = folder or Path(os.path.commonpath(list(parents)))
    places = dict.fromkeys(
        place for each in parents for place in (each, *each.parents) if place.is_relative_to(top)
    )
    beside = [path for place in places for path in folders.children(place) if path.is_file()]
    with_logs = {file.path.parent for file in logs if file.format not in ("table", "unknown")}
    tables = tables_among(beside) if with_logs else []
    # A shell's `logs/*` also lists the tables that stand beside the logs and describe them.
    described = [file for file in logs if file.format == "table" and file.path.parent in with_logs]
    files, notes = folders.name_sessions([file for file in logs if file not in described], top)
    watched = [*(file.path for file in logs), *tables]
    watched += [path for path in beside if path.suffix in (".sg", *TPRDB_COMPANIONS)]
    return Store(
        path=files[0].path if folder is None and len(files) == 1 else top,
        simulated=files[0].simulated,
        has_data=any(file.format != "unknown" for file in files),
        stamp=tuple(map(_stamp, watched)),
        secret=f"{top} {files[0].simulated}",
        files=tuple(files),
        tables=tuple(tables),
        notes=tuple(notes),
    )


def _inspect(path: Path) -> Store:
    # Stamped first: what is recorded while the store is being read then counts as a change.
    stamp = tuple(map(_stamp, (path, Path(f"{path}-wal"))))
    if recognise(path).format == "store_lines":
        first = lines.header(path)
        return Store(path, bool(first["simulated"]), True, stamp, first["identity"])
    with analysing(path) as db:
        return Store(path, database.is_simulated(db), has_events(db), stamp, database.secret(db))


def _stamp(file: Path) -> tuple[int, int]:
    try:
        status = file.stat()
    except OSError:
        return 0, 0
    return (status.st_mtime_ns, status.st_size) if status.st_size else (0, 0)


def _distinct(stores: Iterable[Store]) -> list[Store]:
    return list({(store.path, store.files): store for store in stores}.values())


def _one_kind(stores: list[Store]) -> list[Store]:
    with_data = {store.simulated: store for store in stores if store.has_data}
    if len(with_data) > 1:
        raise InputError(
            f"{with_data[False].path} holds real participants and {with_data[True].path} "
            "simulated ones. The two are never pooled: analyse each kind on its own."
        )
    simulated = next(iter(with_data), stores[0].simulated)
    return [store for store in stores if store.simulated == simulated]


def _refuse_copies(stores: list[Store]) -> None:
    first: dict[str, Store] = {}
    for store in stores:
        for mark in [str(file.path) for file in store.files] or [store.secret]:
            if first.setdefault(mark, store) is not store:
                raise InputError(
                    f"{first[mark].path} and {store.path} are copies of one study, whose "
                    "participants would count twice. Give only one of them."
                )


def _named(stores: list[Store]) -> dict[str, Store]:
    named: dict[str, Store] = {}
    for store in stores:
        name, number = store.study, 1
        while name in named:
            number += 1
            name = f"{store.study}-{number}"
        named[name] = store
    return named
