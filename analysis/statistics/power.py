"""The chance that a protocol finds an effect, from simulated studies under the default analysis."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

import numpy as np
import pandas as pd

from ...study.assignment.plan import seats
from ...study.assignment.rotation import analysed_tasks
from ...study.design import Design
from ...study.protocol.model import MAX_PARTICIPANTS
from ...texts.errors import InputError
from ...texts.progress import Progress, silent
from ...texts.words import count_words
from .crossing import Crossing
from .default_model import DefaultModel, evaluate
from .fitting import Fit
from .holm import holm
from .mixed import ModelFrame
from .plan import Plan
from .sentences import ALPHA
from .variation import DEFAULT, Variation

MAX_ROWS = 200_000


def length(design: Design) -> int:
    """The segments that the first participant does, without practice."""
    group = next(filter(design.protocol.translates, design.protocol.groups), None)
    if group is None:
        raise InputError("Nobody translates in this study, so there is no time to compare.")
    return sum(len(task.segments) for task in analysed_tasks(design, group, 0))


def planned_rows(design: Design, participants: int, segments: int) -> pd.DataFrame:
    """Who would do what, with each document stretched or cut so that each does `segments`."""
    if participants > MAX_PARTICIPANTS or participants * segments > MAX_ROWS:
        raise InputError(
            f"The limit is {MAX_PARTICIPANTS:,} participants, and {MAX_ROWS:,} segments in all."
        )
    stretch = segments / length(design)

    @cache
    def words(group: str, document: str) -> list[int]:
        return [count_words(each.source) for each in design.document(group, document)]

    rows = []
    for name, group, slot in seats(design, participants):
        for number, task in enumerate(analysed_tasks(design, group, slot), start=1):
            lengths = words(group, task.document)
            start, end = (round(place * stretch) for place in (task.first - 1, task.last))
            about = name, task.condition, task.document, number
            rows += [
                (*about, f"{task.document}/{place}", position, lengths[place % len(lengths)])
                for position, place in enumerate(range(start, max(end, start + 1)), start=1)
            ]
    names = ["participant", "condition", "document", "task", "item", "position", "source_words"]
    return pd.DataFrame(rows, columns=names)


def simulated_times(
    crossing: Crossing, variation: Variation, ratio: float, rng: np.random.Generator
) -> np.ndarray:
    """Log times, with the last condition taking `ratio` times as long as the others."""
    count = len(crossing.conditions)
    times = np.log(ratio) * (crossing.condition == count - 1)
    times += rng.normal(0, variation.residual, len(crossing))
    for name, (level, slope) in variation.spreads.items():
        # Fewer documents are taken as they are: the effect is the one on these texts.
        if name != "document" or crossing.random_documents:
            codes, levels = getattr(crossing, name)
            own = rng.normal(0, slope / np.sqrt(2), (len(levels), count))
            times += (own + rng.normal(0, level, (len(levels), 1)))[codes, crossing.condition]
    return times


def power(
    design: Design,
    participants: Sequence[int],
    segments: Sequence[int],
    *,
    ratio: float,
    variation: Variation = DEFAULT,
    margin: float | None = None,
    runs: int = 500,
    seed: int = 1,
    progress: Progress = silent,
) -> pd.DataFrame:
    """A row for each number of participants and of segments, for the last condition against the
    baseline: `power` to find the difference and `no_slower` by the margin, or else a `reason`."""
    plan = Plan(protocols=(design.protocol,))
    sizes = [planned_rows(design, *size) for size in product(participants, segments)]
    found = []
    for number, rows in enumerate(sizes):
        crossing = Crossing(rows, plan.conditions(rows))
        if len(crossing.conditions) < 2:
            raise InputError("Power needs at least two conditions, with a participant in each.")
        model, pair = DefaultModel(crossing), (len(crossing.conditions) - 1, 0)
        people = len(crossing.participant.levels)
        row = {"participants": people, "segments": round(len(rows) / people)}
        row |= {"condition": crossing.conditions[-1], "baseline": crossing.conditions[0]}
        outcomes = [(np.nan, np.nan)]
        if not (reason := model.obstacle(pair, model.contrast(pair))):
            rng, outcomes = np.random.default_rng(seed), []
            for run, outcome in zip(
                range(runs), _studies(model, variation, ratio, margin, rng), strict=False
            ):
                outcomes.append(outcome)
                progress("Simulating", number * runs + run + 1, len(sizes) * runs)
        shares = dict(zip(("power", "no_slower"), np.mean(outcomes, axis=0), strict=True))
        found.append(row | shares | {"reason": reason})
    return pd.DataFrame(found)


def _studies(
    model: DefaultModel,
    variation: Variation,
    ratio: float,
    margin: float | None,
    rng: np.random.Generator,
) -> Iterator[tuple[float, float]]:
    """Whether each found the difference, and showed that it is no slower. The design's
    cross-products are worked out once for all of them."""
    crossing = model.crossing
    frame = ModelFrame(model.table(np.ones(len(crossing))), model.formula)
    pairs = [pair for pair in crossing.pairs if not model.obstacle(pair, model.contrast(pair))]
    contrasts = [model.contrast(pair) for pair in pairs]
    wanted = pairs.index((len(crossing.conditions) - 1, 0))

    def is_shown(p: np.ndarray) -> bool:
        return (p if len(p) == 1 else holm(pd.Series(p)))[wanted] < ALPHA

    while True:
        fit = Fit(frame.layout, simulated_times(crossing, variation, ratio, rng))
        found = evaluate(frame, fit, contrasts)
        right_way = found.estimate[wanted] * np.log(ratio) >= 0
        no_slower = is_shown(found.p_below(np.log1p(margin))) if margin else np.nan
        yield is_shown(found.p) and right_way, no_slower
