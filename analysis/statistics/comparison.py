"""One outcome of one study, compared between its conditions."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..measures.wording import POOLED
from . import checks, sentences
from .columns import TABLES, shaped
from .covariates import as_variable, is_filled, is_partly_numeric
from .crossing import Crossing, Pair
from .default_model import DefaultModel, evaluate
from .estimators import NOTHING, ByModel, Ratio, by_sums
from .fitting import Estimate
from .holm import holm
from .matrices import Factor
from .mixed import MixedModel
from .moderation import moderate
from .numbers import odd_cell
from .observations import MODEL, SUMS, Observations, has_all


class Comparison(Observations):
    """Of any rows of `Results.segments`. docs/statistics.md describes its tables.

    Each is worked out when first asked for. Odd data gives a reason, never an error.
    """

    def __repr__(self) -> str:
        return "\n".join([*self.effects["sentence"], *self.notes])

    @cached_property
    def design(self) -> DefaultModel:
        return DefaultModel(self.crossing, self._variables(self.rows))

    def _variables(self, rows: pd.DataFrame, but: str = "") -> dict[str, np.ndarray | Factor]:
        return {safe: as_variable(rows[c]) for safe, c in self.covariates.items() if c != but}

    @cached_property
    def by_model(self) -> ByModel | None:
        modelled = self.method == MODEL and not self.reason
        return ByModel(self.design, self._parts[:, 0]) if modelled else None

    @cached_property
    def _ratios(self) -> dict[Pair, Ratio]:
        return {} if self.reason else {pair: self._ratio(pair) for pair in self.crossing.pairs}

    def _ratio(self, pair: Pair) -> Ratio:
        weights = self.design.contrast(pair)
        if self.by_model:
            ratio = self.by_model.ratio(pair, weights)
        elif reason := self.design.obstacle(pair, weights):
            ratio = Ratio(NOTHING, reason)
        else:
            cells = np.zeros(len(self.crossing.conditions))
            cells[list(pair)] = 1, -1
            signs, conditions = self.measure.signs, self.crossing.condition
            ratio = by_sums(self.design, self._parts, signs, conditions, cells)
        return ratio

    @property
    def model(self) -> MixedModel | None:
        """Only if some effect rests on it."""
        tested = any(not ratio.reason for ratio in self._ratios.values())
        return self.by_model.model if self.by_model and tested else None

    @property
    def _is_whole(self) -> bool:
        """Whether the model separates every pair of conditions."""
        return bool(self.model) and not any(ratio.reason for ratio in self._ratios.values())

    @property
    def formula(self) -> str:
        return self.model.formula if self.model else ""

    def _names(self, pair: Pair) -> dict[str, str]:
        condition, baseline = (self.crossing.conditions[place] for place in pair)
        return {"condition": condition, "baseline": baseline}

    @cached_property
    def estimates(self) -> pd.DataFrame:
        """The first columns of `effects`, without the time that the checks take."""
        rows = []
        for pair, ratio in self._ratios.items():
            rows.append(self._names(pair) | ratio.columns)
            if ratio.reason:
                observed = self._figures(self.crossing.condition)
                rows[-1]["ratio"] = observed[pair[0]] / (observed[pair[1]] or np.nan)
        about = {"label": self.label, "role": self.role, "method": self.method}
        table = shaped("estimates", rows or [{"reason": self.reason}], self.head | about)
        return table.assign(p_holm=holm(table["p"]))

    @cached_property
    def effects(self) -> pd.DataFrame:
        rows = self.estimates.to_dict("records")
        for row, (pair, ratio) in zip(rows, self._ratios.items(), strict=False):
            row |= self._extent(pair)
            if not ratio.reason:
                row |= self._limits(ratio.found) | self._checks(pair)
        table = shaped("effects", rows)
        table = table.assign(
            **{name: holm(table[name]) for name in ("p_no_slower", "p_equivalent")}
        )
        manner = {
            "modelled": self.method == MODEL,
            "noun": "" if self.reason else self.crossing.noun,
            "scope": "" if self.reason or self.crossing.random_documents else " on these texts",
            "corrected": bool(table["p"].count() > 1),
        }
        words = [
            sentences.of_effect(row, self.measure, **manner) for row in table.to_dict("records")
        ]
        return table.assign(sentence=pd.Series(words, dtype="str"))

    def _extent(self, pair: Pair) -> dict[str, float]:
        met = self.crossing.meetings(self.crossing.participant)[:, list(pair)]
        return {
            "participants": int(met.any(axis=1).sum()),
            "segments": int(met.sum()),
            "condition_zeros": self._zeros[pair[0]],
            "baseline_zeros": self._zeros[pair[1]],
        }

    def _limits(self, found: Estimate) -> dict[str, float]:
        limits = {}
        if self.measure.is_time:
            limits["largest_slowdown"] = max(0, np.expm1(min(found.interval()[1][0], 700)))
        if self.role == "primary" and (margin := self.plan.margin):
            no_slower = found.p_below(np.log1p(margin))[0]
            no_faster = 1 - found.p_below(-np.log1p(margin))[0]
            limits |= {"margin": margin, "p_no_slower": no_slower}
            limits["p_equivalent"] = max(no_slower, no_faster)
        return limits

    @cached_property
    def _observed(self) -> np.ndarray:
        """Participants by conditions."""
        figures = self._figures(self.crossing.participant.codes, self.crossing.condition)
        return figures.unstack().to_numpy()

    @cached_property
    def own_figures(self) -> pd.DataFrame:
        """Participants by conditions: without texts and order if there is a model to say what
        they did, or else per source word."""
        if self.reason:
            return pd.DataFrame()
        crossing = self.crossing
        keys = [crossing.participant.codes, crossing.condition]
        if self.model and self._is_whole:
            rest = checks.without_texts_and_order(self.design, self.model)
            figures = pd.Series(rest).groupby(keys).mean().map(np.exp)
        else:
            figures = self._figures(*keys, per=self._words)
        return pd.DataFrame(
            figures.unstack().to_numpy(), crossing.participant.levels, crossing.conditions
        )

    @cached_property
    def _unflagged(self) -> Comparison | None:
        flagged = is_filled(self.rows["flags"]) if "flags" in self.rows else np.array(False)
        if not flagged.any():
            return None
        rest = Comparison(self.rows[~flagged], self.outcome, self.plan)
        # The same kind of ratio, even if the flagged rows were the only zeros.
        rest.method = self.method
        return rest

    def _checks(self, pair: Pair) -> dict[str, float]:
        modelled = self.method == MODEL
        figures = np.log(self._observed) if modelled else self._observed
        test = checks.by_participant_test(self.crossing, figures, pair)
        found = {"by_participant_p": test.p[0], "flagged_segments": 0}
        if modelled:
            found["by_participant_ratio"] = np.exp(test.estimate[0])
        if rest := self._unflagged:
            names = self._names(pair)
            counts = [each.rows["condition"].isin(names.values()).sum() for each in (self, rest)]
            found["flagged_segments"] = counts[0] - counts[1]
            for row in rest.estimates.to_dict("records"):
                if names.items() <= row.items() and not row["reason"]:
                    found |= {f"unflagged_{n}": row[n] for n in ("ratio", "lower", "upper", "p")}
        return found

    @cached_property
    def means(self) -> pd.DataFrame:
        """The model's marginal means where all conditions can be compared, or else as observed."""
        if not len(self.rows):
            return shaped("means", [])
        met = self.crossing.meetings(self.crossing.participant)
        table = {
            "condition": self.crossing.conditions,
            "unit": self.measure.unit,
            "kind": "geometric mean" if self.method == MODEL else "pooled",
            "mean": self._figures(self.crossing.condition).to_numpy(),
            "zeros": self._zeros.to_numpy(),
            "participants": (met > 0).sum(axis=0),
            "segments": met.sum(axis=0),
        }
        if (model := self.model) and self._is_whole:
            weights = [self.design.marginal_mean(place) for place in range(met.shape[1])]
            found = evaluate(model.frame, model.fit, weights)
            mean, lower, upper = np.exp([found.estimate, *found.interval()])
            table |= {"kind": "marginal mean", "mean": mean, "lower": lower, "upper": upper}
        return shaped("means", pd.DataFrame(table), self.head)

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """Without tests if some conditions are confounded, since a term then stands for more."""
        if not self.model:
            return shaped("coefficients", [])
        table = self.model.coefficients.reset_index()
        if not self._is_whole:
            table = table[["term", "estimate"]]
        return shaped("coefficients", table, self.head | {"formula": self.formula})

    @cached_property
    def variances(self) -> pd.DataFrame:
        return shaped("variances", self.model.variances if self.model else [], self.head)

    @cached_property
    def residuals(self) -> pd.DataFrame:
        if not self.model:
            return shaped("residuals", [])
        found = {"fitted": self.model.fitted, "residual": self.model.residuals}
        about = self.rows.filter(TABLES["residuals"]).reset_index(drop=True)
        return shaped("residuals", about.assign(**found), self.head)

    @cached_property
    def own_effects(self) -> pd.DataFrame:
        if self.reason:
            return shaped("own_effects", [])
        own = self._observed
        adjusted = self.own_figures.to_numpy() if self._is_whole else np.full(own.shape, np.nan)
        rows = [
            {"participant": name, "ratio": own[n, a] / (own[n, b] or np.nan)}
            | {"adjusted_ratio": adjusted[n, a] / adjusted[n, b]}
            | self._names((a, b))
            for a, b in self._ratios
            for n, name in enumerate(self.crossing.participant.levels)
            if not np.isnan(own[n, [a, b]]).any()
        ]
        return shaped("own_effects", rows, self.head)

    @cached_property
    def moderated(self) -> dict[str, tuple[list[dict[str, Any]], ByModel | None]]:
        """Each moderator's rows and model."""
        found = {}
        for name in () if self.reason else self.plan.options.moderators:
            rows = self.rows.loc[has_all(self.rows, [name])] if name in self.rows else self.rows[:0]
            crossing = Crossing(rows, self._conditions)
            if crossing.conditions != self.crossing.conditions:
                found[name] = [{"reason": "It is not known in every condition."}], None
                continue
            variables, moderator = self._variables(rows, but=name), as_variable(rows[name])
            modelled = self.method == MODEL
            found[name] = moderate(crossing, self.measure, variables, moderator, modelled=modelled)
        return found

    @cached_property
    def moderation(self) -> pd.DataFrame:
        rows = [
            row | {"moderator": name} for name, (own, _) in self.moderated.items() for row in own
        ]
        table = shaped("moderation", rows, self.head)
        table["p_holm"] = table.groupby(["moderator", "kind"])["p"].transform(holm)
        words = [sentences.of_moderation(row, self.measure) for row in table.to_dict("records")]
        return table.assign(sentence=pd.Series(words, dtype="str"))

    @cached_property
    def notes(self) -> list[str]:
        return [] if self.reason else list(self._notes())

    def _notes(self) -> Iterator[str]:
        if self._unassigned:
            yield f"Segments left out for want of a participant or condition: {self._unassigned}."
        if self._unknown:
            yield f"Segments left out for want of a value: {self._unknown}."
        for name in dict.fromkeys([*self.covariates.values(), *self.plan.options.moderators]):
            if name in self.rows and is_partly_numeric(self.rows[name]):
                odd = odd_cell(self.rows[name])
                yield f'"{name}" is taken as categories, not as numbers, since it holds "{odd}".'
        if self._incomplete:
            yield f"Segments left out of the models for a missing covariate: {self._incomplete}."
        if any(not ratio.reason for ratio in self._ratios.values()):
            yield from self.crossing.caveats()
        if self.measure.is_time and self.method == SUMS:
            yield "Some times are zero, so the comparison is of sums, and not a model of logs."
        if self.method == SUMS and self.plan.options.covariates:
            yield "A ratio of sums is not adjusted for covariates."
        if self.outcome == "hter" and "hter_label" in self.rows:
            labels = set(self.rows["hter_label"]) - {"", "HTER"}
            yield from (
                f"Where the engine writes too, it is the {label}, not an editing rate."
                for label in labels
            )
        if self.outcome in POOLED:
            yield f"{self.label} is compared as a mean of segments' scores, not as a corpus score."
        if self.outcome in ("esr", "ideal_keystrokes"):
            yield "The ideal typist's job differs by condition, so this says nothing of effort."
        if self.model:
            for safe, name in self.covariates.items():
                if safe not in self.design.adjustments:
                    yield f'The covariate "{name}" is constant, or repeats other terms.'
                elif safe != name:
                    yield f'In the model, "{name}" is called {safe}.'
            yield from self.model.notes
