"""One simulated participant's way through a study."""

from contextlib import closing
from dataclasses import dataclass

from ...texts.words import count_words
from ..design import Design, Task
from ..protocol.forms import Item
from ..store.participants import Participant
from .aided import AidedHands
from .answers import answer_form
from .habits import Habits
from .hands import Hands
from .page import Json, Page, Traffic
from .reviewer import review
from .revising import pick_and_revise


def take_part(
    design: Design, participant: Participant, link: str, *, realtime: bool, reviewing: bool
) -> Traffic:
    """Unless `reviewing`, they stop at their first review."""
    habits = Habits.draw(f"{design.protocol.seed}/{participant.id}")
    with closing(Page(link, realtime=realtime)) as page:
        page.ask("consent", {"version": page.ask("hello")["version"]})
        simulated = _Simulated(design, participant, page, habits)
        # The server gives one sitting at a time.
        while (path := page.load())["stages"]:
            page.record("load", detail={"browser": "simulated"})
            for step, stage in enumerate(path["stages"], start=path["step"]):
                if stage["kind"] == "review" and not reviewing:
                    page.flush()
                    return page.traffic
                simulated.take(step, stage)
        return page.traffic


@dataclass
class _Simulated:
    design: Design
    participant: Participant
    page: Page
    habits: Habits

    def take(self, step: int, stage: Json) -> None:
        page, task = self.page, self.participant.schedule[step].task
        page.where = {"step": step}
        page.record("begin")
        if stage["kind"] == "task" and task:
            self._translate(task, stage)
        elif stage["kind"] == "form":
            self._fill_in(stage["form"])
        elif stage["kind"] == "review":
            page.flush()
            review(page, self.habits, page.ask("review", {"step": step}))
        elif stage["kind"] == "typing":
            hands = Hands(page, self.habits, {}, {"number": 1, "start": ""})
            hands.write(stage["text"])
            hands.confirm()
        else:
            page.skip(stage["wait_s"])
            page.wait(self.habits.about(1_500))
        page.record("finish")

    def _translate(self, task: Task, stage: Json) -> None:
        page, habits, settings = self.page, self.habits, stage["settings"]
        unfinished: list[tuple[Json, str]] = []
        for segment in stage["segments"]:
            number = segment["number"]
            source = self.design.segment(self.participant.group, task, number).source
            final = self._final_text(task, number)
            draft = habits.slip(final) if habits.happens(habits.revising) else final
            hands = self._open(task, settings, segment)
            page.wait(habits.about(habits.reading_ms * count_words(f"{source} {hands.text}")))
            if settings["pick_revise"]:
                pick_and_revise(hands, draft)
            hands.write(draft)
            page.wait(habits.about(habits.reading_ms * count_words(draft) / 2, 0.6))
            if draft != final and settings["go_back"] and habits.happens(0.3):
                unfinished.append((segment | {"start": draft}, final))
            else:
                hands.write(final)
            hands.confirm()
            if "form" in stage:
                self._fill_in(stage["form"], segment=number)
        for segment, final in unfinished:
            page.wait(habits.about(3_000))
            hands = self._open(task, settings | {"opens_rewritten": False}, segment)
            hands.write(final)
            page.wait(habits.about(1_200))
            hands.confirm()

    def _open(self, task: Task, settings: Json, segment: Json) -> Hands:
        if "aids" not in settings:
            return Hands(self.page, self.habits, settings, segment)
        source = self.design.segment(self.participant.group, task, segment["number"]).source
        return AidedHands(self.page, self.habits, settings, segment, source)

    def _final_text(self, task: Task, number: int) -> str:
        """Something between the MT and a reference, as far as the study has them."""
        group, habits = self.participant.group, self.habits
        segment = self.design.segment(group, task, number)
        engines = self.design.engines[self.design.target(group)].values()
        machine = [
            self.design.mt(group, task, number),
            *(engine.mt[segment.source] for engine in engines),
            segment.columns.get("mt"),
        ]
        reference = habits.chance.choice(segment.references) if segment.references else None
        plain = next(filter(None, machine), None) or habits.slip(reference or segment.source)
        return habits.blend(plain, reference or habits.slip(plain))

    def _fill_in(self, form: Json, **where: int) -> None:
        answers = answer_form([Item.model_validate(item) for item in form["items"]], self.habits)
        for item, value in answers.items():
            self.page.wait(self.habits.about(3_000))
            self.page.record("answer", field=item, detail={"value": value}, **where)
        self.page.record("submit", field=form["name"], detail={"answers": answers}, **where)
