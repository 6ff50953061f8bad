"""The finished trials of an emulation, kept in the user's cache until all of it is finished."""

import hashlib
import json
from contextlib import suppress
from typing import Self, TextIO

from ...engines.folders import cache_root
from .trials import Record, Trial


class Journal:
    """Only ever a saving of time: one that cannot be read or written counts as empty."""

    def __init__(self, run: object | None) -> None:
        """`run` is all that the results depend on, as JSON can hold it. None keeps nothing."""
        digest = hashlib.sha256(json.dumps(run).encode()).hexdigest()[:24]
        self._path = cache_root() / "emulations" / f"{digest}.jsonl"
        self._file: TextIO | None = None
        self._known: dict[str, list[Record]] = {}
        if run is not None:
            with suppress(OSError):
                self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        with suppress(OSError):
            if self._file:
                self._file.close()
                if error is None:
                    self._path.unlink()

    def get(self, trial: Trial) -> list[Record] | None:
        return self._known.get(repr(trial))

    def add(self, trial: Trial, records: list[Record]) -> None:
        with suppress(OSError):
            if self._file:
                # The line break comes first, to part this from a line that was cut short.
                self._file.write("\n" + json.dumps({repr(trial): records}))
                self._file.flush()

    def _open(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self._path.open("a", encoding="ascii")
        for line in self._path.read_bytes().splitlines():
            with suppress(TypeError, ValueError):
                self._known.update(json.loads(line))
