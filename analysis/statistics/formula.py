"""lme4's formulas, taken apart. Nothing in a formula is ever run as code."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ...texts.errors import InputError

MAX_LENGTH = 2_000
MAX_DEPTH = 40
MAX_TERMS = 500

_TOKEN = re.compile(
    r"""\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<name>`[^`]+`|(?:[^\W\d]|\.)[\w.]*)|(?P<sign>\|\||\S))""",
    re.VERBOSE,
)
# How tightly each operator binds, as in R.
_BINDING = {"~": 1, "|": 2, "||": 2, "+": 3, "-": 3, "*": 4, "/": 4, ":": 5, "^": 7}
_UNARY = 6


class Node(NamedTuple):
    """`kind` is `name`, `number`, `call`, `(` or an operator."""

    kind: str
    text: str = ""
    parts: tuple[Node, ...] = ()

    def __str__(self) -> str:
        """As R prints it in the name of a coefficient."""
        if self.kind in ("name", "number"):
            return self.text
        if self.kind in ("call", "("):
            return f"{self.text}({', '.join(map(str, self.parts))})"
        if len(self.parts) == 1:
            return f"{self.kind}{self.parts[0]}"
        return (self.kind if self.kind in "/:^" else f" {self.kind} ").join(map(str, self.parts))


Term = tuple[Node, ...]
"""The variables of a main effect or an interaction."""


@dataclass(frozen=True)
class Terms:
    intercept: bool
    terms: list[Term]


@dataclass(frozen=True)
class Formula:
    outcome: Node
    fixed: Terms
    random: list[tuple[Terms, Term]]
    """What varies, and the variables by whose levels it does."""

    @property
    def variables(self) -> list[Node]:
        terms = [*self.fixed.terms]
        for varying, by in self.random:
            terms += [*varying.terms, by]
        return list(dict.fromkeys([self.outcome, *(node for term in terms for node in term)]))


def parse(formula: str) -> Formula:
    if len(formula) > MAX_LENGTH:
        raise InputError(f"The formula is over the limit of {MAX_LENGTH:,} characters.")
    try:
        tree = _Parser(formula).whole()
        if tree.kind != "~":
            raise ValueError('it needs an outcome and a "~", as in y ~ c + (1 + c | p)')
        bars: list[Node] = []
        fixed = _terms(tree.parts[1], bars)
    except RecursionError:
        raise InputError("The formula has too many terms. Shorten it.") from None
    except ValueError as error:
        raise InputError(f'The formula "{formula}" cannot be read: {error}.') from None

    random = []
    for bar in bars:
        varying, groups = (_terms(part, None) for part in bar.parts)
        blocks = [varying]
        if bar.kind == "||":
            blocks = [Terms(True, [])] * varying.intercept
            blocks += [Terms(False, [term]) for term in varying.terms]
        if not groups.terms or not (varying.intercept or varying.terms):
            raise InputError(f'"({bar})" needs something on each side of the bar, as in (1 | p).')
        random += [(block, by) for by in groups.terms for block in blocks]
    return Formula(tree.parts[0], fixed, random)


class _Parser:
    def __init__(self, formula: str) -> None:
        found = [(each.lastgroup or "", each[0].strip()) for each in _TOKEN.finditer(formula)]
        self.tokens = [("end", ""), *reversed(found)]

    def whole(self) -> Node:
        tree = self.expression(0, 0)
        self.expect("")
        return tree

    def expect(self, wanted: str) -> None:
        if (text := self.tokens.pop()[1]) != wanted:
            raise ValueError(f'"{text}" is out of place' if text else "a bracket is not closed")

    def expression(self, binding: int, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise ValueError("it is nested too deeply")
        left = self.operand(depth + 1)
        while _BINDING.get(sign := self.tokens[-1][1], 0) > binding:
            self.tokens.pop()
            right = self.expression(_BINDING[sign] - (sign == "^"), depth + 1)
            left = Node(sign, parts=(left, right))
        return left

    def operand(self, depth: int) -> Node:
        kind, text = self.tokens.pop()
        if text in ("-", "+"):
            return Node(text, parts=(self.expression(_UNARY, depth),))
        if kind == "name" and self.tokens[-1][1] == "(":
            self.tokens.pop()
            return Node("call", text, self.bracketed(depth))
        if text == "(":
            return Node("(", parts=self.bracketed(depth))
        if kind not in ("name", "number"):
            raise ValueError(f'"{text}" is out of place' if text else "it ends too soon")
        return Node(kind, text)

    def bracketed(self, depth: int) -> tuple[Node]:
        inner = self.expression(0, depth)
        self.expect(")")
        return (inner,)


def _terms(tree: Node, bars: list[Node] | None) -> Terms:
    """Main effects first, and the variables of each term in the order of first mention."""
    order: dict[Node, int] = {}
    intercept = True

    def expand(node: Node, removing: bool = False) -> list[frozenset[Node]]:
        nonlocal intercept
        if node.kind == "number" and node.text in ("0", "1"):
            intercept = (node.text == "1") != removing
            return []
        if node.kind in ("name", "call"):
            order.setdefault(node, len(order))
            return [frozenset([node])]
        if node.kind in ("|", "||") and bars is not None and not removing:
            bars.append(node)
            return []
        if node.kind not in ("(", "+", "-", "*", ":", "/", "^"):
            raise InputError(f'"{node}" cannot be a term of a formula. Put arithmetic in I(...).')
        if len(node.parts) == 1:
            inner = expand(node.parts[0], removing != (node.kind == "-"))
            return [] if node.kind == "-" else inner
        left = expand(node.parts[0], removing)
        if node.kind == "^":
            return _power(left, node.parts[1])
        return _combine(node.kind, left, expand(node.parts[1], removing != (node.kind == "-")))

    found = sorted(expand(tree), key=len)
    return Terms(intercept, [tuple(sorted(term, key=order.__getitem__)) for term in found])


def _combine(sign: str, left: list[frozenset], right: list[frozenset]) -> list[frozenset]:
    if len(left) * len(right) > MAX_TERMS:
        raise InputError(f"The formula is over the limit of {MAX_TERMS} terms.")
    crossed = [first | second for first in left for second in right]
    terms = {
        "+": left + right,
        "-": [term for term in left if term not in right],
        ":": crossed,
        "*": left + right + crossed,
        "/": left + [frozenset().union(*left, term) for term in right],
    }
    return list(dict.fromkeys(terms[sign]))


def _power(terms: list[frozenset], exponent: Node) -> list[frozenset]:
    if not exponent.text.isdecimal():
        raise InputError("In a formula, ^ takes a whole number. Put arithmetic in I(...).")
    result = terms
    for _ in range(min(int(exponent.text), len(terms)) - 1):
        result = _combine("*", result, terms)
    return result
