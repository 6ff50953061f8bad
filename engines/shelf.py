"""What is slow to work out for a segment, kept in the study so that no participant waits for it."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from .digests import digest_of

FOLDER = "prepared"
"""Not the study's cache, which a withdrawal empties while others are at work."""


class Shelf:
    """Only ever a saving of time: what cannot be read or written is made again."""

    def __init__(self, study: Path | None, identity: str) -> None:
        self._study, self._identity = study, identity

    def fetch(self, source: str, make: Callable[[], Any]) -> Any:
        """What `make` gives, or gave to any process before, in the types of JSON."""
        if self._study is None:
            return make()
        file = self._study / FOLDER / f"{digest_of(self._identity, source)[:32]}.json"
        with suppress(OSError, ValueError):
            return json.loads(file.read_bytes())
        made = make()
        partial = file.with_suffix(f".{secrets.token_hex(4)}")
        with suppress(OSError):
            file.parent.mkdir(exist_ok=True)
            partial.write_text(json.dumps(made), encoding="utf-8")
            partial.replace(file)
        return made
