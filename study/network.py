"""Where a server listens, and the links that lead to it."""

import socket
from collections.abc import Iterator
from typing import NamedTuple

from ..texts.errors import InputError
from .enrolment import open_token
from .store import database, designs, participants
from .store.database import Database
from .store.participants import Participant

LOOPBACK = "127.0.0.1"


class Link(NamedTuple):
    participant: str | None
    """None for an open link."""
    group: str
    status: str
    url: str


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error}. If tprlab is running already, stop "
            "it; otherwise choose another with --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(host: str, listener: socket.socket) -> str:
    name = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"


def links(db: Database) -> Iterator[Link]:
    """The open links, if the study has them, and then each participant's own."""
    address = database.address(db)
    protocol = designs.read_design(db, designs.latest_version(db)).protocol
    for group in protocol.groups if protocol.recruitment == "open" else ():
        yield Link(None, group, "open", f"{address}/join/{open_token(db, group)}")
    for each in participants.all_participants(db):
        yield Link(each.id, each.group, each.status, private_link(db, each))


def private_link(db: Database, participant: Participant) -> str:
    return f"{database.address(db)}/p/{participant.token}"
