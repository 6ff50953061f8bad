"""The one description of a column, from which codebook, help text and methods are made."""

from dataclasses import dataclass

from ..settings import Settings


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    label: str
    unit: str
    """`text` or `yes/no` for a column that holds no number."""
    template: str
    """The definition, with each setting that it depends on as `{name}`."""
    numerator: tuple[str, ...] = ()
    denominator: tuple[str, ...] = ()
    """A ratio is the product of its numerator's columns over the product of its denominator's.
    For several segments each column is summed first."""
    scale: float = 1
    """What a ratio is multiplied by, to have its unit."""

    @property
    def is_ratio(self) -> bool:
        return bool(self.numerator)

    @property
    def settings(self) -> list[str]:
        return [name for name in Settings.__slots__ if f"{{{name}}}" in self.template]

    @property
    def formula(self) -> str:
        sides = [side for side in (self.numerator, self.denominator) if side]
        parts = (side[0] if len(side) == 1 else f"({' * '.join(side)})" for side in sides)
        return f"{self.scale:.12g} * " * (self.scale != 1) + " / ".join(parts)

    def definition(self, settings: Settings) -> str:
        return fill_in(self.template, settings)


def fill_in(template: str, settings: Settings) -> str:
    return template.format_map(
        {name: f"{value:,.12g}" for name, value in settings.thresholds.items()}
    )


def ratio(
    name: str, label: str, unit: str, template: str, formula: str, *, scale: float = 1
) -> Entry:
    """The entry of a ratio whose formula reads like `a * b / c * d`."""
    above, below = (tuple(side.split(" * ")) for side in formula.split(" / "))
    return Entry(name, label, unit, template, above, below, scale)
