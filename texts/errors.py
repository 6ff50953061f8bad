"""The one kind of error that a user can mend without reading code."""

from collections.abc import Iterable
from pathlib import Path


class InputError(Exception):
    """Something wrong with what the user gave. Commands print it without a traceback."""


def located(path: Path | str, line: int | None, problem: str) -> InputError:
    """An error that reads `protocol.yaml, line 14: <problem and remedy>`."""
    place = f"{path}, line {line}" if line else str(path)
    return InputError(f"{place}: {problem}")


def quote_all(names: Iterable[object]) -> str:
    """Names as a message lists them."""
    return ", ".join(f'"{name}"' for name in names) or "none"
