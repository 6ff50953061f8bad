"""Writing a set of files to a folder: all or none, and never over the user's own."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..texts.errors import InputError

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.')
_LONGEST_STEM = 60
"""In characters, of which each may take four of the 255 bytes that a file's name can have."""


class Folder:
    """Files that are being written, and what is to be said of them in the record."""

    def __init__(self, draft: Path) -> None:
        self.record: dict[str, Any] = {}
        self.files: list[Path] = []
        self._draft = draft
        self._stems: set[str] = set()

    def file(self, name: str) -> Path:
        self.files.append(self._draft / name)
        return self.files[-1]

    def stem(self, name: str) -> str:
        """A new name for a file, as like this one as every system allows."""
        stem = safe = _UNSAFE.sub("-", name)[-_LONGEST_STEM:].lstrip(".") or "unnamed"
        number = 1
        while stem.casefold() in self._stems:
            number += 1
            stem = f"{safe}-{number}"
        self._stems.add(stem.casefold())
        return stem


@contextmanager
def replacing(out: Path, record_name: str) -> Iterator[Folder]:
    """The files take the place of all that the record lists from an earlier run.

    Afterwards, `files` says where they are, with the record first.
    """
    try:
        out.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".writing-", dir=out) as draft:
            folder = Folder(Path(draft))
            record_file = folder.file(record_name)
            yield folder
            names = [file.name for file in folder.files]
            record = {"tprlab": metadata.version("tprlab"), **folder.record, "files": names[1:]}
            content = json.dumps(record, indent=2, ensure_ascii=False) + "\n"
            record_file.write_text(content, encoding="utf-8")
            # In this order, wherever it stops, the files there are those of the record.
            for file in _earlier_files(out, names):
                file.unlink()
            folder.files = [file.replace(out / file.name) for file in folder.files]
    except OSError as error:
        raise InputError(
            f"The results cannot be written to {error.filename or out}: {error.strerror}. "
            "Close any of them that is open in another program, or choose another folder."
        ) from error


def without_home(text: str) -> str:
    """For paths in files that may be published, since a home folder is named after its owner."""
    home = re.escape(os.path.expanduser("~") + os.sep)  # noqa: PTH111 (Path's raises without one)
    return re.sub(rf"(?<![\w/\\]){home}", lambda _: f"~{os.sep}", text)


def _earlier_files(out: Path, names: list[str]) -> list[Path]:
    """What an earlier run left beside its record. Anything else in the way is the user's own."""
    try:
        record = json.loads((out / names[0]).read_bytes())
        ours = {names[0], *record["files"]} if record["tprlab"] else set()
    except OSError, ValueError, KeyError, TypeError:
        ours = set()
    for name in names:
        if name not in ours and (out / name).exists():
            raise InputError(
                f"{out / name} would be overwritten, and is not listed in a {names[0]} of an "
                "earlier analysis. Move it away, or choose another folder."
            )
    return [file for file in out.iterdir() if file.name in ours - {names[0]}]
