"""A study while it runs: its store, its designs and its engines."""

import asyncio
import sqlite3
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from starlette.exceptions import HTTPException

from ...engines import EngineError
from ..design import Design
from ..enrolment import named, open_token
from ..learning import Lesson, Lessons
from ..store import database, designs, log, participants
from ..store.database import Database
from ..store.participants import Participant
from ..withdrawal import wipe_traces
from ..workers.jobs import Forget
from ..workers.pool import Pool
from .limits import Limits
from .place import Place, find_place
from .writer import Writer

WATCH_EVERY_S = 1


def present(db: Database, participant: Participant) -> Participant:
    """As the store has them now: a withdrawal may have been committed while a request waited."""
    participant = named(db, participant.id)
    if participant.standing == "withdrawn":
        raise HTTPException(410, "withdrawn")
    return participant


class LiveStudy:
    def __init__(self, path: Path, writing: Database, pool: Pool) -> None:
        self.path = path
        self.pool = pool
        self.writer = Writer(writing)
        self.db = database.connect(path, write=False)
        # Simulated participants do an hour's work in seconds.
        self.limits = None if database.is_simulated(self.db) else Limits()
        self.design = cache(self._read_design)
        self.lessons = lru_cache(maxsize=1024)(self._read_lessons)
        self.dealing = asyncio.Lock()
        self._lessons = Lessons([], [], self.design)
        self._withdrawn = participants.withdrawn(self.db)

    def close(self) -> None:
        self.writer.close()
        self.db.close()

    def latest(self) -> tuple[Design, int]:
        version = designs.latest_version(self.db)
        return self.design(version), version

    def open_links(self) -> dict[str, str]:
        """Each group by its link's token, unless participants come by private links only."""
        protocol = self.latest()[0].protocol
        groups = protocol.groups if protocol.recruitment == "open" else {}
        return {open_token(self.db, group): group for group in groups}

    async def place(self, participant: Participant) -> Place:
        def read() -> Place:
            with database.reading(self.path) as db:
                return find_place(db, participant)

        return await asyncio.to_thread(read)

    def known_lessons(self, participant: Participant, step: int) -> list[int]:
        return self._all_lessons().known_at(participant, participant.schedule[step])

    async def forget_withdrawn(self) -> None:
        """Clear what is left of participants who withdrew, here or through a command."""
        withdrawn = participants.withdrawn(self.db)
        if withdrawn == self._withdrawn:
            return
        self._lessons = Lessons([], [], self.design)
        self.lessons.cache_clear()
        self.design.cache_clear()
        for worker in self.pool.running:
            await worker.run(Forget())
        if await self.writer.between_commits(lambda db: wipe_traces(db, self.path)):
            self._withdrawn = withdrawn

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_EVERY_S)
            with suppress(sqlite3.OperationalError, EngineError):  # The next round tries again.
                await self.forget_withdrawn()

    def _read_design(self, version: int) -> Design:
        return designs.read_design(self.db, version)

    def _all_lessons(self) -> Lessons:
        """Only what is new is read, since acknowledgements wait meanwhile."""
        new = log.confirmations(self.db, after=self._lessons.newest)
        names = {each.participant for each in new}
        authors = (participants.find(self.db, "id", name) for name in names)
        self._lessons.add(new, filter(None, authors))
        return self._lessons

    def _read_lessons(self, name: str, step: int, through: int) -> tuple[Lesson, ...]:
        """What the engine had learned when the confirmation `through` was the newest."""
        participant = participants.find(self.db, "id", name)
        assert participant
        lessons = self._all_lessons()
        known = lessons.known_at(participant, participant.schedule[step])
        return lessons.pairs(key for key in known if key <= through) or ()
