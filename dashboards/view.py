"""What is being looked at. All of it lives in the address, so Back and reloading keep it."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self
from urllib.parse import parse_qs, urlencode

from pydantic import ValidationError

from ..analysis import Settings
from ..analysis.rules import Rule
from ..texts.errors import InputError

FILTERS = ("condition", "participant", "document")
THRESHOLDS = ("pause_ms", "kdur_ms", "fdur_ms")
_OF_PAGE = ("show", "sheet", "columns", "point", "item", "against")


@dataclass(frozen=True, slots=True)
class View:
    page: str = ""
    data: str = ""
    """The key of a data set. Empty follows the study from its rehearsal to its real data."""
    condition: tuple[str, ...] = ()
    participant: tuple[str, ...] = ()
    document: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    """Exclusion rules, as JSON."""
    pause_ms: str = ""
    kdur_ms: str = ""
    fdur_ms: str = ""
    show: str = ""
    """The page's own choice: a measure, a grouping, a segment or the column to sort by."""
    sheet: str = ""
    """Which part of a long table."""
    columns: str = ""
    """Whether the table has all its columns."""
    point: str = ""
    """The point of a figure that led to the replay."""
    item: str = ""
    against: str = ""
    """What the versions of the item are compared with."""

    @classmethod
    def parse(cls, search: str | None) -> Self:
        given = parse_qs((search or "").removeprefix("?"))
        values: dict[str, Any] = {
            name: tuple(given[name]) if name in (*FILTERS, "exclude") else given[name][0]
            for name in cls.__slots__
            if name in given
        }
        return cls(**values)

    @property
    def filters(self) -> dict[str, tuple[str, ...]]:
        return {name: getattr(self, name) for name in FILTERS if getattr(self, name)}

    def settings(self, base: Settings) -> Settings:
        """All that the numbers depend on, as `analyze` takes it."""
        filters = [
            Rule(column=name, other_than=values, reason="filter")
            for name, values in self.filters.items()
        ]
        rules = (*filters, *base.exclude, *map(read_rule, self.exclude))
        moved = {
            name: _number(name, getattr(self, name)) for name in THRESHOLDS if getattr(self, name)
        }
        return replace(base, exclude=rules, **moved)

    def changed(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def link(self, **changes: Any) -> str:
        values = asdict(self.changed(**changes))
        return "?" + urlencode({name: each for name, each in values.items() if each}, doseq=True)

    def link_to_page(self, page: str, **changes: Any) -> str:
        return self.link(page=page, **dict.fromkeys(_OF_PAGE, "") | changes)

    def link_excluding(self, rule: Rule) -> str:
        return self.link(exclude=(*self.exclude, rule.model_dump_json(exclude_defaults=True)))


def read_rule(text: str) -> Rule:
    try:
        return Rule.model_validate_json(text)
    except ValidationError as error:
        reason = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise InputError(f"The rule {text} cannot be used: {reason}") from None


def _number(name: str, text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f'The setting "{name}" must be a number, not "{text}".') from None
