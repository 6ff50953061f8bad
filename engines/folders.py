"""Where work that belongs to no study is kept."""

import os
from pathlib import Path

import platformdirs


def cache_root() -> Path:
    return Path(os.environ.get("TPRLAB_CACHE") or platformdirs.user_cache_dir("tprlab", False))
