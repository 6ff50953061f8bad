"""The user's cache of converted models."""

import hashlib
import pickle
import re
import shutil
import zipfile
from pathlib import Path

from filelock import FileLock
from safetensors import SafetensorError

from ...texts.progress import Progress
from ..folders import cache_root
from ..interface import EngineError
from .catalogue import Choice
lazy from .conversion import convert
lazy from .hub import fetch

_FORMAT = 6
"""Raise this whenever conversion writes something else."""
_DAMAGE = (
    EOFError,
    KeyError,
    SafetensorError,
    TypeError,
    ValueError,
    pickle.UnpicklingError,
    zipfile.BadZipFile,
)


def converted(choice: Choice, progress: Progress) -> Path:
    """The folder of the converted model, made on first use.

    It is complete in itself and never refreshed, so a study needs no network once it has begun,
    and a new revision on the hub cannot change it.
    """
    root = cache_root()
    folder = root / "models" / f"{_key(choice)}-v{_FORMAT}"
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _make(choice, folder, progress)
    except OSError as error:
        raise EngineError(
            f"{choice.name} could not be converted into {root} ({error}). If that folder is full "
            "or read-only, set TPRLAB_CACHE to another."
        ) from error
    return folder


def _key(choice: Choice) -> str:
    facts = [choice.name]
    if choice.folder:
        for file in sorted(choice.folder.iterdir()):
            if file.is_file():
                facts.append(f"{file} {file.stat().st_size} {file.stat().st_mtime_ns}")
    digest = hashlib.sha256("\n".join(facts).encode()).hexdigest()
    return f"{re.sub(r'[^A-Za-z0-9.]+', '-', choice.name)[:60]}-{digest[:10]}"


def _make(choice: Choice, folder: Path, progress: Progress) -> None:
    origin = choice.folder or fetch(choice.name, progress)
    partial = Path(f"{folder}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        convert(origin, partial, progress)
        partial.rename(folder)
    except EngineError as error:
        raise EngineError(f"The model in {origin} cannot be used: {error}.") from error
    except _DAMAGE as error:
        raise EngineError(
            f"The model in {origin} is damaged or incomplete ({error!r}). Download it again; "
            "a git clone needs git-lfs."
        ) from error
    finally:
        shutil.rmtree(partial, ignore_errors=True)
