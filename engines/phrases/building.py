"""From a researcher's files to the folder of a trained engine."""

from collections.abc import Sequence
from pathlib import Path

from ...texts.errors import InputError
from ...texts.progress import Progress, silent
from ..dictionary import read_dictionary
from ..graphs.tokens import bare_tokens
from ..limits import MAX_PREFIX, MAX_SOURCE
from ..pairs import read_pairs, read_parallel_pairs
from .alignment import LONGEST_ALIGNED
from .model import save_model
from .training import Pair, train
from .tuning import FEWEST_SEGMENTS


def read_corpus(files: Sequence[Path], source: str, target: str) -> list[Pair]:
    if len(files) > 2:
        raise InputError("A corpus is one table, TMX or XLIFF, or else two text files.")
    return read_parallel_pairs(*files) if files[1:] else read_pairs(files[0], source, target)


def build(
    read: Sequence[Pair],
    folder: Path,
    *,
    source: str,
    target: str,
    dictionary: Path | None = None,
    tuned: bool = True,
    progress: Progress = silent,
) -> list[str]:
    """Returns what the researcher should know of the training."""
    # A study can be emulated only with the very engine that it used.
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(
            f"{folder} is in use. Name a new folder for the engine, or delete that one."
        )
    pairs = [pair for pair in read if _fits(*pair)]
    if not pairs:
        raise InputError(
            f"No segment of the corpus has a translation and at most {LONGEST_ALIGNED} words and "
            "signs. Give a corpus that is aligned by sentence."
        )
    words = read_dictionary(dictionary, source, target) if dictionary else {}
    entries = [
        (headword, each) for headword, translations in words.items() for each in translations
    ]
    folder.mkdir(parents=True, exist_ok=True)

    model = train(pairs, entries=entries, tuned=tuned, progress=progress)
    is_tuned = bool(model.weights.ranking.any())
    facts = {"source": source, "target": target, "segments": len(pairs), "entries": len(entries)}
    save_model(model, folder, facts | {"tuned": is_tuned})

    notes = [f"Trained on {len(pairs):,} segments."]
    if len(pairs) < len(read):
        notes.append(
            f"Left out as over {LONGEST_ALIGNED} words and signs: {len(read) - len(pairs):,}."
        )
    if dictionary:
        notes.append(f"Dictionary entries that were left after cleaning: {len(entries):,}.")
    if tuned and not is_tuned:
        notes.append(
            f"The weights are not tuned, which needs {FEWEST_SEGMENTS} different segments."
        )
    return notes


def _fits(source: str, target: str) -> bool:
    if len(source) > MAX_SOURCE or len(target) > MAX_PREFIX:
        return False
    long = (text for text in (source, target) if len(text) > LONGEST_ALIGNED)
    return all(len(bare_tokens(text)) <= LONGEST_ALIGNED for text in long)
