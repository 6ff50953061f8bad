"""Automatic post-editing: TER and BLEU before and after, on MT that it has not seen.

The phrase-based engine's training pages are each translated by an engine trained on the other
pages, and their references stand in for post-edits. Nothing is trained or chosen on a dev set.
"""

import argparse
import json
import time
from collections.abc import Sequence
from pathlib import Path

from tprlab.analysis.correcting.gains import gains
from tprlab.engines.correcting.training import Triple, train
from tprlab.engines.phrases import training as phrases
from tprlab.engines.phrases.engine import PhraseEngine, Settings
from tprlab.engines.phrases.model import Model
from tprlab.texts.documents import read_segments
from tprlab.texts.segments import Segment

FOLDS = 5
Split = tuple[list[Triple], list[Triple]]


def mlqe(data: Path) -> Split:
    def read(part: str) -> list[Triple]:
        files = [data / "mlqe-pe" / f"en-de-{part}" / f"{part}.{x}" for x in ("src", "mt", "pe")]
        return [*map(Triple, *(file.read_text(encoding="utf-8").splitlines() for file in files))]

    return read("train"), read("dev")


def libreoffice(data: Path, kept: Path | None) -> Split:
    if kept and kept.exists():
        seen, unseen = json.loads(kept.read_bytes())
        return [Triple(*row) for row in seen], [Triple(*row) for row in unseen]
    corpus, dev = (
        read_segments(data / "libreoffice-help" / name, source="en", target="es")
        for name in ("train.tsv", "dev.tsv")
    )
    whole = phrases.train(pairs(corpus))
    pages = dict.fromkeys(segment.columns["document"] for segment in corpus)
    fold_of = {page: number % FOLDS for number, page in enumerate(pages)}
    folds = [fold_of[segment.columns["document"]] for segment in corpus]
    made: dict[int, Triple] = {}
    for fold in range(FOLDS):
        print(f"Translating part {fold + 1} of {FOLDS} of the training pages", flush=True)
        others = [segment for segment, own in zip(corpus, folds, strict=True) if own != fold]
        model = phrases.train(pairs(others), tuned=False)._replace(weights=whole.weights)
        numbers = [number for number, own in enumerate(folds) if own == fold]
        made.update(zip(numbers, translated(model, [corpus[n] for n in numbers]), strict=True))
    split = [made[number] for number in sorted(made)], translated(whole, dev)
    if kept:
        kept.write_text(json.dumps(split), encoding="utf-8")
    return split


def pairs(segments: Sequence[Segment]) -> list[tuple[str, str]]:
    return [(segment.source, segment.references[0]) for segment in segments]


def translated(model: Model, segments: Sequence[Segment]) -> list[Triple]:
    engine = PhraseEngine("benchmark", model, Settings())
    return [Triple(text, engine.translate(text), wanted) for text, wanted in pairs(segments)]


def report(name: str, seen: list[Triple], unseen: list[Triple]) -> None:
    started = time.process_time()
    corrector = train(seen)
    trained = time.process_time()
    corrected = corrector.correct_all([(each.source, each.mt) for each in unseen])
    each_ms = 1000 * (time.process_time() - trained) / len(unseen)
    found = gains(unseen, corrected)
    print(f"{name}, trained on {len(seen):,} triples")
    print(f"CPU time: {trained - started:.0f} s to train, {each_ms:.1f} ms to correct a segment")
    print(*found.lines(), sep="\n")
    print(f"Paired resamples in which TER is no lower: {found.table['no_gain']['ter']:.3f}\n")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, default=Path(__file__).parents[2] / "shared" / "data")
    options.add_argument("--mt", type=Path, help="a file that keeps the MT for the next run")
    given = options.parse_args()
    report("MLQE-PE en-de", *mlqe(given.data))
    report("LibreOffice en-es", *libreoffice(given.data, given.mt))


if __name__ == "__main__":
    main()
