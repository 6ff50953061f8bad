"""Reading a study's imported files, each by its own reader. A broken one stops only itself."""

import gc
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ...study.protocol.conditions import Condition
from ...texts.errors import InputError, located
from ...texts.files import read_bytes
from ...texts.progress import Progress
from ..emulation.task import Emulation
from ..model import Log
from ..replay import texts_or_none
from ..settings import Settings
from ..sources import Store
from .kinds import LogFile
from .naming import LABELS, SideTables
from .session import Session, join_sessions, keep_sessions
lazy from . import casmacat, inputlog, pet, segment_table, translog
lazy from .store.lines import read_sessions
lazy from .tprdb import read_keystrokes, read_segments

_UNKNOWN = (
    "this is no log or table that tprlab reads: Translog-II, PET, Inputlog, CASMACAT, a TPR-DB "
    ".kd or .sg table (with tabs between its cells), a .csv or .xlsx table, or a store."
)


@dataclass
class Import:
    """One reading of a study. It adds to the three collections, which all studies share."""

    store: Store
    name: str
    prefix: str
    """What stands before each participant's name."""
    settings: Settings
    taken: set[str]
    """The names of the sessions so far, in all studies."""
    notes: list[str]
    failures: list[InputError]
    _own: set[str] = field(default_factory=set)

    def logs(self, only: Collection[str] | None, progress: Progress) -> Iterator[Log]:
        side = SideTables(self.store.tables)
        for log in self._read(progress):
            log = self._named(log, side)
            if only is not None:
                log = keep_sessions(log, log.sessions["participant"].isin(only).to_numpy())
            yield _with_emulations(log)
        self.notes += side.remarks()

    def _read(self, progress: Progress) -> Iterator[Log]:
        yield from join_sessions(self._sessions(progress))
        for file in self.store.files:
            if file.format == "sessions":
                try:
                    logs = list(read_sessions(file.path))
                except InputError as error:
                    self.failures.append(error)
                    continue
                for log in logs:
                    yield keep_sessions(log, np.array(self._new(file, log.sessions["session"])))

    def _sessions(self, progress: Progress) -> Iterator[Session]:
        files = [file for file in self.store.files if file.format != "sessions"]
        for done, file in enumerate(files, start=1):
            try:
                with _without_collecting():
                    sessions = list(_read_file(file, self.settings))
            except InputError as error:
                self.failures.append(error)
                sessions = []
            for session in sessions:
                if session.about.get("session", file.path.stem) == file.path.stem:
                    session.about["session"] = file.name
                session.about.setdefault("simulated", file.simulated)
            new = self._new(file, (session.about["session"] for session in sessions))
            yield from (session for session, is_new in zip(sessions, new, strict=True) if is_new)
            progress(f"Reading {self.name}", done, len(files))

    def _new(self, file: LogFile, sessions: Iterable[str]) -> list[bool]:
        names = list(sessions)
        new = [name not in self._own for name in names]
        self._own.update(names)
        if not all(new):
            self.notes.append(
                f"{new.count(False)} of the sessions in {file.path.name}, such as "
                f'"{names[new.index(False)]}", are in another file too, and count once.'
            )
        return new

    def _named(self, log: Log, side: SideTables) -> Log:
        sessions, segments = log.sessions.copy(), log.segments.copy()
        told = [side.about(*names) for names in sessions[["session", "participant"]].to_numpy()]
        rows = segments["session_row"].to_numpy()
        for column in {name for each in told for name in each} & {*LABELS, "task"}:
            cells = pd.Series([each.get(column) for each in told], dtype="str")
            cells = cells.astype(float) if column == "task" else cells
            sessions[column] = cells.fillna(sessions[column])
            if column in segments:
                segments[column] = cells.take(rows).reset_index(drop=True).fillna(segments[column])
        extras = [{k: v for k, v in each.items() if k not in (*LABELS, "task")} for each in told]
        if any(extras):
            pairs = zip(segments["columns"], rows, strict=True)
            segments["columns"] = pd.Series([own | extras[row] for own, row in pairs], dtype=object)

        names, people = sessions["session"], sessions["participant"]
        if "item_key" in segments:
            documents = sessions["document"].mask(sessions["document"] == "", names)
            texts = documents.take(rows).reset_index(drop=True)
            segments["item"] = self.prefix + texts + "/" + segments.pop("item_key")
        sessions["participant"] = self.prefix + people.mask(people == "", names)
        sessions["session"] = names.mask(names.isin(self.taken), self.prefix + names)
        sessions["study"] = sessions["study"].mask(sessions["study"] == "", self.name)
        self.taken.update(sessions["session"])
        return replace(log, sessions=sessions, segments=segments)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A file's many elements would set off collection after collection, and none is garbage yet."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _read_file(file: LogFile, settings: Settings) -> Iterable[Session]:
    match file.format:
        case "translog":
            return translog.read(file.path)
        case "casmacat":
            return casmacat.read(file.path)
        case "pet":
            return pet.read(file.path)
        case "inputlog":
            return inputlog.read(file.path)
        case "table":
            return segment_table.read(file.path)
        case "kd":
            return read_keystrokes(file.path)
        case "sg":
            return read_segments(file.path, settings)
        case _:
            problem = _UNKNOWN if read_bytes(file.path) else "the file is empty."
            raise located(file.path, None, problem)


def _with_emulations(log: Log) -> Log:
    """The ideal typist needs no engine where there were no suggestions."""
    if log.keys is None and "trims" not in log.sessions:
        return log
    conditions = {False: Condition(preset="scratch"), True: Condition(preset="pe")}
    texts = (texts_or_none(log.segments[name]) for name in ("source", "final_text", "mt"))
    rows = zip(*texts, log.of_session("suggests").tolist(), strict=True)
    emulations = {
        row: Emulation(source, final, conditions[mt is not None], mt)
        for row, (source, final, mt, suggests) in enumerate(rows)
        if source is not None and final is not None and not suggests
    }
    return replace(log, emulations=emulations)
