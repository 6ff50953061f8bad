"""Results in plain words. Each sentence says only what its row shows."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from .outcomes import Outcome

ALPHA = 0.05

Row = Mapping[Any, Any]


def listed(names: Sequence[str]) -> str:
    comma = "; " if any("," in name for name in names) else ", "
    last = "; and " if comma == "; " else " and "
    return last.join([comma.join(names[:-1]), *names[-1:]] if len(names) > 1 else names)


def write_p(p: float) -> str:
    """Never rounded across the level at which it is judged."""
    if p < 0.001:
        return "p < 0.001"
    if round(p, 3) == ALPHA and p < ALPHA:
        return f"p < {ALPHA}"
    return f"p = {p:.3f}" if p < 0.0995 else f"p = {p:.2f}"


def write_ratio(ratio: float) -> str:
    if ratio >= 1_000:
        return "over 1,000"
    return f"{ratio:.2f}" if ratio >= 0.1 or ratio == 0 else f"{max(ratio, 0.001):.3f}"


def write_share(share: float) -> str:
    """Never rounded to none or all."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:,.0%}"


def _evidence(row: Row, corrected: bool) -> str:
    interval = f"95% interval {write_ratio(row['lower'])} to {write_ratio(row['upper'])}"
    return f"({interval}, {write_p(row['p_holm'])}{' after Holm’s correction' * corrected})"


def of_effect(
    row: Row, outcome: Outcome, *, modelled: bool, noun: str, scope: str, corrected: bool
) -> str:
    """`scope` is " on these texts" or nothing."""
    condition, baseline, ratio = row["condition"], row["baseline"], row["ratio"]
    if not condition:
        return f"{outcome.label}: no comparison. {row['reason']}"
    if row["reason"]:
        head = f"{outcome.label}: no test of {condition} against {baseline}. {row['reason']}"
        if not math.isfinite(ratio):
            return head
        return f"{head} As a description only, the ratio is {write_ratio(ratio)}."

    if row["p_holm"] >= ALPHA:
        verdict = f"no clear difference between {condition} and {baseline}"
    elif outcome.is_time:
        verdict = f"{condition} was {'faster' if ratio < 1 else 'slower'} than {baseline}"
    else:
        verdict = f"{'lower' if ratio < 1 else 'higher'} in {condition} than in {baseline}"
    if modelled:
        size = f"A typical {noun} took {write_ratio(ratio)} times as long in {condition}"
    else:
        figure = f"Over all {noun}s it" if outcome.is_ratio else f"The mean per {noun}"
        size = f"{figure} was {write_ratio(ratio)} times as high in {condition}"
    parts = [f"{outcome.label}: {verdict}{scope}.", f"{size} {_evidence(row, corrected)}."]
    if row["condition_zeros"] or row["baseline_zeros"]:
        parts.append(
            f"It was zero in {write_share(row['condition_zeros'])} of the {noun}s in {condition} "
            f"and {write_share(row['baseline_zeros'])} in {baseline}."
        )
    if not math.isnan(row["margin"]):
        parts.append(_of_margin(row, outcome))
    elif row["largest_slowdown"] > 0 and row["role"] == "primary":
        slowdown = row["largest_slowdown"]
        most = f"up to {write_share(slowdown)} longer" if slowdown < 10 else "many times as long"
        parts.append(f"The interval allows {condition} to take {most}.")
    return " ".join(parts)


def _of_margin(row: Row, outcome: Outcome) -> str:
    condition, margin = row["condition"], f"{100 * row['margin']:g}%"
    more = "slower" if outcome.is_time else "higher"
    if row["p_equivalent"] < ALPHA:
        p = write_p(row["p_equivalent"])
        return f"The two are equivalent within the margin of {margin} ({p})."
    if row["p_no_slower"] < ALPHA:
        return (
            f"By the margin of {margin}, {condition} is no {more} ({write_p(row['p_no_slower'])}), "
            f"but the two are not shown to be equivalent ({write_p(row['p_equivalent'])})."
        )
    return (
        f"It is not ruled out that {condition} is {more} by the margin of {margin} or more "
        f"({write_p(row['p_no_slower'])})."
    )


def of_moderation(row: Row, outcome: Outcome) -> str:
    head = f"{outcome.label} by {row['moderator']}"
    if not row["condition"]:
        return f"{head}: no test. {row['reason']}"
    head = f"{head}, {row['level']}"
    pair = f"{row['condition']} to {row['baseline']}"
    if row["reason"]:
        return f"{head}: no test of {pair}. {row['reason']}"
    ratio, evidence = write_ratio(row["ratio"]), _evidence(row, row["p_holm"] != row["p"])
    if row["kind"] == "effect":
        return f"{head}: the ratio of {pair} is {ratio} {evidence}."
    verdict = "the effect differs" if row["p_holm"] < ALPHA else "no clear difference in the effect"
    return f"{head}: {verdict}. The ratio of {pair} is {ratio} times as high {evidence}."
