"""The columns of a researcher's table that name people, and so must not reach the results."""

import re
from collections.abc import Collection, Iterable

_HEADING = re.compile(
    r"ip_?address|location_?(latitude|longitude|accuracy)|recipient_?(email|(first|last)_?name)"
    r"|username|prolific_?p?id|(worker|assignment|hit)_?id"
    r"|(what_is_)?(your_)?((full_|first_?|last_?|sur)?name|e_?mail(_?address)?)[?:]?"
    r"|adresse_e_mail|e_mail_adresse|dirección_de_correo_electrónico"
)
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")


def is_identifying(column: str) -> bool:
    """By its name, as `column_name` gives it."""
    return bool(_HEADING.fullmatch(column))


def identifies(cells: Iterable[str], ids: Collection[str] = ()) -> bool:
    """Whether most of a column, whatever it is called, is e-mail addresses or casefolded `ids`."""
    given = [cell.casefold() for cell in cells if cell]
    return 2 * sum(cell in ids or bool(_ADDRESS.fullmatch(cell)) for cell in given) > len(given)
