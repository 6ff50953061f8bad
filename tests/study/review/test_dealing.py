from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tprlab.study.review.dealing import in_order, make_cards, share_out, shuffled
from tprlab.study.review.texts import Text, blinded


def crossover(authors, conditions, segments):
    """Each author has one document in each condition."""
    return [
        Text(f"d{d}", n, f"s{d}.{n}", f"c{(a + d) % conditions}", f"P{a}", f"t{a}.{d}.{n}")
        for a in range(authors)
        for d in range(conditions)
        for n in range(segments)
    ]


def in_turn(texts, reviewers, each, seed, pairs=False):
    """As the server deals: each takes their part of a new plan for what is left."""
    chance, dealt, hands = Random(seed), Counter(), {}
    for turn, name in enumerate(reviewers):
        cards = make_cards(texts, dealt, chance, pairs=pairs)
        needs = {card: each - dealt[card] for card in cards}
        hands[name] = shuffled(share_out(needs, reviewers[turn:], chance)[name], chance)
        dealt.update(map(in_order, hands[name]))
    return hands, dealt


def spread(counts):
    return max(counts) - min(counts)


@settings(max_examples=25)
@given(st.integers(1, 3), st.integers(2, 3), st.integers(1, 5), st.integers(2, 6), st.integers())
def test_outside_reviewers_get_equal_shares_of_every_condition(rows, conditions, size, count, seed):
    texts = crossover(rows * conditions, conditions, size)
    hands, dealt = in_turn(texts, [f"R{n}" for n in range(count)], 2, seed)
    assert dealt == {(text,): 2 for text in texts}
    assert all(len(set(hand)) == len(hand) for hand in hands.values())
    assert spread([len(hand) for hand in hands.values()]) <= 1
    for condition in {text.condition for text in texts}:
        shares = [sum(card[0].condition == condition for card in hand) for hand in hands.values()]
        assert spread(shares) <= 1


@settings(max_examples=25)
@given(st.integers(2, 4), st.integers(1, 5), st.booleans(), st.integers())
def test_peers_never_get_their_own_and_every_text_is_covered(rows, size, pairs, seed):
    texts = crossover(2 * rows, 2, size)
    hands, dealt = in_turn(texts, [f"P{n}" for n in range(2 * rows)], 2, seed, pairs)
    assert all(text.author != name for name in hands for card in hands[name] for text in card)
    assert set(dealt.values()) == {2}
    assert Counter(text for card in dealt for text in card) == dict.fromkeys(texts, 1)
    assert all(len({text.place for text in card}) == 1 for card in dealt)


def test_peers_get_about_as_much_as_each_other():
    hands, _ = in_turn(crossover(12, 2, 10), [f"P{n}" for n in range(12)], 2, 1)
    assert {len(hand) for hand in hands.values()} <= {39, 40, 41}


def test_with_uneven_conditions_every_text_still_meets_each_other_condition():
    texts = crossover(7, 3, 1)
    cards = make_cards(texts, (), Random(1), pairs=True)
    met = {(one, other.condition) for card in cards for one, other in (card, card[::-1])}
    assert len(met) == 2 * len(texts)
    assert len(set(cards)) == len(cards) == 3 * (3 + 3 + 2)


def test_each_condition_stands_first_in_half_of_a_reviewers_pairs():
    hands, _ = in_turn(crossover(4, 2, 10), ["R1", "R2", "R3", "R4"], 2, 1, pairs=True)
    for hand in hands.values():
        assert Counter(card[0].condition for card in hand) == {"c0": 10, "c1": 10}


@pytest.mark.parametrize("pairs", [False, True])
def test_the_order_tells_nothing_of_condition_or_author(pairs):
    cards = make_cards(crossover(4, 2, 3), (), Random(0), pairs=pairs)
    orders = [[card[0] for card in shuffled(cards, Random(seed))] for seed in range(600)]
    for name in ("condition", "author"):
        values = [[getattr(text, name) for text in order] for order in orders]
        by_place = [[*Counter(sorted(column)).values()] for column in zip(*values, strict=True)]
        assert stats.chi2_contingency(by_place).pvalue > 0.01
    repeats = [a.condition == b.condition for order in orders for a, b in pairwise(order)]
    assert sum(repeats) / len(repeats) == pytest.approx(0.5 - 0.5 / (len(cards) - 1), abs=0.025)
    assert all(len({text.place for text in order[:6]}) == 6 for order in orders)


@pytest.mark.parametrize(
    "left",
    [
        " Où es-tu ? ",
        "Où  es-tu\u00a0?",
        "Où\tes-tu\u202f?\n",
        "Ou\u0300 es\u200b-tu ?",
        "\ufeffOù es\u00ad-tu \u2060 ?\x00",
    ],
)
def test_what_an_engine_or_an_editor_leaves_unseen_is_taken_out(left):
    assert blinded(left) == "Où es-tu ?"


def test_joiners_that_are_part_of_the_spelling_stay():
    assert blinded("می\u200cخواهم") == "می\u200cخواهم"
