"""What the editor can ask in pick and revise."""

from starlette.exceptions import HTTPException

from ...engines.revising.interface import Translation
from ...engines.revising.picking import Side
from ..events import Count, Text
from ..workers.revising import Box, Cycle, Follow, Pick
from .asking import Desk, Question


class InPhrases(Question):
    text: Text
    translation: Translation | None = None
    """From an earlier answer. None at the first opening."""
    picked: Count | None = None

    def box(self, desk: Desk) -> Box:
        if not desk.condition.pick_revise:
            raise HTTPException(403, "no_suggestions")
        if (given := self.translation) and not (
            given.fits(desk.source) and (self.picked or 0) < len(given.phrases)
        ):
            raise HTTPException(422, "invalid")
        return Box(desk.opened(), self.text, self.translation, self.picked)

    async def answer(self, desk: Desk) -> object:
        return await desk.run(Follow(self.box(desk)))


class Picking(InPhrases):
    side: Side
    span: tuple[Count, Count]

    async def answer(self, desk: Desk) -> object:
        return await desk.run(Pick(self.box(desk), self.side, self.span))


class Revising(InPhrases):
    async def answer(self, desk: Desk) -> object:
        return await desk.run(Cycle(self.box(desk)))
