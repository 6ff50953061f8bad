"""What the editor can ask. Each address holds a secret for one participant or group."""

import asyncio
import hashlib
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from .. import enrolment, withdrawal
from ..events import Batch, Count, Name
from ..review.erasing import without_erased
from ..store import log, participants
from ..store.database import Database
from ..store.participants import Participant
from . import views
from .asking import Desk, Question
from .limits import MAX_RECORDED_BYTES
from .live import LiveStudy, present
from .reviewing import Arrival, cards_for

EDITOR = Path(__file__).parents[1] / "editor"

Limit = Literal["batches", "suggestions", "pages", "sign_ups"]

logger = logging.getLogger("tprlab")


class Consent(BaseModel):
    version: Count
    """Of the design whose consent page was read."""
    claim: Annotated[str, Field(min_length=16, max_length=500)] | None = None
    recruitment_id: Name | None = None


async def page(request: Request) -> Response:
    return FileResponse(EDITOR / "index.html")


async def hello(request: Request) -> Response:
    study, participant = _visitor(request, "pages", before_consent=True)
    design = study.design(participant.version)
    welcome = views.welcome(design, participant.version, participant.group)
    return _json(welcome | {"consented": bool(participant.consented), "status": participant.status})


async def consent(request: Request) -> Response:
    study, participant = _visitor(request, "pages", before_consent=True)
    given = Consent.model_validate_json(await request.body())
    if given.version != participant.version:
        raise HTTPException(409, "changed")
    name = participant.id
    await study.writer.write(lambda db: participants.record_consent(db, name, given.recruitment_id))
    logger.info("%s has started.", name)
    return _json({})


async def resume(request: Request) -> Response:
    """Start a page load, which from now on is the only one that may go on."""
    study, participant = _visitor(request, "pages")
    participant = await study.writer.write(lambda db: participants.new_load(db, participant.id))
    path = views.path(study.design(participant.version), participant)
    return _json(path | {"place": await study.place(participant)})


async def events(request: Request) -> Response:
    """Store a batch. An empty one only asks whether the page load is still the newest."""
    study, participant = _visitor(request, "batches")
    body = await request.body()
    batch = Batch.model_validate_json(body)
    if participant.recorded > MAX_RECORDED_BYTES:
        raise HTTPException(413, "too_much")
    design = study.design(participant.version)

    def append(db: Database) -> Participant:
        kept = without_erased(db, design, present(db, participant), batch)
        log.append(db, participant.id, kept, len(body))
        return enrolment.named(db, participant.id)

    after = await study.writer.write(append) if batch.events else participant
    if after.step > participant.step and after.status == "finished":
        logger.info("%s has finished.", after.id)
    stored = batch.events[-1].seq if batch.events else None
    return _json({"stored": stored, "current": batch.load >= after.load})


async def review(request: Request) -> Response:
    study, participant = _visitor(request, "pages")
    step = Arrival.model_validate_json(await request.body()).step
    return _json(await cards_for(study, participant, step) or {"waiting": True})


async def sitting(request: Request) -> Response:
    _, participant = _visitor(request, "pages")
    return _json({"wait_s": views.seconds_to_sitting(participant)})


def answering(kind: type[Question]) -> Callable[[Request], Awaitable[Response]]:
    async def route(request: Request) -> Response:
        study, participant = _visitor(request, "suggestions")
        asked = kind.model_validate_json(await request.body())
        return _json(await asked.answer(Desk(study, participant, asked)))

    return route


async def withdraw(request: Request) -> Response:
    study, participant = _visitor(request, "pages")
    name = participant.id
    await asyncio.to_thread(withdrawal.erase_copies, study.path, name)
    await study.writer.write(lambda db: withdrawal.erase(db, name))
    logger.warning("%s has withdrawn. Make your exports, results and reports again.", name)
    await study.forget_withdrawn()
    return _json({})


async def open_hello(request: Request) -> Response:
    study, group = _applicant(request)
    design, version = study.latest()
    full = enrolment.is_full(study.db, design, group)
    return _json(views.welcome(design, version, group) | {"status": "full" if full else "invited"})


async def sign_up(request: Request) -> Response:
    study, group = _applicant(request)
    given = Consent.model_validate_json(await request.body())
    design, version = study.latest()
    if given.claim is None:
        raise HTTPException(422, "invalid")
    if given.version != version:
        raise HTTPException(409, "changed")
    claim = hashlib.sha256(given.claim.encode()).hexdigest()
    participant = await study.writer.write(
        lambda db: enrolment.sign_up(db, design, version, group, claim, given.recruitment_id)
    )
    logger.info("%s has started.", participant.id)
    return _json({"token": participant.token})


def _json(content: Any) -> Response:
    return Response(to_json(content), media_type="application/json")


def _within_limit(study: LiveStudy, limit: Limit, link: str) -> None:
    if study.limits and not getattr(study.limits, limit).allows(link):
        raise HTTPException(429, "too_fast")


def _visitor(
    request: Request, limit: Limit, *, before_consent: bool = False
) -> tuple[LiveStudy, Participant]:
    study: LiveStudy = request.app.state.study
    participant = participants.find(study.db, "token", request.path_params["token"])
    if participant is None:
        raise HTTPException(404, "unknown_link")
    _within_limit(study, limit, participant.id)
    if participant.standing == "withdrawn" and request.scope["endpoint"] is not hello:
        raise HTTPException(410, "withdrawn")
    if not participant.consented and not before_consent:
        raise HTTPException(403, "no_consent")
    return study, participant


def _applicant(request: Request) -> tuple[LiveStudy, str]:
    study: LiveStudy = request.app.state.study
    group = study.open_links().get(request.path_params["token"])
    if group is None:
        raise HTTPException(404, "unknown_link")
    _within_limit(study, "sign_ups", group)
    return study, group
