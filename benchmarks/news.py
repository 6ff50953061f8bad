"""NTREX's English-French news, and the ways in which the engine benchmarks type it."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tests.places import DATA
from tprlab import engines
from tprlab.texts.words import word_spans

MODEL = "google-t5/t5-small"


class Pair(NamedTuple):
    document: str
    source: str
    target: str


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    default = DATA / "ntrex"
    options.add_argument("--data", type=Path, default=default, help="the folder of NTREX")
    return options


def read_pairs(folder: Path, target: str = "fra") -> list[Pair]:
    files = [folder / name for name in ("documents.txt", "src.eng.txt", f"ref.{target}.txt")]
    if not all(file.is_file() for file in files):
        raise SystemExit(f"{folder} needs {', '.join(file.name for file in files)}; see --data.")
    columns = [file.read_text(encoding="utf-8").splitlines() for file in files]
    return [Pair(*row) for row in zip(*columns, strict=True)]


def load_engine(target: str = "fr") -> engines.Engine:
    return engines.load(f"neural:{MODEL}", source="en", target=target)


def word_prefixes(target: str) -> list[tuple[str, str]]:
    """Each word, after the text that precedes it."""
    return [(target[:start], target[start:end]) for start, end in word_spans(target)]


def words_predicted(predictor: engines.Predictor, target: str) -> list[bool]:
    """For each word, whether it is suggested after the true words before it."""
    return [
        [suggestion.text for suggestion in predictor.suggest(prefix, words=1)] == [word]
        for prefix, word in word_prefixes(target)
    ]


def keystrokes(target: str, chance: random.Random, typos: float = 0.03) -> Iterator[str]:
    """The text after each key of a typist who accepts nothing, and mends typos a little late."""
    for length in range(len(target)):
        yield target[:length]
        if chance.random() < typos:
            slip = chance.choice("aeinrstu") + target[length + 1 :][: chance.randrange(3)]
            typed = [target[:length] + slip[:count] for count in range(1, len(slip) + 1)]
            yield from typed + typed[-2::-1] + [target[:length]]
