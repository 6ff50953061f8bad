"""`phrases:DIR`, with its options."""

import hashlib
from pathlib import Path

from ...texts.progress import Progress
from ...texts.words import base_language
from ..folders import named_file
from ..graphs.refinements import METHOD, OPTIONS, read_refinements
from ..interface import Description, Engine, EngineError
from ..options import read_options, whole_number
from .folder import read_summary
lazy from ..dictionary import read_dictionary
lazy from .engine import PhraseEngine, Settings
lazy from .model import load_model

_METHOD = 1
"""Raise this with any change in how a stored system decodes or learns."""
_OPTIONS = (*OPTIONS, "batch", "dictionary")
_MOST_BATCH = 100_000


def describe(argument: str, source: str, target: str, folder: Path | None) -> Description:
    path, options = _read(argument, source, target, folder)
    read_refinements(options)
    _batch(options)
    _dictionary(options, folder)
    features = "alternatives", "rejection", "confidence", "alignment", "learning", "revising"
    return Description(f"The phrase-based engine {path.name}", frozenset(features))


def load(
    argument: str, source: str, target: str, folder: Path | None, progress: Progress
) -> Engine:
    path, options = _read(argument, source, target, folder)
    dictionary: dict[str, list[str]] = {}
    if file := _dictionary(options, folder):
        for headword, translations in read_dictionary(file, source, target).items():
            dictionary.setdefault(headword.lower(), []).extend(translations)
    settings = Settings(read_refinements(options), _batch(options), dictionary)
    chosen = hashlib.sha256(repr(settings).encode()).hexdigest()[:8]
    identity = (
        f"phrases {source}>{target} weights:{read_summary(path)['digest']} settings:{chosen} "
        f"method:{_METHOD}.{METHOD}"
    )
    engine = PhraseEngine(identity, load_model(path), settings)
    engine.warm_up(progress)
    return engine


def _read(
    argument: str, source: str, target: str, folder: Path | None
) -> tuple[Path, dict[str, str]]:
    name, options = read_options(argument, _OPTIONS)
    if not name:
        raise EngineError('Name the folder that `tprlab train` wrote, as in "phrases:my-engine".')
    path = ((folder or Path()) / Path(name).expanduser()).resolve()
    summary = read_summary(path)
    trained = summary["source"], summary["target"]
    if [*map(base_language, trained)] != [base_language(source), base_language(target)]:
        raise EngineError(
            f"The engine in {path} translates {' to '.join(trained)}, not {source} to {target}."
        )
    return path, options


def _batch(options: dict[str, str]) -> int:
    return whole_number(options, "batch", default=1, most=_MOST_BATCH) if "batch" in options else 0


def _dictionary(options: dict[str, str], folder: Path | None) -> Path | None:
    if "dictionary" not in options:
        return None
    return named_file(options["dictionary"], folder, "phrases:DIR?dictionary=words.tsv")
