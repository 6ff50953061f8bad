"""A failed validation, said so that a translation scholar can mend the file."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ...texts.errors import InputError
from .settings import Mistake, Place
from .yaml_file import Written

_MAPPING = 'needs settings of its own, indented below it as "setting: value"'
_NEEDS = {
    "bool_parsing": "must be yes or no",
    "bool_type": "must be yes or no",
    "int_parsing": "must be a whole number",
    "int_type": "must be a whole number",
    "float_parsing": "must be a number, such as 2.5",
    "float_type": "must be a number",
    "string_type": 'must be one text (with quotation marks around it, if it contains ": ")',
    "list_type": 'must be a list, written [a, b] or as lines that start with "- "',
    "tuple_type": "must be a list of two, written [low, high]",
    "dict_type": _MAPPING,
    "model_type": _MAPPING,
    "literal_error": "must be {expected}",
    "greater_than": "must be above {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be below {lt}",
    "less_than_equal": "must be at most {le}",
    "too_short": "needs at least {min_length}",
    "too_long": "can have at most {max_length}",
    "string_too_long": "can have at most {max_length} characters",
    "string_pattern_mismatch": "must be an address that starts with https://",
}


def explain(error: ValidationError, written: Written) -> InputError:
    """The first mistake: later ones often follow from it."""
    details = error.errors()[0]
    place = _written_place(details["loc"], written)
    cause = details.get("ctx", {}).get("error")
    if isinstance(cause, Mistake):
        return written.error((*place, *cause.place), str(cause))
    return written.error(place, _problem(details, place))


def _written_place(place: Place, written: Written) -> Place:
    """Pydantic adds the name of a union's branch, which is no part of the file."""
    if place and place not in written.lines and "-" in str(place[-1]):
        return place[:-1]
    return place


def _problem(details: ErrorDetails, place: Place) -> str:
    name = next((f'"{part}"' for part in reversed(place) if isinstance(part, str)), "the protocol")
    if details["type"] == "missing":
        if isinstance(place[-1], int):
            return f"{name} {_NEEDS['tuple_type']}."
        return f'{name} is missing. Add a line "{place[-1]}: ...".'
    if place and isinstance(place[-1], int):
        name = f"entry {place[-1] + 1} of {name}"
    needs = _NEEDS.get(details["type"])
    if needs is None:
        return f"{name} is not valid. {details['msg']}."
    needs = needs.format_map(details.get("ctx", {})).replace("'", '"')
    given = details["input"]
    if isinstance(given, str) and len(given) < 60:
        return f'{name} {needs}, but is "{given}".'
    return f"{name} {needs}."
