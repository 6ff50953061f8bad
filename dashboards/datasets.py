"""What the dashboard knows of one store at one moment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..analysis import Results, Store
from .figures.style import Mark


@dataclass(frozen=True, eq=False)
class Dataset:
    """One study's real or simulated data. Two data sets are never shown together."""

    key: str
    """Its name in the address."""
    name: str
    store: Store
    title: str = ""
    marks: Mapping[str, Mark] = field(default_factory=dict)
    """Each condition's colour and symbol, in the protocol's order."""
    results: Results | None = None
    """None until it has been analysed, and while it cannot be."""
    problem: str = ""
    revision: int = 0
    """Changes only when there is something else to show."""


def choose(datasets: Sequence[Dataset], key: str) -> Dataset | None:
    """The one asked for; or else real data, and while there is none a rehearsal."""

    def rank(each: Dataset) -> tuple[bool, bool, bool]:
        return each.key != key, not each.store.has_data, each.store.simulated

    return min(datasets, key=rank, default=None)
