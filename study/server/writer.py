"""The server's one way of writing: many requests share a commit, and none is answered before it."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from ..store.database import Database, transaction

Change = Callable[[Database], Any]

WARN_EVERY_S = 30

log = logging.getLogger("tprlab")


class NotStoredError(Exception):
    """The store took nothing, most likely because the disk is full."""


class Writer:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._waiting: list[tuple[Change, asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None
        self._warned: float | None = None

    async def write[Result](self, change: Callable[[Database], Result]) -> Result:
        """Make the change, and return once it is on the disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((change, done))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_waiting())
        return await done

    async def between_commits[Result](self, chore: Callable[[Database], Result]) -> Result:
        """Run what SQLite does not allow inside a transaction."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, chore, self._db)

    def close(self) -> None:
        self._thread.shutdown()

    async def _commit_waiting(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            changes = [change for change, _ in group]
            outcomes = await self.between_commits(lambda _, all=changes: self._commit(all))
            for (_, done), outcome in zip(group, outcomes, strict=True):
                if done.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    done.set_exception(outcome)
                else:
                    done.set_result(outcome)

    def _commit(self, changes: list[Change]) -> list[Any]:
        try:
            with transaction(self._db):
                outcomes = [self._attempt(change) for change in changes]
        except sqlite3.Error as error:
            self._warn(error)
            return [NotStoredError() for _ in changes]
        if self._warned is not None:
            log.warning("The study is being stored again.")
            self._warned = None
        return outcomes

    def _attempt(self, change: Change) -> Any:
        """One request's refusal must not undo the others."""
        self._db.execute("SAVEPOINT change")
        try:
            outcome = change(self._db)
        except sqlite3.OperationalError:
            raise
        except Exception as error:
            self._db.execute("ROLLBACK TO change")
            outcome = error
        self._db.execute("RELEASE change")
        return outcome

    def _warn(self, error: sqlite3.Error) -> None:
        if self._warned is None or time.monotonic() > self._warned + WARN_EVERY_S:
            self._warned = time.monotonic()
            log.error(
                "NOTHING IS BEING STORED: %s. Free some space on the study's disk. Participants' "
                "browsers keep their work meanwhile, and will send it again.",
                error,
            )
