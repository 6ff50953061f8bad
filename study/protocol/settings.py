"""The ground rules that every part of a protocol shares."""

import difflib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, get_args

import regex
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationInfo,
    field_validator,
    model_validator,
)

from ...texts.errors import quote_all

Place = tuple[str | int, ...]
"""Keys and list positions that lead to a value in a protocol."""

_DECIMAL_COMMA = regex.compile(r"[-+]?[0-9]+,[0-9]+")
_THOUSANDS_OR_DECIMALS = regex.compile(r"[-+]?[1-9][0-9]{0,2}(?:,[0-9]{3}|\.[0-9]{2}0)")


class Mistake(ValueError):
    """Something wrong at a place in the protocol, counted from the part being checked."""

    def __init__(self, problem: str, *place: str | int) -> None:
        super().__init__(problem)
        self.place: Place = place


def named_file(folder: Path, name: str, *place: str | int) -> Path:
    """The file that the protocol names at this place."""
    if (folder / name).is_file():
        return folder / name
    if (folder / unicodedata.normalize("NFD", name)).is_file():
        problem = f'the name of the file "{name}" has its accents stored apart, as on a Mac.'
        raise Mistake(f"{problem} Rename the file, typing its name again.", *place)
    raise Mistake(f'there is no file "{name}" in {folder}. Check its name.', *place)


def nearest(name: str, known: Iterable[str]) -> str:
    """The remedy for a name that is not known."""
    known = list(known)
    close = difflib.get_close_matches(name.lower(), known, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Choose from {quote_all(known)}."


def require_defined(name: str, defined: Iterable[str], use: str, *place: str | int) -> None:
    """Refuse a reference to something undefined. `use` reads like `condition "a" uses engine`."""
    if name not in defined:
        raise Mistake(
            f'{use} "{name}", which is not defined. Defined: {quote_all(defined)}.', *place
        )


class Settings(BaseModel):
    """A mapping in a protocol. A setting left empty has its default."""

    model_config = ConfigDict(allow_inf_nan=False, serialize_by_alias=True)

    @model_validator(mode="before")
    @classmethod
    def _known_settings(cls, given: Any) -> Any:
        if given is None:
            return cls.with_defaults({})
        if not isinstance(given, dict):
            return given
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for name in given:
            if name not in known:
                raise Mistake(f'there is no setting "{name}" here. {nearest(name, known)}', name)
        return cls.with_defaults({key: value for key, value in given.items() if value is not None})

    @field_validator("*", mode="before")
    @classmethod
    def _numbers_as_typed(cls, given: Any, info: ValidationInfo) -> Any:
        annotation = cls.model_fields[info.field_name or ""].annotation
        return _with_points(given) if _takes_numbers(annotation) else given

    @classmethod
    def with_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Add the defaults that depend on other settings."""
        return given


def _takes_numbers(annotation: Any) -> bool:
    return annotation in (int, float) or any(map(_takes_numbers, get_args(annotation)))


def _with_points(given: Any, *place: str | int) -> Any:
    """0.4 for `0,4`. Read as it stands, `1.000` would be 1 for someone who means a thousand."""
    if isinstance(given, dict):
        return {key: _with_points(value, *place, key) for key, value in given.items()}
    if isinstance(given, list):
        return [_with_points(value, *place, n) for n, value in enumerate(given)]
    if not isinstance(given, str):
        return given
    if _THOUSANDS_OR_DECIMALS.fullmatch(given):
        whole, part = regex.sub("[.,]", "", given), float(given.replace(",", "."))
        raise Mistake(f'"{given}" can be read in two ways. Write {whole} or {part:g}.', *place)
    return given.replace(",", ".") if _DECIMAL_COMMA.fullmatch(given) else given


def _language(code: str) -> str:
    if not regex.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", code):
        raise Mistake(f'"{code}" is not a language code. Write a code such as en, fr or zh-CN.')
    base, *rest = code.replace("_", "-").split("-")
    return "-".join([base.lower(), *rest])


def _distinct(names: list[str]) -> list[str]:
    for position, name in enumerate(names):
        if name in names[:position]:
            raise Mistake(f'"{name}" is listed twice. Remove one.', position)
    return names


def as_list(value: Any) -> Any:
    """Let one value stand for a list of one."""
    return [value] if isinstance(value, str) else value


def lower_case(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


Language = Annotated[str, AfterValidator(_language)]
Names = Annotated[list[str], BeforeValidator(as_list), AfterValidator(_distinct)]
AnyCase = BeforeValidator(lower_case)
