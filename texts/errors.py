"""The one kind of error that a user can mend without reading code."""

from pathlib import Path


class InputError(Exception):
    """Something wrong with what the user gave. Commands print it without a traceback."""


def located(path: Path | str, line: int | None, problem: str) -> InputError:
    """An error that reads `protocol.yaml, line 14: <problem and remedy>`."""
    place = f"{path}, line {line}" if line else str(path)
    return InputError(f"{place}: {problem}")
