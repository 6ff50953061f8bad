"""What the editor can ask of a condition's aids."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from typing import Annotated

from pydantic import Field
from starlette.exceptions import HTTPException

from ...engines import EngineError
from ...engines.assistant import Assistant, Request, assistant_address
from ...engines.lookup.concordance import Side
from ...texts.terms.glossary import MAX_TERM
from ...texts.terms.matching import Occurrence, apart
from ..aids.jobs import FindOptions, FindWordings, Search, Steer
from ..aids.own_terms import find_added
from ..aids.views import term_views
from ..events import MAX_TEXT, Count, Text
from .asking import Desk, Question

MAX_ADDED_TERMS = 2_000
MAX_PROMPT = 2_000
MAX_EARLIER = 10

Phrase = Annotated[str, Field(min_length=1, max_length=MAX_TERM)]
Prompt = Annotated[str, Field(max_length=MAX_PROMPT)]

logger = logging.getLogger("tprlab")

# An answer can take a minute, for which neither a worker nor the server's own threads may wait.
_CONVERSATIONS = ThreadPoolExecutor(max_workers=100)


def _require(offered: object) -> None:
    if not offered:
        raise HTTPException(403, "no_aid")


class AddedTerms(Question):
    """Where the participant's own terms stand in the segment."""

    added: Annotated[list[tuple[Phrase, Phrase]], Field(max_length=MAX_ADDED_TERMS)]

    def found(self, desk: Desk) -> list[Occurrence]:
        _require(desk.condition.add_terms)
        return find_added(self.added, desk.source, desk.design.protocol.source)

    async def answer(self, desk: Desk) -> object:
        return term_views(self.found(desk))


class OwnSwaps(AddedTerms):
    """How to make the engine prefer those too. None if they change nothing."""

    async def answer(self, desk: Desk) -> object:
        glossary = desk.design.preferred(desk.participant.group, desk.task.condition, desk.source)
        terms = apart([*glossary, *self.found(desk)])
        _require(desk.design.steers(desk.participant.group, desk.task.condition))
        if terms == glossary:
            return {"swaps": None}
        steering = await desk.run(Steer(desk.opened().engine, tuple(terms), desk.source))
        return {"swaps": steering.swaps}


class ConcordanceSearch(Question):
    query: Phrase
    side: Side = "source"

    async def answer(self, desk: Desk) -> object:
        _require(desk.condition.concordance)
        corpus = desk.design.resources[desk.target].corpora[desk.condition.concordance or ""]
        languages = desk.design.protocol.source, desk.target
        job = Search(corpus, desk.study.path.parent, languages, self.query, self.side)
        return await desk.run(job, uses_engine=False)


class Options(Question):
    async def answer(self, desk: Desk) -> object:
        _require(desk.condition.phrase_options)
        design, condition, opened = desk.design, desk.task.condition, desk.opened()
        if not opened.lessons:
            return {"phrases": design.resources[desk.target].options[condition][desk.source]}
        terms = design.preferred(desk.participant.group, condition, desk.source)
        return {"phrases": await desk.run(FindOptions(opened, tuple(terms)))}


class Wordings(Question):
    text: Text
    start: Count
    end: Count

    async def answer(self, desk: Desk) -> object:
        _require(desk.condition.other_wordings)
        if not self.start < self.end <= len(self.text):
            raise HTTPException(422, "invalid")
        job = FindWordings(desk.opened(), self.text, self.start, self.end)
        return {"wordings": await desk.run(job)}


class Conversation(Question):
    translation: Text
    selection: Text = ""
    prompt: Prompt = ""
    rewrite: bool = False
    earlier: Annotated[tuple[tuple[Prompt, Text], ...], Field(max_length=MAX_EARLIER)] = ()

    async def answer(self, desk: Desk) -> object:
        condition, limits, name = desk.condition, desk.study.limits, desk.participant.id
        spec = condition.assistant or ""
        _require(spec)
        if limits and not limits.assistant.allows(name):
            raise HTTPException(429, "too_fast")
        model = desk.design.assistant_models[spec]
        instructions = desk.design.page(desk.participant.group, condition.assistant_instructions)
        assistant = _assistant(spec, model, instructions)
        request = Request(
            desk.source, self.translation, self.selection, self.prompt, self.rewrite, self.earlier
        )
        start = time.perf_counter()
        try:
            reply = await asyncio.wrap_future(
                _CONVERSATIONS.submit(
                    assistant.answer, request, desk.design.protocol.source, desk.target
                )
            )
        except EngineError as error:
            logger.warning("The assistant gave %s no answer: %s", name, error)
            raise HTTPException(500, "engine") from None
        return {
            "text": reply.text[:MAX_TEXT],
            "model": reply.model,
            "sent": reply.sent,
            "model_ms": round((time.perf_counter() - start) * 1000),
        }


@cache
def _assistant(spec: str, model: str, instructions: str) -> Assistant:
    return Assistant(replace(assistant_address(spec), model=model), instructions)
