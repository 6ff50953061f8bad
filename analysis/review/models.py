"""Mixed models of reviewers' scores.

A text is one piece of evidence on its condition, however many reviewers have judged it. So the
texts have the terms that the study's times have, and the reviewers' terms are added to those.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..statistics.crossing import RANDOM_DOCUMENTS, Crossing, Pair, is_constant, is_estimable
from ..statistics.default_model import DefaultModel, Weights, evaluate
from ..statistics.estimators import NOTHING, model_or_reason
from ..statistics.fitting import Estimate
from ..statistics.matrices import independent
from ..statistics.mixed import MixedModel

RANDOM_REVIEWERS = RANDOM_DOCUMENTS
"""From this many on, reviewers are taken as a sample of people. Fewer are fixed effects."""
LEAST_SOURCES = 3
PACE = "log2_pace"


class Tested(NamedTuple):
    found: Estimate = NOTHING
    reason: str = ""
    formula: str = ""
    notes: Sequence[str] = ()
    model: _Model | None = None
    """With `weights`, what another program needs to repeat the test."""
    weights: Weights | None = None


class _Model:
    table: pd.DataFrame
    formula: str

    @cached_property
    def _fitted(self) -> MixedModel | str:
        if self.table["score"].nunique() < 2:
            return "Every judgement is the same."
        return model_or_reason(self.table, self.formula)

    def _test(self, weights: Weights) -> Tested:
        if self.table["source"].nunique() < LEAST_SOURCES:
            return Tested(reason=f"It takes at least {LEAST_SOURCES} source segments.")
        if isinstance(model := self._fitted, str):
            return Tested(reason=model)
        if not {name for name, weight in weights.items() if weight} <= set(model.frame.terms):
            return Tested(reason="It cannot be separated from the other terms.")
        found = evaluate(model.frame, model.fit, [weights])
        return Tested(found, "", self.formula, model.notes, self, weights)


class ScoreModel(_Model):
    """Of scores that single texts were given. With `pace`, the author's time is a term too."""

    def __init__(
        self, rows: pd.DataFrame, conditions: Sequence[str], *, pace: bool = False
    ) -> None:
        self._met = pd.crosstab(rows["reviewer"].to_numpy(), rows["condition"].to_numpy()) > 0
        rows = _unless_unanimous(rows)
        texts = rows.drop_duplicates("unit").assign(item=lambda texts: texts["source"])
        self.crossing = Crossing(texts, conditions)
        paces = {PACE: np.log2(texts["pace_ms"].to_numpy())} if pace else {}
        self.design = DefaultModel(self.crossing, paces)
        places = pd.Index(texts["unit"]).get_indexer(pd.Index(rows["unit"]))
        table = self.design.table(np.zeros(len(texts))).take(places).reset_index(drop=True)
        own = {name: rows[name].to_numpy() for name in ("score", "reviewer", "source")}
        self.table = table.assign(text=places.astype(str), **own)

        reviewers = rows["reviewer"].nunique()
        terms = [self.design.formula.partition(" ~ ")[2], *["reviewer"] * (reviewers > 1)]
        if reviewers >= RANDOM_REVIEWERS:
            terms[1:] = _random(self.table, ["reviewer", "reviewer:condition"])
        self.formula = f"score ~ {' + '.join([*terms, *_random(self.table, ['text'])])}"

    def difference(self, pair: Pair) -> Tested:
        crossing, weights = self.crossing, self.design.contrast(pair)
        names = " and ".join(crossing.conditions[place] for place in pair)
        if len(crossing.participant.levels) > 1 or crossing.rows["own_texts"].any():
            if reason := self.design.obstacle(pair, weights):
                return Tested(reason=reason)
        elif not crossing.links(crossing.item, pair):
            return Tested(reason=f"No source segment was judged in both {names}.")
        if not self._met[[crossing.conditions[place] for place in pair]].all(axis=1).any():
            return Tested(reason=f"No reviewer has judged both {names}.")
        return self._test(weights)

    def slope(self) -> Tested:
        """What a text scores more for having taken twice as long."""
        return self._test({PACE: 1})


class PreferenceModel(_Model):
    """Of one pair of conditions. Its mean is the effect, so a reviewer's term is their taste."""

    def __init__(self, rows: pd.DataFrame) -> None:
        rows = _unless_unanimous(rows)
        self.table = rows.reset_index(drop=True).assign(
            pair=rows["unit"].to_numpy().astype(str),
            item=rows["source"].to_numpy(),
            side=1.5 - rows["shown"].to_numpy(),
        )
        self._reviewers = sorted(set(rows["reviewer"]))
        self._fixed = 1 < len(self._reviewers) < RANDOM_REVIEWERS
        groupings = ["pair", "item", "participant", "baseline_participant"]
        groupings += ["document"] * (rows["document"].nunique() >= RANDOM_DOCUMENTS)
        groupings += ["reviewer"] * (not self._fixed)
        terms = ["1", *["side"] * (rows["shown"].nunique() > 1), *["reviewer"] * self._fixed]
        abilities = _abilities(self.table)
        self.table = pd.concat([self.table, abilities], axis=1)
        terms += [*abilities.columns, *_random(self.table, groupings)]
        self.formula = f"score ~ {' + '.join(terms)}"

    def mean(self) -> Tested:
        """For either side of the page alike, and for each reviewer alike."""
        authors = self.table[["participant", "baseline_participant"]].nunique().min()
        if self.table["own_texts"].any() and authors < 2:
            return Tested(reason="One side's texts are all by one participant.")
        others = self._reviewers[1:] * self._fixed
        shares = {f"reviewer{name}": 1 / len(self._reviewers) for name in others}
        return self._test({"(Intercept)": 1.0} | shares)


def _unless_unanimous(rows: pd.DataFrame) -> pd.DataFrame:
    """Reviewers who always agree leave no residual to fit, and are as good as one."""
    units = rows["unit"]
    if units.duplicated(keep=False).all() and is_constant(
        rows["score"].to_numpy(), units.to_numpy()
    ):
        return rows.drop_duplicates("unit").assign(reviewer="all", shown=1)
    return rows


def _abilities(pairs: pd.DataFrame) -> pd.DataFrame:
    """For each author, 1 where the text is theirs and -1 where the baseline's is.

    A good translator wins for one condition and then for the other, which cancels out. Where the
    design cannot tell that from the effect, as between participants, there are no such columns.
    """
    own, other = (pairs[side].to_numpy() for side in ("participant", "baseline_participant"))
    authors = np.unique([own, other])
    signs = 1.0 * (own[:, None] == authors) - (other[:, None] == authors)
    matrix = np.column_stack([np.ones(len(pairs)), signs])
    told = is_estimable(matrix, np.eye(len(authors) + 1)[0])
    kept = independent(matrix)[1:] if told and pairs["unit"].nunique() >= 2 * len(authors) else []
    return pd.DataFrame({f"author_{place}": matrix[:, place] for place in kept}, pairs.index)


def _random(table: pd.DataFrame, groupings: list[str]) -> list[str]:
    """An intercept for each grouping that has repeats, unless an earlier one is the same."""
    kept: dict[str, np.ndarray] = {}
    for name in groupings:
        codes = table.groupby(name.split(":"), observed=True).ngroup().to_numpy()
        same = (is_constant(codes, other) and is_constant(other, codes) for other in kept.values())
        if 0 < codes.max() < len(table) - 1 and not any(same):
            kept[name] = codes
    return [f"(1 | {name})" for name in kept]
