"""A trained system, and the folder that it is kept in."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from ..graphs.lattice import Scores
from .alignment import Lexicon
from .corpus import Corpus, Side
from .folder import ARRAYS, FORMAT, SUMMARY, WORDS, damaged, read_summary
from .language_model import LanguageModel
from .vocabulary import Numbering, Vocabulary


class Weights(NamedTuple):
    decoder: Scores
    ranking: Scores
    """For the features of Tsoukala's table 3.1."""
    context: Scores
    """For those and the context's."""


class Model(NamedTuple):
    vocabulary: Vocabulary
    lexicon: Lexicon
    corpus: Corpus
    language: LanguageModel
    weights: Weights


def save_model(model: Model, folder: Path, facts: dict[str, Any]) -> None:
    """The summary is written last, so a folder that has one is whole."""
    parts = {
        "lexicon": model.lexicon,
        "source": model.corpus.source,
        "target": model.corpus.target,
        "language": model.language,
        "weights": model.weights,
    }
    arrays = {
        f"{part}.{name}": np.ascontiguousarray(array)
        for part, named in parts.items()
        for name, array in named._asdict().items()
    }
    arrays["source.suffixes"], arrays["target.suffixes"] = model.corpus[2:]
    *numberings, names = model.vocabulary
    words = [*(numbering.tokens for numbering in numberings), sorted(names)]
    contents = save(arrays), json.dumps(words).encode()
    summary = {"format": FORMAT, **facts, "digest": _digest(contents)}
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in zip((ARRAYS, WORDS), contents, strict=True):
        (folder / name).write_bytes(content)
    (folder / SUMMARY).write_text(json.dumps(summary, indent=2) + "\n", encoding="utf-8")


def load_model(folder: Path) -> Model:
    try:
        contents = (folder / ARRAYS).read_bytes(), (folder / WORDS).read_bytes()
        if _digest(contents) != read_summary(folder)["digest"]:
            raise damaged(folder)
        arrays, (*numberings, names) = load(contents[0]), json.loads(contents[1])

        def part(name: str, kind: Any) -> Any:
            return kind(*(arrays[f"{name}.{field}"] for field in kind._fields))

        suffixes = arrays["source.suffixes"], arrays["target.suffixes"]
        source, target, plain = map(Numbering, numberings)
        return Model(
            Vocabulary(source, target, plain, frozenset(names)),
            part("lexicon", Lexicon),
            Corpus(part("source", Side), part("target", Side), *suffixes),
            part("language", LanguageModel),
            part("weights", Weights),
        )
    except (FileNotFoundError, KeyError, SafetensorError, ValueError) as error:
        raise damaged(folder) from error


def _digest(contents: tuple[bytes, bytes]) -> str:
    digest = hashlib.sha256(contents[0])
    digest.update(contents[1])
    return digest.hexdigest()[:16]
