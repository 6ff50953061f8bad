"""Giving a reviewer their cards, which are dealt when they first come to the step."""

import asyncio
import logging
from functools import cache
from pathlib import Path

from pydantic import BaseModel
from starlette.exceptions import HTTPException

from ..events import Count
from ..review import rounds
from ..review.showing import Json, show_review
from ..store import database, participants
from ..store.participants import Participant
from .live import LiveStudy, present

logger = logging.getLogger("tprlab")


class Arrival(BaseModel):
    step: Count


async def cards_for(study: LiveStudy, reviewer: Participant, step: int) -> Json | None:
    """None while the texts are not ready."""
    stages = reviewer.schedule[step : step + 1]
    # Before they have come to it, the cards might show them a text that they have yet to translate.
    if not stages or stages[0].kind != "review" or step > reviewer.step:
        raise HTTPException(404, "no_segment")
    latest, newest = study.latest()
    designs = {version: study.design(version) for version in range(1, newest + 1)}

    def plan() -> rounds.Hand | None:
        with database.reading(study.path) as db:
            pool = rounds.read_pool(db, designs.__getitem__)
            stage = present(db, reviewer).schedule[step]
            if stage.hand is not None or (stage.own_texts and not rounds.is_open(db, pool, latest)):
                return stage.hand
            return rounds.deal(db, pool, reviewer, step)

    def show() -> Json:
        with database.reading(study.path) as db:
            pool = rounds.read_pool(db, designs.__getitem__)
            return show_review(pool, present(db, reviewer), step)

    if stages[0].hand is None:
        # Each hand depends on those before it. The writer must not wait for its planning.
        async with study.dealing:
            if (hand := await asyncio.to_thread(plan)) is None:
                _tell_once(reviewer.id, study.path.parent)
                return None
            await study.writer.write(
                lambda db: participants.set_hand(db, present(db, reviewer), step, hand)
            )
    return await asyncio.to_thread(show)


@cache
def _tell_once(reviewer: str, folder: Path) -> None:
    remedy = f"To open it with the texts so far, run: tprlab review {folder}"
    logger.info("%s is waiting for a review until everyone has translated. %s", reviewer, remedy)
