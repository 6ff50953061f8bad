from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.study.designs import imbalances, make_design
from tprlab.study.assignment.plan import quotas, seats
from tprlab.study.assignment.rotation import analysed_tasks, slot_count, slot_tasks
from tprlab.study.assignment.schedule import schedule
from tprlab.study.assignment.squares import balanced_orders
from tprlab.study.protocol.model import MAX_CONDITIONS


def full_design(design):
    return [analysed_tasks(design, "", slot) for slot in range(slot_count(design, ""))]


def test_four_conditions_give_the_williams_square():
    assert balanced_orders(4, 4) == ((0, 1, 3, 2),)


@pytest.mark.parametrize("conditions", range(1, MAX_CONDITIONS + 1))
def test_orders_exist_for_every_length(conditions):
    for length in range(1, 2 * conditions):
        steps = Counter()
        for order in balanced_orders(conditions, length):
            assert len(order) == length
            assert len(set(order[:conditions])) == min(length, conditions)
            steps.update((order[n] - order[n - 1]) % conditions for n in range(1, length))
        assert len({steps[step] for step in range(1, conditions)}) <= 1


@pytest.mark.parametrize(("conditions", "slots"), [(2, 4), (3, 18), (4, 16), (5, 50), (6, 36)])
def test_slots_of_a_square_design(conditions, slots):
    assert slot_count(make_design(conditions, conditions), "") == slots


@given(
    conditions=st.integers(2, 6),
    documents=st.integers(1, 8),
    block=st.sampled_from([None, 1, 2, 3]),
    practice=st.booleans(),
    order=st.sampled_from(["rotated", "fixed"]),
    seed=st.integers(0, 99),
)
def test_a_full_design_is_balanced(conditions, documents, block, practice, order, seed):
    rotation = {"block": block, "document_order": order, "practice": ["c0"] * practice}
    design = make_design(
        conditions, documents + practice, 4, seed=seed, steps=[{"tasks": rotation}]
    )
    paths = full_design(design)
    assert imbalances(paths, conditions) == (0, 0, 0)
    for slot, path in enumerate(paths):
        seen = [(t.document, n) for t in slot_tasks(design, "", slot)[0] for n in t.segments]
        assert len(seen) == len(set(seen)) == (documents + practice) * 4
        met = Counter(task.condition for task in path)
        assert len(met) == min(conditions, len(path))
        assert max(met.values()) - min(met.values()) <= 1
    if order == "rotated" and block is None:
        places = Counter((task.document, n) for path in paths for n, task in enumerate(path))
        assert len(places) == (documents + practice) * documents
        assert len(set(places.values())) == 1


@given(conditions=st.integers(2, 6), seed=st.integers(0, 99), participants=st.integers(1, 60))
def test_a_study_stopped_anywhere_is_nearly_balanced(conditions, seed, participants):
    design = make_design(conditions, conditions, seed=seed)
    paths = [analysed_tasks(design, "", seat.slot) for seat in seats(design, participants)]
    by_text, by_position, carry_over = imbalances(paths, conditions)
    assert max(by_text, by_position) <= (participants % conditions > 0)
    assert carry_over <= 2 * (participants % (conditions * (1 + conditions % 2)) > 0)


@given(conditions=st.integers(2, 6), documents=st.integers(1, 4))
def test_between_participants_everyone_keeps_one_condition(conditions, documents):
    names = [f"d{n}" for n in range(2 * documents)]
    steps = [{"tasks": {"documents": half}} for half in (names[:documents], names[documents:])]
    paths = full_design(make_design(conditions, 2 * documents, design="between", steps=steps))
    assert all(len({task.condition for task in path}) == 1 for path in paths)
    assert imbalances(paths, conditions) == (0, 0, 0)


@pytest.mark.parametrize("conditions", range(2, 7))
def test_carry_over_is_balanced_across_sittings(conditions):
    names = [f"d{n}" for n in range(2 * conditions)]
    first, second = ({"tasks": {"documents": d}} for d in (names[:conditions], names[conditions:]))
    design = make_design(conditions, 2 * conditions, steps=[first, "sitting", second])
    assert imbalances(full_design(design), conditions) == (0, 0, 0)


def test_the_seed_decides_the_order_of_slots():
    def first_conditions(seed):
        return [path[0].condition for path in full_design(make_design(4, 4, seed=seed))]

    assert first_conditions(1) == first_conditions(1) != first_conditions(2)


def test_groups_take_turns_and_have_their_own_quota():
    groups = {"students": {"participants": 4}, "professionals": {}}
    design = make_design(groups=groups, participants=6)
    assert quotas(design) == {"students": 4, "professionals": 2}
    assert [(seat.participant, seat.group[0], seat.slot) for seat in seats(design)] == [
        ("P01", "s", 0),
        ("P02", "p", 0),
        ("P03", "s", 1),
        ("P04", "p", 1),
        ("P05", "s", 2),
        ("P06", "s", 3),
    ]


def test_a_schedule_has_each_step_where_the_protocol_puts_it():
    item = {"id": "a", "text": "?", "type": "text"}
    design = make_design(
        documents=3,
        groups=["old", "new"],
        forms={"any": {"items": [item]}, "c1 only": {"items": [item | {"conditions": "c1"}]}},
        steps=[
            {"page": "For the new", "groups": "new"},
            {"typing": "Copy this."},
            {"practice": {"document": "d2"}},
            {
                "tasks": {
                    "after_segment": "any",
                    "before_task": [{"page": "About c0", "conditions": "c0"}],
                    "after_task": [{"form": "c1 only"}],
                    "between_tasks": [{"break": {"minutes": 2}}, "sitting"],
                }
            },
        ],
    )
    slot = next(n for n in (0, 1) if analysed_tasks(design, "old", n)[0].condition == "c0")
    assert [
        (stage.kind, stage.task and (stage.task.document, stage.task.condition), stage.form)
        for stage in schedule(design, "old", slot)
    ] == [
        ("typing", None, None),
        ("briefing", ("d2", "c0"), None),
        ("task", ("d2", "c0"), None),
        ("briefing", ("d2", "c1"), None),
        ("task", ("d2", "c1"), None),
        ("page", ("d0", "c0"), None),
        ("briefing", ("d0", "c0"), None),
        ("task", ("d0", "c0"), "any"),
        ("break", None, None),
        ("sitting", None, None),
        ("briefing", ("d1", "c1"), None),
        ("task", ("d1", "c1"), "any"),
        ("form", ("d1", "c1"), "c1 only"),
    ]
    assert schedule(design, "new", 0)[0].text == "For the new"
