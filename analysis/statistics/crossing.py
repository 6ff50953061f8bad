"""Who did what, on which text and when; and so which conditions can be told apart."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from .matrices import Factor, factor, independent

RANDOM_DOCUMENTS = 6
"""From this many on, documents are taken as a sample of texts."""

Pair = tuple[int, int]
"""A condition and its baseline, by their places among the conditions."""


class Crossing:
    """The design that some segments really have, whatever the protocol intended."""

    def __init__(self, rows: pd.DataFrame, conditions: Sequence[str]) -> None:
        self.rows = rows
        present = set(rows["condition"].unique())
        self.conditions = [name for name in conditions if name in present]
        self.condition = pd.Index(self.conditions).get_indexer(pd.Index(rows["condition"]))
        self.participant, self.document, self.item = (
            self._factor(name) for name in ("participant", "document", "item")
        )
        self.documents = len(self.document.levels)
        self.random_documents = self.documents >= RANDOM_DOCUMENTS
        repeated = len(self.item.levels) < len(rows)
        self.has_items = repeated and not is_constant(self.item.codes, self.document.codes)
        """Whether the rows are parts of documents, and some were done more than once."""
        self.pairs: list[Pair] = [(a, b) for b, a in combinations(range(len(self.conditions)), 2)]

    def _factor(self, name: str) -> Factor:
        """Rows that lack a value share a level of their own, but each is an item apart."""
        codes, levels = factor(self.rows[name] if name in self.rows else np.full(len(self), ""))
        unknown = codes < 0
        count = int(unknown.sum() if name == "item" else unknown.any())
        codes[unknown] = len(levels) + np.arange(count)
        return Factor(codes, [*levels, *map(_unknown, range(count))])

    def __len__(self) -> int:
        return len(self.rows)

    def known(self, name: str) -> np.ndarray | None:
        """A count or a place in an order, if every row has one."""
        if name not in self.rows:
            return None
        values = self.rows[name].to_numpy(dtype=float)
        return None if np.isnan(values).any() else values

    def meetings(self, by: Factor) -> np.ndarray:
        """The number of rows, levels by conditions."""
        shape = len(by.levels), len(self.conditions)
        cells = by.codes * shape[1] + self.condition
        return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)

    def links(self, by: Factor, pair: Pair) -> bool:
        """Whether some level has both conditions, or a chain of shared levels leads between."""
        met = (self.meetings(by) > 0).astype(float)
        return bool(np.linalg.matrix_power(np.sign(met.T @ met), len(self.conditions))[pair] > 0)

    @cached_property
    def within(self) -> bool:
        return bool(((self.meetings(self.participant) > 0).sum(axis=1) > 1).any())

    @cached_property
    def order(self) -> np.ndarray | None:
        """Numbers that grow through each participant's work, if they order its conditions."""
        task, position = self.known("task"), self.known("position")
        if task is None and position is None:
            return None
        keys = [each for each in (task, position) if each is not None]
        order = np.unique(keys, axis=1, return_inverse=True)[1].ravel()
        moments = self.participant.codes * len(self) + order
        return order if is_constant(self.condition, moments) else None

    @cached_property
    def adjustments(self) -> dict[str, np.ndarray | Factor]:
        """What a comparison allows for, by its name in the model."""
        found: dict[str, np.ndarray | Factor] = {}
        if 1 < self.documents < RANDOM_DOCUMENTS:
            found["document"] = self.document
        counts = {"log_words": self.words, "log_position": self.known("position")}
        counts["log_task"] = self.known("task")
        return found | {name: _centred_log(n) for name, n in counts.items() if n is not None}

    @cached_property
    def words(self) -> np.ndarray | None:
        """Of each source, at least 1. A few that are not known are taken to be of middle length."""
        if "source_words" not in self.rows or self.rows["source_words"].isna().mean() > 0.1:
            return None
        words = self.rows["source_words"]
        return words.fillna(words.median()).to_numpy(dtype=float).clip(1)

    @cached_property
    def noun(self) -> str:
        """What a row is. A table may have one for each participant, condition and document."""
        cells = self.participant.codes * len(self.conditions) + self.condition
        whole = len(np.unique(cells * self.documents + self.document.codes)) == len(self)
        return "task" if whole else "segment"

    @cached_property
    def parts(self) -> np.ndarray:
        """Each row's document or, if its halves or blocks were rotated, its part of that."""
        if not self.has_items:
            return self.document.codes
        cells = self.participant.codes * len(self.conditions) + self.condition
        cells = cells * self.documents + self.document.codes
        parts, before = pd.Series(self.item.codes), None
        while before is None or not parts.equals(before):
            before = parts
            parts = parts.groupby(cells).transform("min").groupby(self.item.codes).transform("min")
        return pd.factorize(parts)[0]

    def obstacle(self, pair: Pair, matrix: np.ndarray, weights: np.ndarray) -> str:
        """Why a contrast of a pair in a model matrix can have no p-value, if so."""
        condition, baseline = (self.conditions[place] for place in pair)
        has = self.meetings(self.participant)[:, list(pair)] > 0
        only = (has & ~has[:, ::-1]).sum(axis=0)
        if len(self.participant.levels) < 2:
            return "There is only one participant, so condition cannot be separated from person."
        if not self.links(self.participant, pair) and only.min() < 2:
            lone = baseline if only[1] < 2 else condition
            return (
                f"Only one participant worked in {lone}, and nobody in both, so condition cannot "
                "be separated from person."
            )
        if self.documents > 1 and not self.links(self.document, pair):
            return (
                f"No document was done in both {condition} and {baseline}, so condition cannot be "
                "separated from document."
            )
        if self.documents == 1 and self.has_items and not self.links(self.item, pair):
            return (
                f"No segment was done in both {condition} and {baseline}, so condition cannot be "
                "separated from the text."
            )
        if only.min() < 2 and (first := self._always_first(pair)):
            return (
                f"Everyone who worked in both did all of {first} first, so condition cannot be "
                "separated from order."
            )
        if not is_estimable(matrix, weights):
            return (
                "Condition cannot be separated from document, order and the other terms together."
            )
        if self._spare_participants(matrix, between=bool(only.min() >= 2)) < 1:
            return (
                "There are too few participants to separate condition from person, once "
                "document, order and the other terms are adjusted for."
            )
        return ""

    def _always_first(self, pair: Pair) -> str:
        if self.order is None:
            return ""
        starts, ends = np.full((2, len(self.conditions), len(self.participant.levels)), np.nan)
        np.fmin.at(starts, (self.condition, self.participant.codes), self.order)
        np.fmax.at(ends, (self.condition, self.participant.codes), self.order)
        for first, second in (pair, pair[::-1]):
            lead = starts[second] - ends[first]
            if (lead > 0).any() and not (lead < 0).any():
                return self.conditions[first]
        return ""

    def _spare_participants(self, matrix: np.ndarray, *, between: bool) -> int:
        """The degrees of freedom that are left to see how participants differ."""
        people = self.participant.codes
        cells = people * len(self.conditions) + self.condition
        _, firsts, cells = np.unique(cells, return_index=True, return_inverse=True)
        coarse = matrix[firsts][:, np.isclose(matrix, matrix[firsts][cells]).all(axis=0)]
        if between:
            return len(firsts) - len(independent(coarse))
        same = np.diff(people[firsts]) == 0
        return int(same.sum()) - len(independent(np.diff(coarse, axis=0)[same].round(9)))

    def caveats(self) -> list[str]:
        """What a reader should know of a design whose conditions can be compared."""
        found = []
        if self.within and self.order is None:
            found.append(
                "The order in which participants met the conditions is unknown in these data, so "
                "the effects are not adjusted for it."
            )
        if not self.has_items and self.document.levels == [_unknown(0)]:
            found.append(
                "Which texts were done in which condition is unknown in these data, so a "
                "difference may be due to the texts."
            )
        if not self.within:
            found.append(
                "Each participant worked in one condition, so the comparison holds only if they "
                "were assigned at random."
            )
        for name, noun in (("group", "group"), ("target_language", "target language")):
            by = self._factor(name)
            if not all(self.links(by, pair) for pair in self.pairs):
                found.append(f"Some conditions share no {noun}: a difference may be due to that.")
        if self.documents > 1 and self.has_items:
            apart = [pair for pair in self.pairs if not self.links(self.item, pair)]
            if any(self.links(self.document, pair) for pair in apart):
                found.append(
                    "Some conditions share no segment, so the comparison holds only if segments "
                    "were assigned at random."
                )
        return found


