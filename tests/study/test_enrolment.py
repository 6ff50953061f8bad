import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.study.designs import imbalances, make_design
from tprlab.study import enrolment
from tprlab.study.assignment.plan import seats
from tprlab.study.assignment.rotation import slot_count
from tprlab.study.store import database, participants
from tprlab.texts.errors import InputError


@contextmanager
def store():
    with TemporaryDirectory() as folder:
        database.create(Path(folder, "study.sqlite"), simulated=False)
        with database.writing(Path(folder, "study.sqlite")) as db, database.transaction(db):
            yield db


def sign_up(db, design, claim, recruitment_id=None):
    return enrolment.sign_up(db, design, enrolment.adopt(db, design), "", claim, recruitment_id)


def present(db):
    return [each for each in participants.all_participants(db) if each.standing == "active"]


@settings(max_examples=40)
@given(
    conditions=st.integers(2, 6),
    seed=st.integers(0, 99),
    leavers=st.lists(st.tuples(st.integers(0, 5), st.integers(0, 99), st.booleans()), max_size=12),
)
def test_the_open_link_completes_the_balance_whoever_leaves(conditions, seed, leavers):
    design = make_design(conditions, conditions, seed=seed, recruitment="open")
    complete, claims = slot_count(design, ""), map(str, range(10_000))
    with store() as db:
        for arrivals, choice, withdraws in leavers:
            for _ in range(min(arrivals + 1, complete - len(present(db)))):
                sign_up(db, design, next(claims))
            leaver = present(db)[choice % len(present(db))].id
            (participants.erase if withdraws else enrolment.drop)(db, leaver)
        for _ in range(complete - len(present(db))):
            sign_up(db, design, next(claims))
        assert imbalances([each.tasks for each in present(db)], conditions) == (0, 0, 0)
        assert len({each.slot for each in present(db)}) == complete


def test_a_long_silence_frees_the_slot_but_not_between_sittings(monkeypatch):
    steps = [{"sitting": {"after_hours": 48}}, "tasks"]
    now = time.time()
    for design, hours, slot in [
        (make_design(recruitment="open"), 23, 1),
        (make_design(recruitment="open"), 25, 0),
        (make_design(recruitment="open", steps=steps), 71, 1),
        (make_design(recruitment="open", steps=steps), 73, 0),
    ]:
        with store() as db, monkeypatch.context() as patch:
            sign_up(db, design, "first")
            patch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
            assert sign_up(db, design, "second").slot == slot


def test_a_repeated_sign_up_is_one_participant_and_a_known_id_opens_nothing():
    design = make_design(recruitment="open", participants=2)
    with store() as db:
        first = sign_up(db, design, "a", "prolific-1")
        assert sign_up(db, design, "a", "prolific-1").token == first.token
        with pytest.raises(enrolment.RefusedError, match="already_started"):
            sign_up(db, design, "b", "prolific-1")
        sign_up(db, design, "c")
        with pytest.raises(enrolment.RefusedError, match="full"):
            sign_up(db, design, "d")


@pytest.mark.parametrize("count", [None, 3, 11])
def test_private_links_follow_the_plan_and_are_made_once(count):
    design = make_design(3, 3, groups=["a", "b"])
    with store() as db:
        for _ in range(2):
            enrolment.invite(db, design, enrolment.adopt(db, design), count)
        assert [(p.id, p.group, p.slot) for p in present(db)] == seats(design, count)
        assert all(len(each.token) == 32 for each in present(db))


def test_a_dropout_with_a_private_link_gets_a_successor():
    design = make_design()
    with store() as db:
        enrolment.invite(db, design, enrolment.adopt(db, design))
        successor = enrolment.drop(db, "P02")
        assert (successor.id, successor.slot) == ("P05", 1)
        with pytest.raises(InputError, match="dropped"):
            enrolment.drop(db, "P02")


def test_a_changed_protocol_applies_only_to_those_who_have_not_started():
    before, reworded, widened = make_design(), make_design(title="Mended"), make_design(3, 3)
    with store() as db:
        enrolment.invite(db, before, enrolment.adopt(db, before))
        participants.record_consent(db, "P02")
        started = enrolment.named(db, "P02")

        assert enrolment.adopt(db, reworded) == enrolment.adopt(db, reworded) == 2
        assert [(p.version, p.slot) for p in present(db)] == [(2, 0), (1, 1), (2, 2), (2, 3)]

        # P02's tasks are no slot of the new design, so they fill none.
        enrolment.adopt(db, widened)
        assert Counter(p.slot for p in present(db) if p.version == 3) == {0: 1, 1: 1, 2: 1}
        assert enrolment.named(db, "P02") == started
