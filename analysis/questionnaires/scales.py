"""The scoring of the standard scales, whose items stand in their published order."""

from collections.abc import Callable, Sequence
from statistics import fmean


def sus(points: Sequence[float]) -> float:
    """The System Usability Scale, from 0 to 100. Its even items are worded against the system."""
    for_it, against = points[0::2], points[1::2]
    return 2.5 * (sum(point - 1 for point in for_it) + sum(5 - point for point in against))


SCORING: dict[str, Callable[[Sequence[float]], float]] = {"tlx": fmean, "sus": sus, "paas": fmean}
