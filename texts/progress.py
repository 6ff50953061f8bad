"""How slow work in any layer tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with what is being done, the units done so far and the units in all."""


def silent(task: str, done: int, total: int) -> None:
    """Progress that nobody watches."""
