"""The web application: its addresses, headers and refusals."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ..enrolment import RefusedError
from . import aids, asking, revising, routes
from .limits import MAX_REQUEST_BYTES
from .live import LiveStudy
from .writer import NotStoredError

HEADERS = [
    (
        "content-security-policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'",
    ),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-robots-tag", "noindex"),
    ("cache-control", "no-cache"),
]
"""The page may reach no third party, and its secret address may not leak through a link."""


def make_app(study: LiveStudy) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(study.watch())
        yield
        watching.cancel()

    calls = {
        "/p/{token}/suggest": routes.answering(asking.Continuation),
        "/p/{token}/events": routes.events,
        "/p/{token}/learned": routes.answering(asking.Learned),
        "/p/{token}/terms": routes.answering(aids.AddedTerms),
        "/p/{token}/steer": routes.answering(aids.OwnSwaps),
        "/p/{token}/concordance": routes.answering(aids.ConcordanceSearch),
        "/p/{token}/options": routes.answering(aids.Options),
        "/p/{token}/wordings": routes.answering(aids.Wordings),
        "/p/{token}/assistant": routes.answering(aids.Conversation),
        "/p/{token}/phrases": routes.answering(revising.InPhrases),
        "/p/{token}/pick": routes.answering(revising.Picking),
        "/p/{token}/revise": routes.answering(revising.Revising),
        "/p/{token}/hello": routes.hello,
        "/p/{token}/consent": routes.consent,
        "/p/{token}/resume": routes.resume,
        "/p/{token}/review": routes.review,
        "/p/{token}/sitting": routes.sitting,
        "/p/{token}/withdraw": routes.withdraw,
        "/join/{token}/hello": routes.open_hello,
        "/join/{token}/consent": routes.sign_up,
    }
    app = Starlette(
        routes=[
            *(Route(address, call, methods=["POST"]) for address, call in calls.items()),
            Route("/p/{token}", routes.page),
            Route("/join/{token}", routes.page),
            Mount("/editor", StaticFiles(directory=routes.EDITOR)),
        ],
        exception_handlers=dict.fromkeys(
            (HTTPException, ValidationError, RefusedError, NotStoredError, ClientDisconnect),
            _refuse,
        ),
        lifespan=lifespan,
        max_body_size=MAX_REQUEST_BYTES,
    )
    app.state.study = study
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return JSONResponse({"refused": error.detail}, error.status_code)
        case RefusedError():
            return JSONResponse({"refused": error.args[0]}, 409)
        case NotStoredError():
            return JSONResponse({"refused": "not_stored"}, 507)
        case _:
            return JSONResponse({"refused": "invalid"}, 422)
