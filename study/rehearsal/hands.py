"""A simulated participant at the box, recording what the editor would record."""

from rapidfuzz.distance import Prefix

from ...texts.words import splits_word
from ..offers import Offer
from ..typist import best_offer
from .habits import Habits, differences
from .page import Json, Page, RefusedError


class Hands:
    """One visit to a segment. Making it opens the segment."""

    def __init__(self, page: Page, habits: Habits, settings: Json, segment: Json) -> None:
        text = segment["start"]
        self.page, self.habits, self.text = page, habits, text
        self.settings = settings
        self._caret = self._end = 0
        self._offers: list[Offer] = []
        self._suggestion = 0
        self._learned_through = 0
        self.place = {"step": page.where["step"], "segment": segment["number"]}
        page.where = self.place | {"visit": page.seq + 1}
        shown = {"detail": {"match": segment["match"]}} if "match" in segment else {}
        opening = self.record("open", text=text, **shown)
        if settings.get("learns"):
            page.flush()
            known = page.ask("learned", self.place)["confirmations"]
            page.record("learned", detail={"confirmations": known})
            self._learned_through = max(known, default=0)
        self._ask(opening, rewrite=settings.get("opens_rewritten", False))

    def write(self, wanted: str) -> None:
        if self.settings.get("in_box"):
            self._correct_continuation(wanted)
            return
        moved = 0
        for start, end, wording in differences(self.text, wanted):
            if self.text:
                self.page.wait(self.habits.about(2_500, 0.6))
            self._replace(start + moved, end + moved, wording)
            moved += len(wording) - (end - start)

    def confirm(self) -> None:
        self.record("key", text="Control", origin="modifier")
        self.page.wait(self.habits.gap())
        self.record("key", text="Enter", origin="confirm")
        self.record("confirm", text=self.text)
        self.page.flush()
        self.page.where = {"step": self.place["step"]}

    def select(self, start: int, end: int) -> None:
        self._caret, self._end = start, end
        self.record("caret", offset=start, end=end)

    def put(self, start: int, end: int, text: str, **cause: str | int) -> None:
        """An edit that the page makes."""
        self._caret, self._end = start, end
        self._edit(text, **cause)

    def type_over(self, start: int, end: int, wording: str) -> None:
        if (start, end) != (self._caret, self._end):
            self.select(start, end)
        if start < end:
            self._press("Delete")
        for character in wording:
            self._type(character)

    def _replace(self, start: int, end: int, wording: str) -> None:
        shared = Prefix.similarity(self.text[start:end], wording)
        start, wording = start + shared, wording[shared:]
        if end - start > 4 or self.habits.happens(0.3):
            self._point(start, end)
            if start < end:
                self._press("Delete")
        else:
            self._point(end, end)
            for _ in range(end - start):
                self._press("Backspace")
        wanted = self.text[:start] + wording
        while self._caret < len(wanted):
            self._go_on(wanted)

    def _go_on(self, wanted: str) -> None:
        offer = best_offer(self._offers, wanted, self._caret)
        if offer and self.habits.happens(self.habits.accepting):
            self._accept(offer)
        else:
            self._type(wanted[self._caret])

    def _correct_continuation(self, wanted: str) -> None:
        while self.text != wanted:
            offset = Prefix.similarity(self.text, wanted)
            if offset != self._caret:
                self.page.wait(self.habits.about(self.habits.reading_ms * 4))
            if offset == len(wanted):
                self._point(offset, len(self.text))
                self._press("Delete")
            else:
                self._point(offset, offset)
                self._type(wanted[offset])

    def _type(self, character: str) -> None:
        habits = self.habits
        if not splits_word(self.text[: self._caret] + character, self._caret):
            self.page.wait(habits.gap(before_word=True) - habits.key_ms / 2)
        if character.isalpha() and habits.happens(habits.mistyping):
            self._press(habits.chance.choice([c for c in self.text + "e" if c.isalpha()]))
            self.page.wait(habits.about(350))
            self._press("Backspace")
        self._press(character)

    def _press(self, key: str) -> None:
        self.page.wait(self.habits.gap())
        erasing = key in ("Backspace", "Delete")
        self.record("key", text=key, origin="erase" if erasing else "text")
        if key == "Backspace":
            self._caret -= 1
        self._edit("" if erasing else key, origin="delete" if erasing else "type")

    def _accept(self, offer: Offer) -> None:
        self.page.wait(self.habits.about(self.habits.reading_ms * len(offer.text) / 5))
        for key in offer.keys:
            self.page.wait(self.habits.gap())
            self.record("key", text=key.rpartition("+")[2], origin="acceptance")
        self._edit(offer.text, origin="accept", ref=self._suggestion)

    def _edit(self, inserted: str, **cause: str | int) -> None:
        offset, removed = self._caret, self.text[self._caret : self._end]
        edit = self.record("edit", offset=offset, removed=removed, inserted=inserted, **cause)
        self.text = self.text[:offset] + inserted + self.text[self._end :]
        self._caret = self._end = offset + len(inserted)
        self._ask(edit, rewrite=cause["origin"] == "type")

    def _point(self, start: int, end: int) -> None:
        if (start, end) == (self._caret, self._end):
            return
        self.page.wait(self.habits.about(900))
        self.record("mouse", origin="click")
        self._caret, self._end = start, end
        move = self.record("caret", offset=start, end=end)
        if start == end:
            self._ask(move, rewrite=False)

    def _ask(self, ref: int, *, rewrite: bool) -> None:
        if self.settings.get("display", "none") == "none":
            return
        page, offset = self.page, self._caret
        prefix, rest = self.text[:offset], self.text[offset:]
        page.record("ask", offset=offset)
        self._offers = []
        question = {"prefix": prefix, "rest": rest, "rewrite": rewrite}
        try:
            shown, ms = page.timed("suggest", self.place | question | self.engine_state())
        except RefusedError:
            page.traffic.failed_suggestions += 1
            page.record("failure", origin="engine")
            return
        page.traffic.suggestion_ms.append(ms)
        page.now += ms + self.settings["delay_ms"]
        if shown["written"] not in (None, rest):
            written = shown["written"]
            self.record("edit", offset=offset, removed=rest, inserted=written, origin="system")
            self.text = prefix + written
        options = shown["options"]
        self._offers = [Offer(tuple(o["keys"]), o["text"], o["option"]) for o in shown["offers"]]
        self._suggestion = page.record(
            "suggestion",
            offset=offset,
            text=options[0] if options else "",
            ref=ref,
            origin="box" if self.settings["in_box"] and not rewrite else "engine",
            detail={"options": options} if len(options) > 1 else None,
        )

    def engine_state(self) -> Json:
        """How the engine stands in this visit, as every question to it says."""
        return {"learned_through": self._learned_through}

    def record(self, kind: str, **fields: object) -> int:
        return self.page.record(kind, field="target", **fields)
