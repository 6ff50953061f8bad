"""An exclusion rule, as the analyst states it."""

from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from ..study.protocol.settings import Mistake, Settings, as_list
from ..texts.headers import column_name
from ..texts.segments import clean_text

Values = Annotated[tuple[Annotated[str, AfterValidator(clean_text)], ...], BeforeValidator(as_list)]
Column = Annotated[str, AfterValidator(column_name)]


class Rule(Settings):
    """Leaves out the segments whose `column` meets any of the tests."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    column: Column
    values: Values = ()
    """It is one of these or, for `flags`, has one of them."""
    other_than: Values = ()
    above: float | None = None
    below: float | None = None
    deviations: float | None = Field(default=None, gt=0)
    """It lies more standard deviations than this from the mean of the segments still kept."""
    per: Annotated[tuple[Column, ...], BeforeValidator(as_list)] = ()
    """The columns within whose values that mean is taken. It is always taken within a study."""
    session: str = ""
    """The rule holds in this session only."""
    reason: str = ""

    @model_validator(mode="after")
    def _tests_something(self) -> Self:
        if not self._tests():
            raise Mistake(
                'say what to leave out, with "values", "other_than", "above", "below" or '
                '"deviations".'
            )
        if self.per and not self.deviations:
            raise Mistake('"per" goes with "deviations". Add that, or remove it.', "per")
        if self.above is not None and self.below is not None and self.above < self.below:
            raise Mistake('"above" is less than "below", so this would leave out everything.')
        return self

    def __str__(self) -> str:
        where = f" in {self.session}" if self.session else ""
        return f"{self.column} {' or '.join(self._tests())}{where}"

    def _tests(self) -> list[str]:
        has, lacks = ("include", "include none of") if self.column == "flags" else ("is", "is not")
        tests = []
        if self.values:
            tests.append(f"{has} {' or '.join(self.values)}")
        if self.other_than:
            tests.append(f"{lacks} {' or '.join(self.other_than)}")
        if self.below is not None:
            tests.append(f"is below {self.below:,.12g}")
        if self.above is not None:
            tests.append(f"is above {self.above:,.12g}")
        if self.deviations:
            per = f" per {' and '.join(self.per)}" if self.per else ""
            tests.append(f"is over {self.deviations:g} SD from its mean{per}")
        return tests
