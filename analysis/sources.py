"""Which stores the paths that a user gives stand for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ..study.store import database
from ..study.store.columns import analysing, has_events
from ..study.store.database import REHEARSAL_FILE, STUDY_FILE
from ..texts.errors import InputError
from .emulation.cache import cache_file

Kind = Literal["real", "simulated"]
Stamp = tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class Store:
    path: Path
    simulated: bool
    has_data: bool
    stamp: Stamp
    """Changes when something is recorded or erased, or the emulated KSR advances."""
    secret: str = field(repr=False)
    """The same in a store and its backups."""

    @property
    def study(self) -> str:
        in_folder = self.path.name in (STUDY_FILE, REHEARSAL_FILE)
        return self.path.parent.name if in_folder else self.path.stem


def find_stores(*paths: str | Path) -> dict[Kind, list[Store]]:
    """Every store under the paths, by kind. It reads no events, so it can be called often."""
    stores = _distinct(_inspect(file) for study in _studies(paths) for file in study)
    return {
        "real": [store for store in stores if not store.simulated],
        "simulated": [store for store in stores if store.simulated],
    }


def choose_stores(*paths: str | Path) -> tuple[dict[str, Store], list[str]]:
    """The stores to analyse together by the study's name, and what to tell the user of them."""
    chosen, notes = [], []
    for files in _studies(paths):
        stores = [_inspect(file) for file in files]
        store = next((each for each in stores if each.has_data), stores[0])
        chosen.append(store)
        if store.simulated:
            reason = "" if store.path in map(_resolved, paths) else " has no real data yet, so this"
            notes.append(f'"{store.study}"{reason} is a rehearsal: its participants are simulated.')
    if not chosen:
        raise InputError(
            f"Nothing has been recorded in {', '.join(map(str, paths)) or 'no path'}. "
            "Run the study with `tprlab serve`, or try it out with `tprlab rehearse`."
        )
    chosen = _one_kind(_distinct(chosen))
    _refuse_copies(chosen)
    return _named(chosen), list(dict.fromkeys(notes)) if chosen[0].simulated else []


def _resolved(path: str | Path) -> Path:
    return Path(path).expanduser().resolve()


def _studies(paths: Iterable[str | Path]) -> Iterator[list[Path]]:
    """Each study's stores, the real one first."""
    for given in paths:
        path = _resolved(given)
        if not path.exists():
            raise InputError(f"{given} does not exist. Give a study's folder or its .sqlite file.")
        if path.is_file():
            yield [path]
        elif own := [
            path / name for name in (STUDY_FILE, REHEARSAL_FILE) if (path / name).exists()
        ]:
            yield own
        else:
            yield from _studies(sorted(_may_hold_stores(path)))


def _may_hold_stores(folder: Path) -> Iterator[Path]:
    for child in folder.iterdir():
        leads_back = child.is_symlink() and folder.is_relative_to(child.resolve())
        wanted = child.suffix == ".sqlite" or (child.is_dir() and not leads_back)
        if wanted and not child.name.startswith("."):
            yield child


def _inspect(path: Path) -> Store:
    # Stamped first: what is recorded while the store is being read then counts as a change.
    stamp = tuple(map(_stamp, (path, Path(f"{path}-wal"), cache_file(path.parent))))
    with analysing(path) as db:
        return Store(path, database.is_simulated(db), has_events(db), stamp, database.secret(db))


def _stamp(file: Path) -> tuple[int, int]:
    try:
        status = file.stat()
    except OSError:
        return 0, 0
    return (status.st_mtime_ns, status.st_size) if status.st_size else (0, 0)


def _distinct(stores: Iterable[Store]) -> list[Store]:
    return list({store.path: store for store in stores}.values())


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
        if first.setdefault(store.secret, store) is not store:
            raise InputError(
                f"{first[store.secret].path} and {store.path} are copies of one study, whose "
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
