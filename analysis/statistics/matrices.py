"""A formula's variables and terms as columns, coded and named as R does it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...study.protocol.settings import nearest
from ...texts.errors import InputError, quote_all
from .formula import Formula, Node, Term, Terms
from .threads import on_one_thread

MAX_COLUMNS = 1_000
INTERCEPT = "(Intercept)"

_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
_FUNCTIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "I": np.asarray,
    "abs": np.abs,
    "exp": np.exp,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "log1p": np.log1p,
    "scale": lambda values: (values - np.nanmean(values)) / np.nanstd(values, ddof=1),
    "sqrt": np.sqrt,
}
_FACTORS = ("factor", "as.factor")


class Factor(NamedTuple):
    codes: np.ndarray
    """Each row's level, or -1 where it has none."""
    levels: list[str]

    def take(self, rows: np.ndarray) -> Factor:
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Factor(codes, [self.levels[code] for code in used])


Variable = np.ndarray | Factor


def factor(values: Any) -> Factor:
    """Levels in a categorical's own order, or else sorted. An empty text is no level."""
    codes, found = pd.factorize(values, sort=True)
    names = [_level_name(value) for value in found]
    order = [place for place, name in enumerate(names) if name]
    if not isinstance(found, pd.CategoricalIndex) and all(isinstance(v, str) for v in found):
        order.sort(key=lambda place: (names[place].casefold(), names[place].swapcase()))
    recoded = np.full(len(names) + 1, -1)
    recoded[order] = range(len(order))
    return Factor(recoded[codes], [names[place] for place in order])


def _level_name(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def variables(table: pd.DataFrame, formula: Formula) -> tuple[dict[Node, Variable], np.ndarray]:
    """Each variable, in the rows that have them all; and which rows those are."""
    with np.errstate(all="ignore"):
        values = {node: _evaluate(node, table) for node in formula.variables}
    kept = np.ones(len(table), dtype=bool)
    for value in values.values():
        kept &= value.codes >= 0 if isinstance(value, Factor) else ~np.isnan(value)
    for node, value in values.items():
        if not isinstance(value, Factor) and (count := np.isinf(value[kept]).sum()):
            raise InputError(
                f'"{node}" is infinite or undefined in {count} of {kept.sum()} rows, as the log of '
                "0 is. For an outcome with zeros, `tprlab analyze` gives the ratio of sums."
            )
    taken = {n: v.take(kept) if isinstance(v, Factor) else v[kept] for n, v in values.items()}
    return taken, kept


def _evaluate(node: Node, table: pd.DataFrame) -> Variable:
    if node.kind == "name":
        name = node.text.strip("`")
        if name not in table:
            remedy = nearest(name, map(str, table.columns))
            raise InputError(f'The table has no column "{name}". {remedy}')
        column = table[name].infer_objects()
        is_number = column.dtype.kind in "iuf"
        return column.to_numpy(dtype=float, na_value=np.nan) if is_number else factor(column)
    if node.kind == "number":
        return np.full(len(table), float(node.text))
    if node.text in _FACTORS:
        inner = _evaluate(node.parts[0], table)
        return inner if isinstance(inner, Factor) else factor(inner)

    parts = [numbers(_evaluate(part, table), part) for part in node.parts]
    if node.kind == "(":
        return parts[0]
    if node.kind in _ARITHMETIC:
        result = _ARITHMETIC[node.kind](*([0.0, *parts][-2:]))
    elif node.text in _FUNCTIONS:
        result = _FUNCTIONS[node.text](parts[0])
    else:
        known = quote_all([*_FUNCTIONS, *_FACTORS])
        raise InputError(f'"{node}" cannot be worked out. A formula may use {known}.')
    # The log of a negative number must not pass for a missing one, and be dropped unseen.
    return np.where(np.isnan(result) & ~np.isnan(parts).any(axis=0), np.inf, result)


def numbers(value: Variable, node: Node) -> np.ndarray:
    if isinstance(value, Factor):
        raise InputError(f'"{node}" must hold numbers, but has {quote_all(value.levels[:3])}.')
    return value


def columns(terms: Terms, values: Mapping[Node, Variable], rows: int) -> dict[str, np.ndarray]:
    """The model matrix, with each factor's first level as its reference."""
    matrix = {INTERCEPT: np.ones(rows)} if terms.intercept else {}
    has_constant = terms.intercept
    for place, term in enumerate(terms.terms):
        product = {"": np.ones(rows)}
        for node in term:
            value = values[node]
            if not isinstance(value, Factor):
                own = {str(node): value}
            else:
                if len(value.levels) < 2:
                    raise InputError(f'"{node}" has only one level, so it can have no effect.')
                _check_width(len(matrix) + len(product) * len(value.levels), node)
                rest = set(term) - {node}
                implied = any(rest <= set(earlier) for earlier in terms.terms[:place]) or not rest
                first, has_constant = int(implied and has_constant), True
                coded = list(enumerate(value.levels))[first:]
                own = {f"{node}{level}": value.codes == code for code, level in coded}
            product = {
                f"{before}:{name}" if before else name: column * other
                for name, other in own.items()
                for before, column in product.items()
            }
        if twice := matrix.keys() & product.keys():
            raise InputError(f"Two terms would be called {quote_all(twice)}. Rename a column.")
        matrix |= product
    return matrix


def _check_width(width: int, node: Node) -> None:
    if width > MAX_COLUMNS:
        raise InputError(
            f'With the levels of "{node}", the model is over the limit of {MAX_COLUMNS:,} columns. '
            "If it holds numbers, convert it; if it is a grouping, write it after a bar."
        )


def grouping(by: Term, values: Mapping[Node, Variable]) -> Factor:
    """The levels of a variable, or those combinations of several that occur."""
    factors = [each if isinstance(each := values[node], Factor) else factor(each) for node in by]
    if len(factors) == 1:
        return factors[0]
    found, codes = np.unique([each.codes for each in factors], axis=1, return_inverse=True)
    names = [":".join(f.levels[c] for f, c in zip(factors, row, strict=True)) for row in found.T]
    return Factor(codes.ravel(), names)


@on_one_thread
def independent(matrix: np.ndarray) -> list[int]:
    """The columns that are no combination of earlier ones."""
    basis = np.empty((matrix.shape[1], len(matrix)))
    kept: list[int] = []
    for place, column in enumerate(matrix.T):
        rest, known = column, basis[: len(kept)]
        # The second pass takes out what rounding left of the first.
        for _ in range(2):
            rest = rest - (known @ rest) @ known
        if (length := np.linalg.norm(rest)) > 1e-7 * np.linalg.norm(column):
            basis[len(kept)] = rest / length
            kept.append(place)
    return kept
