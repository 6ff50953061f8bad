"""Every comparison of one study."""

import difflib
from collections.abc import Iterator, Sequence
from functools import cached_property

import pandas as pd

from ...texts.errors import InputError, quote_all
from .comparison import Comparison
from .covariates import ALIASES
from .outcomes import TIMES, USUAL, columns_of, find_outcome
from .plan import Plan
from .sentences import listed


class Findings:
    """`segments` must have the covariates and moderators already."""

    def __init__(self, study: str, segments: pd.DataFrame, plan: Plan) -> None:
        self.study, self.segments, self.plan = study, segments, plan
        self._made: dict[str, Comparison] = {}

    def _has(self, outcome: str) -> bool:
        return bool(find_outcome(outcome, self.segments).is_known(self.segments).any())

    @cached_property
    def time(self) -> str:
        return next(filter(self._has, TIMES), TIMES[0])

    @property
    def primary(self) -> str:
        return self.plan.options.primary or self.time

    def compare(self, outcome: str) -> Comparison:
        if outcome not in self._made:
            primary = outcome == self.primary
            self._made[outcome] = Comparison(self.segments, outcome, self.plan, primary=primary)
        return self._made[outcome]

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """The primary outcome, those asked for, and the usual ones that can be compared."""
        named = dict.fromkeys([self.primary, *self.plan.options.outcomes])
        usual = [self.compare(name) for name in USUAL if name not in named and self._has(name)]
        return [*map(self.compare, named), *(each for each in usual if not each.reason)]

    @property
    def exploratory_sentences(self) -> list[str]:
        """A design that allows no test of the primary outcome need not say so ten times."""
        primary, *others = self.comparisons
        said = set(primary.effects["reason"]) - {""}
        rows = [row for each in others for row in each.effects.to_dict("records")]
        return [row["sentence"] for row in rows if row["reason"] not in said]

    @cached_property
    def notes(self) -> list[str]:
        """One that holds for only some outcomes names them."""
        outcomes: dict[str, list[str]] = {}
        for each in self.comparisons:
            for note in each.notes:
                outcomes.setdefault(note, []).append(each.label)
        tested = {each.label for each in self.comparisons if each.estimates["p"].notna().any()}
        tested.add(self.comparisons[0].label)
        own = [
            note if tested <= set(labels) else f"{listed(labels)}: {note}"
            for note, labels in outcomes.items()
        ]
        return [*self._departures(), *own]

    def _departures(self) -> Iterator[str]:
        options, stated = self.plan.options, self.plan.stated
        if not options.primary and self.primary != TIMES[0]:
            yield "Fdur is not known, so the primary outcome is Tdur."
        if self.primary != (stated.primary or self.time):
            yield "The primary outcome was not named in the protocol before the study began."
        if options.margin and not self.plan.was_stated("margin"):
            yield "This margin was not stated in the protocol before the study began."
        yield from (problem for _, problem in self.unknown_names())

    def unknown_names(self) -> Iterator[tuple[tuple[str, str], str]]:
        """Each setting and name that this study lacks, with what to say of it."""
        options, columns = self.plan.options, list(self.segments.columns)
        for setting, names in (("primary", [options.primary]), ("outcomes", options.outcomes)):
            parts = [part for name in names if name not in columns for part in columns_of(name)]
            for name in (name for name in parts if name and name not in columns):
                problem = f'The outcome "{name}" is no column of the segments.'
                yield (setting, name), problem + _hint(name, columns)
        for setting in ("covariates", "moderators"):
            for name in (name for name in getattr(options, setting) if name not in columns):
                problem = (
                    f'The {setting[:-1]} "{name}" is no column of the segments or participants, '
                    "no scale, and no question that was given a single answer."
                )
                yield (setting, name), problem + _hint(name, [*ALIASES, *columns])
        conditions = self.plan.conditions(self.segments)
        if (name := options.baseline) and conditions and name not in conditions:
            problem = f'The baseline "{name}" is none of the conditions {quote_all(conditions)}.'
            yield ("baseline", name), problem


def check_names(studies: Sequence[Findings]) -> None:
    """Refuse a name that the analyst gave and no study has. One in a protocol is only noted,
    since it can no longer be mended."""
    first, *others = (dict(each.unknown_names()) for each in studies)
    for key, problem in first.items():
        if key[0] in studies[0].plan.asked.given and all(key in other for other in others):
            raise InputError(problem)


def _hint(name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0.5)
    return f' Did you mean "{close[0]}"?' if close else ""
