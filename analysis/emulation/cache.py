"""The ideal typist's keystrokes, kept in a study's folder by a digest of what they depend on."""

import json
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from ...study.store.database import CACHE_FOLDER

SAVE_EVERY_S = 2.0


def cache_file(study_folder: Path) -> Path:
    return study_folder / CACHE_FOLDER / "esr.json"


class Cache:
    """Only ever a saving of time: one that cannot be read or written counts as empty."""

    def __init__(self, study_folder: Path) -> None:
        self._file = cache_file(study_folder)
        self._known = self._read()
        self._unsaved: dict[str, int] = {}
        self._saved_at = -SAVE_EVERY_S

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.save()

    def get(self, key: str) -> int | None:
        return self._known.get(key)

    def add(self, key: str, keystrokes: int) -> None:
        self._known[key] = self._unsaved[key] = keystrokes
        if time.monotonic() - self._saved_at >= SAVE_EVERY_S:
            self.save()

    def save(self) -> None:
        if not self._unsaved:
            return
        # Read again, since another process may have added to it, or a withdrawal erased it.
        content = json.dumps(self._read() | self._unsaved, indent=0, sort_keys=True)
        partial = self._file.with_name(f".{self._file.name}.{secrets.token_hex(4)}")
        with suppress(OSError):
            self._file.parent.mkdir(exist_ok=True)
            try:
                partial.write_text(content + "\n", encoding="utf-8")
                partial.replace(self._file)
            finally:
                partial.unlink(missing_ok=True)
        self._unsaved, self._saved_at = {}, time.monotonic()

    def _read(self) -> dict[str, int]:
        try:
            stored = json.loads(self._file.read_bytes())
        except OSError, ValueError:
            return {}
        entries = stored.items() if isinstance(stored, dict) else ()
        return {key: count for key, count in entries if type(count) is int and count >= 0}
