"""The most text that an engine takes."""

from .interface import EngineError

MAX_SOURCE = 5_000
MAX_PREFIX = 10_000


def check_source(source: str) -> None:
    if len(source) > MAX_SOURCE:
        raise EngineError(
            f"A segment of {len(source):,} characters is too long for an engine, which takes "
            f"{MAX_SOURCE:,}. Split it into paragraphs or sentences."
        )


def check_prefix(prefix: str) -> None:
    if len(prefix) > MAX_PREFIX:
        raise EngineError(
            f"A translation of {len(prefix):,} characters is too long for an engine, which takes "
            f"{MAX_PREFIX:,}."
        )
