"""Starting a study from a ready protocol."""

import shutil
from importlib import resources
from pathlib import Path

from ..texts.errors import InputError

_PACKAGE = __name__.partition(".")[0]


def _shipped(name: str) -> Path:
    return Path(str(resources.files(f"{_PACKAGE}.{name}")))


def ready_protocols() -> list[str]:
    return sorted(path.parent.name for path in _shipped("protocols").glob("*/protocol.yaml"))


def copy_protocol(name: str, folder: Path) -> None:
    if name not in ready_protocols():
        names = ", ".join(ready_protocols())
        raise InputError(f'There is no ready protocol "{name}". Choose from: {names}.')
    if folder.exists() and (folder.is_file() or any(folder.glob("[!.]*"))):
        raise InputError(f"{folder} exists and is not empty. Choose a new folder.")
    _copy(_shipped("protocols") / name, folder)


def copy_sample_logs(name: str, folder: Path) -> None:
    """Give a copy of a ready protocol the rehearsal that comes with it."""
    _copy(_shipped("sample_logs") / name, folder)


def _copy(original: Path, folder: Path) -> None:
    """The contents only: an installed package's files may be read-only."""
    for path in original.rglob("*"):
        if path.is_file():
            copy = folder / path.relative_to(original)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
