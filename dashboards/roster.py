"""Who is in a study and how far they are. It reads no events, so it keeps up with any study."""

import hashlib
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..study.assignment.balance import Balance
from ..study.design import Design
from ..study.network import Link, links
from ..study.protocol.conditions import Condition
from ..study.protocol.model import Protocol
from ..study.store import database
from ..study.store.columns import analysing
from ..study.store.designs import all_designs
from ..study.store.participants import Participant, all_participants

AT_WORK_S = 60


@dataclass(frozen=True)
class Roster:
    identity: str
    """Tells the store from a new one in the same file."""
    people: list[Participant]
    links: list[Link]
    designs: Mapping[int, Design] = field(compare=False)

    @property
    def protocol(self) -> Protocol:
        return self.designs[max(self.designs)].protocol

    @property
    def conditions(self) -> list[str]:
        """With the systems under review."""
        designs = self.designs.values()
        own = [name for design in designs for name in design.protocol.conditions]
        return [*own, *(name for design in designs for name in design.systems)]

    @property
    def withdrawn(self) -> int:
        return sum(each.status == "withdrawn" for each in self.people)

    @property
    def stamps(self) -> dict[str, str]:
        """For each who has data, what changes whenever their figures may."""
        return {
            each.id: f"{each.last_seen} {each.recorded} {each.status}"
            for each in self.people
            if each.consented
        }

    def condition_of(self, participant: str, name: str) -> Condition:
        """As it was in the version of the protocol that they had."""
        version = next(each.version for each in self.people if each.id == participant)
        return self.designs[version].protocol.conditions[name]

    def anyone_at_work(self) -> bool:
        seen = (each.last_seen or 0 for each in self.people if each.status == "started")
        return time.time() - max(seen, default=0) < AT_WORK_S

    def balance(self, group: str, *statuses: str) -> Balance:
        balance = Balance()
        for each in self.people:
            if each.group == group and each.status in statuses:
                balance.add(self.designs[each.version], group, each.tasks)
        return balance


def read_roster(path: Path) -> Roster | None:
    """None in the moment between a store's creation and its first design."""
    with analysing(path) as db:
        designs = all_designs(db)
        if not designs:
            return None
        identity = hashlib.sha256(database.secret(db).encode()).hexdigest()
        return Roster(identity, all_participants(db), list(links(db)), designs)
