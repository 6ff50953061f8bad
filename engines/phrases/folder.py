"""The files of a trained system, and what can be told from them without loading it."""

import json
from pathlib import Path
from typing import Any

from ..interface import EngineError

FORMAT = 1
SUMMARY, ARRAYS, WORDS = "phrases.json", "arrays.safetensors", "words.json"


def read_summary(folder: Path) -> dict[str, Any]:
    if not (folder / SUMMARY).is_file():
        raise EngineError(
            f"{folder} holds no phrase-based engine. Name the folder that `tprlab train` wrote."
        )
    try:
        summary = json.loads((folder / SUMMARY).read_bytes())
        stored = summary["format"]
        if stored == FORMAT and all(
            type(summary[key]) is str for key in ("source", "target", "digest")
        ):
            return summary
    except KeyError, TypeError, ValueError:
        stored = FORMAT
    if stored == FORMAT:
        raise damaged(folder)
    raise EngineError(f"The engine in {folder} was trained by a newer tprlab. Upgrade to use it.")


def damaged(folder: Path) -> EngineError:
    return EngineError(f"The engine in {folder} is damaged or incomplete. Copy or train it again.")
