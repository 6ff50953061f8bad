"""What is slow to work out for a segment, kept in the study so that no participant waits for it."""

import json
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from .digests import digest_of

FOLDER = "prepared"
"""Not the study's cache, which a withdrawal empties while others are at work."""


class Shelf:
    """Only ever a saving of time: what cannot be read or written is made again.

    Keep only what `Engine.prepare` makes. Any other source may have a participant's terms in it.
    """

    def __init__(self, study: Path | None, identity: str) -> None:
        self._study, self._identity = study, identity

    def get(self, source: str) -> Any:
        """What any process has kept, in the types of JSON, or else None."""
        with suppress(OSError, ValueError):
            return self._study and json.loads(self._file(self._study, source).read_bytes())
        return None

    def keep(self, source: str, made: object) -> None:
        if self._study is None or self.get(source) is not None:
            return
        file = self._file(self._study, source)
        partial = file.with_suffix(f".{secrets.token_hex(4)}")
        with suppress(OSError):
            file.parent.mkdir(exist_ok=True)
            partial.write_text(json.dumps(made), encoding="utf-8")
            partial.replace(file)

    def _file(self, study: Path, source: str) -> Path:
        return study / FOLDER / f"{digest_of(self._identity, source)[:32]}.json"
