"""A simulated participant who has aids, and uses each of them now and then."""

from ...texts.stems import tokens
from ...texts.words import splits_word, word_spans
from .habits import Habits
from .hands import Hands
from .page import Json, Page, RefusedError

_KEYS = {"terms": "g", "concordance": "k", "options": "o", "wordings": "e", "assistant": "i"}
_QUESTION = "What does this mean here?"


class AidedHands(Hands):
    def __init__(
        self, page: Page, habits: Habits, settings: Json, segment: Json, source: str
    ) -> None:
        aids = settings["aids"]
        self._aids, self._source = aids["names"], source
        self._added = None if aids["shelf"] is None else page.terms.setdefault(aids["shelf"], {})
        self._preferred = list((self._added or {}).items()) if aids["steers"] else []
        self._swaps: Json | None = None
        self._terms = [text for term in segment.get("terms", ()) for text in term["approved"]]
        self._on_show = [("terms", text, None) for text in self._terms]
        self._consulted = False
        super().__init__(page, habits, settings, segment)

    def write(self, wanted: str) -> None:
        first, self._consulted = not self._consulted, True
        if first:
            self._look_up()
            self._have_reworded()
        super().write(wanted)
        if first and self._added is not None and self.habits.happens(0.25):
            self._add_term(self._added)

    def engine_state(self) -> Json:
        if self._swaps is None:
            body = self.place | {"added": self._preferred}
            self._swaps = self.page.ask("steer", body) if self._preferred else {}
            if self._swaps.get("swaps"):
                self.page.record("steered", detail=self._swaps)
        return super().engine_state() | self._swaps

    def _go_on(self, wanted: str) -> None:
        for aid, text, ref in self._on_show:
            fits = wanted.startswith(text, self._caret) and not splits_word(wanted, self._caret)
            if fits and len(text) > 3 and self.habits.happens(self.habits.accepting):
                self._enter(aid)
                return self._take(aid, text, ref)
        return super()._go_on(wanted)

    def _look_up(self) -> None:
        word = self._long_word(self._source)
        if self._tries("concordance"):
            self._fill_in("concordance", word)
            found, ref = self._query("concordance", {"query": word}, text=word)
            self._show(
                "concordance", [each["translation"] for each in found.get("groups", ())], ref
            )
        if self._tries("options"):
            found, ref = self._query("options", self.engine_state())
            self._show(
                "options", [t for each in found.get("phrases", ()) for t in each["options"]], ref
            )
        if self._tries("assistant"):
            self._fill_in("assistant", _QUESTION)
            self._converse(_QUESTION, rewrite=False)
            self._leave("assistant", "Escape")

    def _have_reworded(self) -> None:
        if self._tries("assistant"):
            self._key("assistant", "Enter")
            found, ref = self._converse("", rewrite=True)
            self._choose("assistant", found.get("text", ""), ref, 0, len(self.text))
        if self.text.strip() and "wordings" in self._aids and self.habits.happens(0.3):
            start, end = self.habits.chance.choice(word_spans(self.text))
            self._point(start, end)
            self._enter("wordings")
            body = self.engine_state() | {"text": self.text, "start": start, "end": end}
            found, ref = self._query(
                "wordings", body, text=self.text[start:end], offset=start, end=end
            )
            self._choose("wordings", next(iter(found.get("wordings", ())), ""), ref, start, end)

    def _add_term(self, added: dict[str, str]) -> None:
        term, translation = self._long_word(self._source), self._long_word(self.text)
        self._enter("terms", "d")
        self._fill_in("terms", term + translation)
        self.page.record("term", field="terms", text=term, inserted=translation)
        self.page.record("focus", origin="box")
        added[term] = translation

    def _long_word(self, text: str) -> str:
        return max((token.text for token in tokens(text)), key=len, default="?")[:100]

    def _tries(self, aid: str) -> bool:
        if tries := aid in self._aids and self.habits.happens(0.35):
            self._enter(aid)
        return tries

    def _enter(self, aid: str, letter: str = "") -> None:
        self.page.wait(self.habits.about(700))
        self.record("key", text="Control", origin="modifier")
        self.record("key", text=letter or _KEYS[aid], origin="command")
        self.page.record("focus", origin=aid)

    def _key(self, aid: str, key: str) -> None:
        self.page.wait(self.habits.gap())
        self.page.record("key", field=aid, text=key, origin="command" if key[1:] else "text")

    def _fill_in(self, aid: str, text: str) -> None:
        for key in [*text, "Enter"]:
            self._key(aid, key)

    def _converse(self, prompt: str, *, rewrite: bool) -> tuple[Json, int]:
        body = {"translation": self.text, "prompt": prompt, "rewrite": rewrite}
        detail = {"selection": "", "rewrite": rewrite}
        return self._query("assistant", body, text=prompt, detail=detail)

    def _query(self, aid: str, body: Json, **question: object) -> tuple[Json, int]:
        """The answer, which is empty if there was none, and the event that records it."""
        page = self.page
        ref = page.record("query", field=aid, **question)
        try:
            answer, ms = page.timed(aid, self.place | body)
        except RefusedError:
            page.traffic.failed_look_ups += 1
            return {}, page.record("result", field=aid, ref=ref, origin="engine")
        page.traffic.look_up_ms.append(ms)
        page.now += ms
        result = page.record("result", field=aid, ref=ref, origin="shown", detail=answer)
        page.wait(self.habits.about(self.habits.reading_ms * 10, 0.5))
        return answer, result

    def _show(self, aid: str, texts: list[str], ref: int) -> None:
        """An aid stays on show after a click in the box, until another takes its place."""
        self._on_show = [("terms", text, None) for text in self._terms]
        self._on_show += [(aid, text, ref) for text in texts]
        self.record("mouse", origin="click")
        self.page.record("focus", origin="box")

    def _choose(self, aid: str, text: str, ref: int, start: int, end: int) -> None:
        if text and self.habits.happens(0.5):
            self._caret, self._end = start, end
            self._take(aid, text, ref)
        else:
            self._leave(aid, "Escape")

    def _take(self, aid: str, text: str, ref: int | None) -> None:
        self._leave(aid, "Enter")
        self._edit(text, origin=aid, **({} if ref is None else {"ref": ref}))

    def _leave(self, aid: str, key: str) -> None:
        self._key(aid, key)
        self.page.record("focus", origin="box")
