"""Orders of conditions that balance position and carry-over (Williams 1949).

An order is a tuple of condition numbers that starts at 0. Adding each number in turn, modulo the
count, makes a Latin square of it, in which every condition meets every position once. In that
square, b follows a as often as the step b - a occurs in the order, so carry-over is balanced when
the orders together take every step equally often.
"""

import math
from collections import Counter
from functools import cache

Order = tuple[int, ...]


@cache
def balanced_orders(conditions: int, length: int) -> tuple[Order, ...]:
    """Orders of `length` tasks, whose squares together balance carry-over.

    A participant meets every condition before meeting any again. Each new pass starts with the
    condition that ended the last one (ABBA), since that adds no carry-over between two conditions.
    """
    passes, left = divmod(length, conditions)
    whole = _williams(conditions) if passes else [()]
    tails = _short_orders(conditions, left)
    return tuple(
        _chain([whole[square % len(whole)]] * passes + [tails[square % len(tails)]], conditions)
        for square in range(math.lcm(len(whole), len(tails)))
    )


def _williams(conditions: int) -> list[Order]:
    """0, 1, -1, 2, -2, ..., and for an odd count its mirror image too."""
    zigzag = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(conditions)]
    signs = (1, -1) if conditions % 2 and conditions > 1 else (1,)
    return [tuple(sign * number % conditions for number in zigzag) for sign in signs]


def _short_orders(conditions: int, length: int) -> list[Order]:
    """Orders through only some of the conditions, for which Williams gives no square."""
    if length < 2:
        return [(0,) * length]
    uses = math.lcm(conditions - 1, length - 1) // (conditions - 1)
    steps_left = Counter(dict.fromkeys(range(1, conditions), uses))

    def extend(done: list[Order], order: Order) -> list[Order] | None:
        if len(order) == length:
            return extend([*done, order], (0,)) if steps_left.total() else [*done, order]
        for step, left in steps_left.most_common():
            following = (order[-1] + step) % conditions
            if left and following not in order:
                steps_left[step] -= 1
                if found := extend(done, (*order, following)):
                    return found
                steps_left[step] += 1
        return None

    orders = extend([], (0,))
    assert orders, "the tests find orders for every allowed number of conditions"
    return orders


def _chain(parts: list[Order], conditions: int) -> Order:
    order: list[int] = []
    for part in parts:
        start = order[-1] if order else 0
        order += [(start + number) % conditions for number in part]
    return tuple(order)
