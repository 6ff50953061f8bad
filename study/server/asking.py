"""What the editor can ask about the open segment, and the way to the worker that answers."""

import logging
from abc import abstractmethod
from typing import Annotated

from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from ...engines import EngineError
from ...engines.terminology import Swap
from ..events import Count, Name, Text
from ..store.participants import Participant
from ..workers.jobs import EngineChoice, Job, Opened, Suggest
from .live import LiveStudy

logger = logging.getLogger("tprlab")


class Question(BaseModel):
    """A request's body. Each kind has its address in `app.py`."""

    step: Count
    segment: Count
    learned_through: Count = 0
    swaps: Annotated[list[tuple[Count, Count, Name]], Field(max_length=500)] | None = None
    """In place of the design's, where the participant's own terms are to be preferred too."""

    @abstractmethod
    async def answer(self, desk: Desk) -> object:
        """What the editor gets, as JSON."""


class Desk:
    """Where a question comes from: a participant at a segment of one of their tasks."""

    def __init__(self, study: LiveStudy, participant: Participant, asked: Question) -> None:
        stages = participant.schedule[asked.step : asked.step + 1]
        task = stages[0].task if stages and stages[0].kind == "task" else None
        if task is None or asked.segment not in task.segments:
            raise HTTPException(404, "no_segment")
        self.study, self.participant, self.task, self._asked = study, participant, task, asked
        self.design = design = study.design(participant.version)
        self.condition = design.protocol.conditions[task.condition]
        self.engine = design.engine(participant.group, task.condition)
        self.source = design.segment(participant.group, task, asked.segment).source
        self.target = design.target(participant.group)

    def opened(self) -> Opened:
        """The segment in the condition's engine, with what that had learned for this visit."""
        if self.engine is None:
            raise HTTPException(403, "no_suggestions")
        study, step, through = self.study, self._asked.step, self._asked.learned_through
        source = self.design.protocol.source
        swaps = self.design.swaps(self.participant.group, self.task.condition, self.source)
        if self._asked.swaps is not None and self.condition.add_terms:
            swaps = tuple(map(Swap._make, self._asked.swaps))
        return Opened(
            EngineChoice(self.engine.spec, source, self.target, study.path.parent),
            study.lessons(self.participant.id, step, through) if through else (),
            self.source,
            swaps,
        )

    async def run[Result](self, job: Job[Result], *, uses_engine: bool = True) -> Result:
        """In the participant's worker."""
        remote = bool(uses_engine and self.engine and self.engine.remote)
        try:
            return await self.study.pool.worker_for(self.participant.id, remote=remote).run(job)
        except EngineError as error:
            logger.warning("No answer for %s: %s", self.participant.id, error)
            raise HTTPException(500, "engine") from None


class Learned(Question):
    async def answer(self, desk: Desk) -> object:
        return {"confirmations": desk.study.known_lessons(desk.participant, self.step)}


class Continuation(Question):
    prefix: Text
    rest: Text = ""
    rewrite: bool = True
    rejected: Annotated[tuple[Text, ...], Field(max_length=100)] = ()

    async def answer(self, desk: Desk) -> object:
        if not desk.condition.suggests:
            raise HTTPException(403, "no_suggestions")
        return await desk.run(
            Suggest(
                desk.opened(), desk.condition, self.prefix, self.rest, self.rewrite, self.rejected
            )
        )
