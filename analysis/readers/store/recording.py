"""All that a study has recorded, wherever it is kept."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyarrow as pa

from ....study.design import Design
from ....study.store import database, ideal_keystrokes
from ....study.store.columns import analysing, event_columns
from ....study.store.designs import all_designs
from ....study.store.ideal_keystrokes import Kept
from ....study.store.log import Confirmation, confirmations
from ....study.store.participants import Participant, all_participants
from ...emulation.task import Keep


@dataclass(frozen=True)
class Recording:
    simulated: bool
    designs: dict[int, Design]
    participants: list[Participant]
    confirmations: Callable[[], list[Confirmation]]
    events: Callable[[str], pa.Table]
    """A participant's, as `event_columns` gives them. They are asked for in the order above."""
    ideal_keystrokes: Callable[[], list[Kept]]
    keep: Keep | None = None
    """None for exported events, which are never written to."""


def takes_part(record: Participant) -> bool:
    return bool(record.consented) and record.status != "withdrawn"


def recording_in(db: database.Database, path: Path) -> Recording:
    return Recording(
        database.is_simulated(db),
        all_designs(db),
        all_participants(db),
        partial(confirmations, db),
        partial(event_columns, db),
        partial(ideal_keystrokes.read, db),
        partial(ideal_keystrokes.keep, path, database.secret(db)),
    )


@contextmanager
def open_store(path: Path) -> Iterator[Recording]:
    with analysing(path) as db:
        yield recording_in(db, path)