def _unknown(place: int) -> str:
    return f"(unknown {place + 1})"


def is_constant(values: np.ndarray, groups: np.ndarray) -> bool:
    _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
    return bool((values == values[firsts][places]).all())


def is_estimable(matrix: np.ndarray, weights: np.ndarray) -> bool:
    """Whether a combination of coefficients is the same whichever redundant columns are dropped."""
    kept = independent(matrix)
    if len(kept) == matrix.shape[1]:
        return True
    recipes = np.linalg.lstsq(matrix[:, kept], matrix)[0]
    return np.allclose(weights[kept] @ recipes, weights, atol=1e-6)


def indicators(variables: Mapping[str, np.ndarray | Factor]) -> dict[str, np.ndarray]:
    """Numbers as they are, and a factor as a column for each level but its first."""
    found = {}
    for name, values in variables.items():
        if isinstance(values, Factor):
            levels = list(enumerate(values.levels))[1:]
            found |= {f"{name}{level}": 1.0 * (values.codes == code) for code, level in levels}
        else:
            found[name] = values
    return found


def _centred_log(values: np.ndarray) -> np.ndarray:
    """Counted from 1, since a table may count from 0."""
    logs = np.log(values + max(0, 1 - values.min()))
    return (logs - logs.mean()).round(12)
