"""Where engines find their files, and where work that belongs to no study is kept."""

import os
from pathlib import Path

import platformdirs

from .interface import EngineError


def cache_root() -> Path:
    return Path(os.environ.get("TPRLAB_CACHE") or platformdirs.user_cache_dir("tprlab", False))


def named_file(name: str, folder: Path | None, example: str) -> Path:
    """The file that a spec names, taken from the study's `folder` if it is relative."""
    if not name:
        raise EngineError(f'This engine needs a file, as in "{example}".')
    path = ((folder or Path()) / Path(name).expanduser()).resolve()
    if not path.is_file():
        raise EngineError(f"There is no file {path}. Check its name and folder.")
    return path
