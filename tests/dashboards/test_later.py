import threading
from contextlib import closing

import pytest

from tests.studies import eventually
from tprlab.dashboards.later import Later, NotYetError
from tprlab.texts.errors import InputError


@pytest.fixture
def later():
    with closing(Later()) as made:
        yield made


def ask(later, key, revision, work):
    with later.drawing():
        try:
            return later.get(key, revision, work)
        except NotYetError:
            return None


def test_an_earlier_revision_stands_until_the_new_one_is_done(later):
    assert ask(later, "effects", 1, lambda: "first") is None
    eventually(lambda: later.finished == 1)
    assert ask(later, "effects", 2, lambda: "second") == "first"
    eventually(lambda: later.finished == 2)
    assert ask(later, "effects", 2, lambda: "third") == "second"


def test_work_for_a_page_that_was_left_is_dropped(later):
    begun, go_on, done = threading.Event(), threading.Event(), []
    ask(later, "slow", 1, lambda: begun.set() or go_on.wait(20))
    begun.wait(20)
    ask(later, "left", 1, lambda: done.append("left"))
    ask(later, "shown", 1, lambda: done.append("shown"))
    go_on.set()
    eventually(lambda: later.finished == 2)
    assert done == ["shown"]


def test_a_failure_reaches_the_page(later):
    ask(later, "effects", 1, lambda: 1 / 0)
    eventually(lambda: later.finished)
    with pytest.raises(InputError, match="failed with ZeroDivisionError"):
        ask(later, "effects", 1, lambda: 1)
