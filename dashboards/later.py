"""Work that must not hold up a page, such as fitting models. The page is drawn again after it."""

import logging
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..texts.errors import InputError

MOST_KEPT = 32
GRACE_S = 0.5
"""For a page to be sent and shown, which takes several times as long beside a fit."""

logger = logging.getLogger(__name__)


class NotYetError(Exception):
    """The work is under way."""


class _Work(NamedTuple):
    revision: int
    future: Future[Any]
    before: Future[Any] | None
    """The last that was finished, for an earlier revision."""


class Later:
    def __init__(self) -> None:
        self.finished = 0
        self._thread = ThreadPoolExecutor(1)
        self._drawing = threading.Lock()
        self._drawn_at = 0.0
        self._works: dict[Hashable, _Work] = {}

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """Around the drawing of a page, before whose end no work starts.

        What has not started by now is dropped: a page that still needs it will ask again.
        """
        with self._drawing:
            for each in self._works.values():
                each.future.cancel()
            yield
            self._drawn_at = time.monotonic()

    def get[Result](self, key: Hashable, revision: int, work: Callable[[], Result]) -> Result:
        """The result; or one for an earlier revision of the data, so that a live page is calm."""
        known = self._works.pop(key, None)
        if known is None or known.future.cancelled():
            known = self._start(work, revision, known and known.before)
        elif known.revision != revision and known.future.done():
            known = self._start(work, revision, known.future)
        self._works = dict([*self._works.items(), (key, known)][-MOST_KEPT:])
        if ready := known.future if known.future.done() else known.before:
            return ready.result()
        raise NotYetError

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _start(self, work: Callable[[], Any], revision: int, before: Future[Any] | None) -> _Work:
        future = self._thread.submit(self._do, work)
        future.add_done_callback(self._count)
        return _Work(revision, future, before)

    def _count(self, future: Future[Any]) -> None:
        if not future.cancelled():
            self.finished += 1

    def _do[Result](self, work: Callable[[], Result]) -> Result:
        with self._drawing:
            pass
        time.sleep(max(0, self._drawn_at + GRACE_S - time.monotonic()))
        try:
            return work()
        except Exception as error:
            raise InputError(explain(error)) from None


def explain(error: Exception) -> str:
    """Left to itself, the error would leave old figures on the page, and no word of why."""
    if isinstance(error, InputError):
        return str(error)
    logger.error("The analysis failed.", exc_info=error)
    return f"The analysis failed with {type(error).__name__}. The terminal has the details."
