"""A whole rehearsal, from a study's folder to its rehearsal.sqlite."""

import math
import os
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ...texts.progress import Progress, silent
from ..assignment.plan import quotas
from ..network import private_link
from ..protocol.reading import read_protocol
from ..server.running import serving
from ..store import database, designs, log, participants
from ..workers.pool import Worker
from .crowd import Crowd


@dataclass(frozen=True)
class Report:
    """Latencies run from sending to receipt, and are None where nothing of the kind was asked."""

    participants: int
    events_sent: int
    events_stored: int
    suggestions: int
    failed_suggestions: int
    latency_p50_ms: float | None
    latency_p95_ms: float | None
    look_ups: int
    """With the requests to an assistant."""
    failed_look_ups: int
    look_up_p95_ms: float | None
    acknowledgement_p50_ms: float | None
    acknowledgement_p95_ms: float | None


def rehearse(
    folder: Path, count: int | None = None, *, realtime: bool = False, progress: Progress = silent
) -> Report:
    """Replace the folder's rehearsal, once the new one is complete."""
    design = read_protocol(folder)
    if count is None and design.protocol.recruitment == "open":
        count = sum(quotas(design).values())
    path = folder / f".rehearsal-{os.getpid()}.partial"
    try:
        with serving(design, path, simulated=True, invitations=count, progress=progress):
            with database.reading(path) as db:
                invited = [(p, private_link(db, p)) for p in participants.all_participants(db)]
                frozen = designs.read_design(db, designs.latest_version(db))
            at_once = len(invited) if realtime else 2 * (os.cpu_count() or 1)
            with closing(Worker()) as worker:
                traffic = worker.call(Crowd(frozen, invited, realtime, at_once), progress)
                if reviewers := [(p, link) for p, link in invited if p.reviews]:
                    with database.writing(path) as db:
                        database.open_reviews(db)
                    # One after another, they are dealt the same cards in every rehearsal.
                    crowd = Crowd(frozen, reviewers, realtime, at_once if realtime else 1, True)
                    traffic += worker.call(crowd, progress)
        with database.reading(path) as db:
            stored = log.count_events(db)
        database.remove(folder / database.REHEARSAL_FILE)
        path.rename(folder / database.REHEARSAL_FILE)
    finally:
        database.remove(path)

    suggestions = [ms for each in traffic for ms in each.suggestion_ms]
    acknowledgements = [ms for each in traffic for ms in each.acknowledgement_ms]
    look_ups = [ms for each in traffic for ms in each.look_up_ms]
    return Report(
        participants=len(invited),
        events_sent=sum(each.events_sent for each in traffic),
        events_stored=stored,
        suggestions=len(suggestions),
        failed_suggestions=sum(each.failed_suggestions for each in traffic),
        latency_p50_ms=percentile(suggestions, 50),
        latency_p95_ms=percentile(suggestions, 95),
        look_ups=len(look_ups),
        failed_look_ups=sum(each.failed_look_ups for each in traffic),
        look_up_p95_ms=percentile(look_ups, 95),
        acknowledgement_p50_ms=percentile(acknowledgements, 50),
        acknowledgement_p95_ms=percentile(acknowledgements, 95),
    )


def percentile(values: list[float], rank: float) -> float | None:
    """By nearest rank."""
    return round(sorted(values)[math.ceil(len(values) * rank / 100) - 1], 2) if values else None
