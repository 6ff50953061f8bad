"""What the dashboard knows of one study or set of logs before it is analysed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..analysis import Store, find_stores
from ..study.store.database import STUDY_FILE
from .roster import Roster, read_roster


@dataclass(frozen=True)
class Dataset:
    """Real or simulated data. Two data sets are never shown together."""

    key: str
    """Its name in the address."""
    name: str
    store: Store
    roster: Roster | None
    """None for logs that come without their study's store."""

    @property
    def simulated(self) -> bool:
        return self.store.simulated

    @property
    def title(self) -> str:
        return self.roster.protocol.title if self.roster else self.name

    @property
    def managed(self) -> bool:
        """Whether it is the study itself, and not a rehearsal or a copy."""
        return bool(self.roster) and not self.simulated and self.store.path.name == STUDY_FILE

    @property
    def basis(self) -> str:
        """While this stays the same, what was found of an unchanged participant still holds."""
        if self.roster is None:
            return str(self.store.stamp)
        return f"{self.roster.identity} {self.roster.withdrawn}"

    @property
    def stamps(self) -> dict[str, str]:
        return self.roster.stamps if self.roster else {}


def list_datasets(paths: Sequence[Path]) -> tuple[Dataset, ...]:
    datasets = []
    for kind, stores in find_stores(*paths).items():
        seen = Counter[str]()
        for store in stores:
            seen[store.study] += 1
            number = seen[store.study]
            name = store.study if number == 1 else f"{store.study} ({number})"
            # Read even if the files look the same: a commit shows some time after it is written.
            roster = read_roster(store.path) if store.is_database else None
            datasets.append(Dataset(f"{kind}:{name}", name, store, roster))
    return tuple(datasets)


def choose(datasets: Sequence[Dataset], key: str) -> Dataset | None:
    """The one asked for; or else real data, and while there is none a rehearsal."""

    def rank(each: Dataset) -> tuple[bool, bool, bool]:
        return each.key != key, not each.store.has_data, each.simulated

    return min(datasets, key=rank, default=None)
