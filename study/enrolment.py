"""Giving out slots: private links, the open link and dropouts.

Every function that writes expects to run inside a transaction, which makes it atomic.
"""

import hmac
import time
from collections import Counter

from ..texts.errors import InputError
from .assignment.plan import new_name, quotas
from .assignment.rotation import analysed_tasks, slot_count
from .assignment.schedule import schedule
from .design import Design
from .protocol.model import MAX_PARTICIPANTS
from .review.erasing import without_outputs_of
from .store import database, designs, participants
from .store.database import Database
from .store.participants import Participant


class RefusedError(Exception):
    """A sign-up that cannot be accepted. The argument names the message in the wording."""


def adopt(db: Database, design: Design) -> int:
    """Make the design the one for all who have not started, and give its version."""
    previous = designs.latest_version(db)
    version = designs.add_design(db, without_outputs_of(participants.withdrawn(db), design))
    if version == previous:
        return version
    everyone = participants.all_participants(db)
    holders = [each for each in everyone if each.status != "invited"]
    filled = {group: _filled(design, group, holders) for group in design.protocol.all_groups}
    for invited in (each for each in everyone if each.status == "invited"):
        group = invited.group
        if group not in design.protocol.all_groups:
            participants.set_standing(db, invited.id, "dropped")
            continue
        listed = [row.participant for row in design.table if row.group == group]
        slot = listed.index(invited.id) if invited.id in listed else _least(filled[group])
        filled[group][slot] += 1
        participants.reassign(db, invited.id, slot, version, schedule(design, group, slot))
    return version


def invite(db: Database, design: Design, version: int, count: int | None = None) -> None:
    """Make private links until each group has its quota, not counting those who left."""
    _fill(db, design, version, quotas(design, count))


def invite_reviewers(db: Database, design: Design, version: int) -> None:
    if reviewers := design.protocol.reviewers:
        _fill(db, design, version, dict.fromkeys(design.protocol.reviewer_groups, reviewers.count))


def _fill(db: Database, design: Design, version: int, wanted: dict[str, int]) -> None:
    missing = Counter(wanted)
    missing.subtract(p.group for p in participants.all_participants(db) if holds_slot(p, design))
    _add_invited(db, design, version, missing)


def next_invited(db: Database) -> Participant:
    """The first who has not finished, or else someone new."""
    waiting = (p for p in participants.all_participants(db) if p.status in ("invited", "started"))
    version = designs.latest_version(db)
    design = designs.read_design(db, version)
    one = Counter([next(iter(design.protocol.groups))])
    return next(waiting, None) or _add_invited(db, design, version, one)[0]


def _add_invited(
    db: Database, design: Design, version: int, missing: Counter[str]
) -> list[Participant]:
    everyone = participants.all_participants(db)
    taken = {each.id for each in everyone}
    added: list[Participant] = []
    filled = {group: _filled(design, group, everyone) for group in design.protocol.all_groups}
    for turn in range(max(missing.values())):
        for group in (group for group, wanted in missing.items() if turn < wanted):
            slot = _least(filled[group])
            filled[group][slot] += 1
            name = new_name(design, group, slot, taken)
            taken.add(name)
            stages = schedule(design, group, slot)
            added.append(participants.add(db, name, group, slot, version, stages))
    return added


def open_token(db: Database, group: str) -> str:
    """The secret in a group's open link."""
    return hmac.new(database.secret(db).encode(), group.encode(), "sha256").hexdigest()[:32]


def sign_up(
    db: Database, design: Design, version: int, group: str, claim: str, recruitment_id: str | None
) -> Participant:
    """Give the least-filled slot to someone who consented at the open link.

    The same `claim` gives the same participant, so a sign-up can be sent again. A recruitment id
    alone opens nobody's session: others may know it.
    """
    if known := participants.find(db, "claim", claim):
        return known
    if recruitment_id and participants.find(db, "recruitment_id", recruitment_id):
        raise RefusedError("already_started")
    if is_full(db, design, group):
        raise RefusedError("full")
    everyone = participants.all_participants(db)
    slot = _least(_filled(design, group, everyone))
    name = new_name(design, group, slot, {each.id for each in everyone})
    added = participants.add(db, name, group, slot, version, schedule(design, group, slot), claim)
    participants.record_consent(db, name, recruitment_id)
    return added


def is_full(db: Database, design: Design, group: str) -> bool:
    """An open link closes only at a number that the protocol states."""
    everyone = participants.all_participants(db)
    holding = sum(each.group == group and holds_slot(each, design) for each in everyone)
    stated = design.protocol.participants or design.protocol.groups[group].participants
    return len(everyone) >= MAX_PARTICIPANTS or bool(stated and holding >= quotas(design)[group])


def named(db: Database, name: str) -> Participant:
    participant = participants.find(db, "id", name)
    if participant is None:
        raise InputError(f'There is no participant "{name}". See who there is: tprlab participants')
    return participant


def drop(db: Database, name: str) -> Participant | None:
    """Offer the participant's slot again: at the open link, or to the successor that this gives.

    Their data and their link stay.
    """
    dropout = named(db, name)
    if dropout.status not in ("invited", "started"):
        raise InputError(f'{name} cannot be marked as a dropout, being "{dropout.status}".')
    participants.set_standing(db, name, "dropped")
    version = designs.latest_version(db)
    design = designs.read_design(db, version)
    if _by_open_link(design, dropout.group) or dropout.group not in design.protocol.all_groups:
        return None
    return _add_invited(db, design, version, Counter([dropout.group]))[0]


def _by_open_link(design: Design, group: str) -> bool:
    return design.protocol.recruitment == "open" and group not in design.protocol.reviewer_groups


def holds_slot(participant: Participant, design: Design) -> bool:
    """With an open link, someone who has long been silent is taken to have dropped out."""
    if participant.status == "started" and _by_open_link(design, participant.group):
        expected = max(participant.last_seen or 0, participant.next_sitting or 0)
        return time.time() < expected + design.protocol.dropout_hours * 3600
    return participant.status in ("invited", "started", "finished")


def _filled(design: Design, group: str, everyone: list[Participant]) -> list[int]:
    """How many hold each slot. Those whose tasks the protocol no longer has fill none."""
    counts = [0] * min(slot_count(design, group), MAX_PARTICIPANTS)
    wanted: dict[int, list[tuple[str, str]]] = {}
    for each in everyone:
        if each.group == group and each.slot < len(counts) and holds_slot(each, design):
            if each.slot not in wanted:
                tasks = analysed_tasks(design, group, each.slot)
                wanted[each.slot] = [(task.document, task.condition) for task in tasks]
            counts[each.slot] += [(t.document, t.condition) for t in each.tasks] == wanted[
                each.slot
            ]
    return counts


def _least(counts: list[int]) -> int:
    """The first of the least-filled slots, so that squares are completed one after another."""
    return counts.index(min(counts))
