"""From a study's folder to a listening server."""

import logging
import mimetypes
import socket
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import uvicorn
from pydantic import ValidationError

from ...engines import EngineError, specs
from ...texts.errors import InputError
from ...texts.progress import Progress, silent
from .. import enrolment
from ..aids.freezing import freeze_aids
from ..correcting import freeze_corrections
from ..design import Design
from ..freezing import freeze
from ..network import LOOPBACK, address_of, listen
from ..store import database, designs, participants
from ..store.database import Database
from ..workers.jobs import EngineChoice, Load
from ..workers.pool import Pool
from .app import HEADERS, make_app
from .live import LiveStudy

log = logging.getLogger("tprlab")


@contextmanager
def serving(
    design: Design,
    path: Path,
    *,
    simulated: bool = False,
    invitations: int | None = None,
    host: str = LOOPBACK,
    port: int = 0,
    url: str | None = None,
    progress: Progress = silent,
) -> Iterator[None]:
    """Run the design, recording to `path`, until the block ends.

    `url` is the address for the links, where participants come through a proxy.
    """
    if url and not url.startswith(("http://", "https://")):
        raise InputError(f'"{url}" is no address for links. Start it with https:// or http://.')
    with ExitStack() as stack:
        listener = stack.enter_context(listen(host, port))
        pool = stack.enter_context(closing(Pool()))
        # A study whose engine cannot be had should leave no store behind.
        earlier = [*_rehearsed(path.parent), *_stored_designs(path, simulated)]
        design = freeze(design, path.parent, earlier, pool, progress)
        design = freeze_aids(design, path.parent, earlier, pool, progress)
        design = freeze_corrections(design, path.parent, pool, progress)
        if not path.exists():
            database.create(path, simulated=simulated)
        db = stack.enter_context(database.writing(path))
        _enrol(db, design, invitations)
        database.set_address(db, url or address_of(host, listener))
        _load_earlier_engines(db, path.parent, pool)
        study = stack.enter_context(closing(LiveStudy(path, db, pool)))
        stack.enter_context(_listening(study, listener))
        yield


def _rehearsed(folder: Path) -> list[Design]:
    """The last rehearsal's design, whose MT and options need not be worked out again.

    Only a saving of time. A server or a program may have changed behind the same identity.
    """
    file = folder / database.REHEARSAL_FILE
    with suppress(InputError, sqlite3.Error, ValidationError), database.reading(file) as db:
        design = designs.read_design(db, designs.latest_version(db))
        used = [engine for named in design.engines.values() for engine in named.values()]
        if all(specs.parts(engine.spec)[0] in ("neural", "phrases") for engine in used):
            return [design]
    return []


def _stored_designs(path: Path, simulated: bool) -> list[Design]:
    if not path.exists():
        return []
    with database.reading(path) as db:
        if database.is_simulated(db) != simulated:
            raise InputError(
                f"{path} holds a rehearsal, which real data must not join. Move it away."
            )
        return list(designs.all_designs(db).values())


def _enrol(db: Database, design: Design, invitations: int | None) -> None:
    with database.transaction(db):
        previous = designs.latest_version(db)
        version = enrolment.adopt(db, design)
        if invitations or design.protocol.recruitment == "private":
            enrolment.invite(db, design, version, invitations)
        enrolment.invite_reviewers(db, design, version)
    started = sum(bool(each.consented) for each in participants.all_participants(db))
    if version > previous and started:
        log.warning(
            "The protocol or its texts have changed. Version %d is for those who start from now; "
            "the %d who have started keep theirs.",
            version,
            started,
        )


def _load_earlier_engines(db: Database, folder: Path, pool: Pool) -> None:
    """Those who are under way with an earlier version go on with its engines."""
    latest = designs.latest_version(db)
    under_way = [each for each in participants.all_participants(db) if each.status == "started"]
    for version in {each.version for each in under_way} - {latest}:
        design = designs.read_design(db, version)
        for target, named in design.engines.items():
            for engine in named.values():
                job = Load(EngineChoice(engine.spec, design.protocol.source, target, folder))
                try:
                    same = all(each.call(job).identity == engine.identity for each in pool.workers)
                except EngineError:
                    same = False
                if not same:
                    log.warning(
                        "Someone is under way with version %d, but its engine %s is gone or has "
                        "changed. Restore it before they go on.",
                        version,
                        engine.spec,
                    )


@contextmanager
def _listening(study: LiveStudy, listener: socket.socket) -> Iterator[None]:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which will not run.
    config = uvicorn.Config(
        make_app(study),
        headers=HEADERS,
        # Its access log would hold participants' addresses and their secret links.
        access_log=False,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=120,
        timeout_graceful_shutdown=3,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
