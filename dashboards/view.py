"""What is being looked at. All of it lives in the address, so Back and reloading keep it."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self
from urllib.parse import parse_qs, urlencode

FILTERS = ("condition", "participant", "document")


@dataclass(frozen=True, slots=True)
class View:
    page: str = ""
    data: str = ""
    """The key of a data set. Empty follows the study from its rehearsal to its real data."""
    condition: tuple[str, ...] = ()
    participant: tuple[str, ...] = ()
    document: tuple[str, ...] = ()
    show: str = ""
    """The page's own choice: a measure, a grouping or the column to sort by."""
    sheet: str = ""
    """Which part of a long table."""

    @classmethod
    def parse(cls, search: str | None) -> Self:
        given = parse_qs((search or "").removeprefix("?"))
        values: dict[str, Any] = {
            name: tuple(given[name]) if name in FILTERS else given[name][0]
            for name in cls.__slots__
            if name in given
        }
        return cls(**values)

    @property
    def filters(self) -> dict[str, tuple[str, ...]]:
        return {name: getattr(self, name) for name in FILTERS if getattr(self, name)}

    def link(self, **changes: Any) -> str:
        values = asdict(replace(self, **changes))
        return "?" + urlencode({name: each for name, each in values.items() if each}, doseq=True)

    def link_to_page(self, page: str) -> str:
        return self.link(page=page, show="", sheet="")
