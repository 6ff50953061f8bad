"""Automatic post-editing: TER and BLEU before and after, on MT that it has not seen.

LibreOffice's training pages are dealt into five parts. Each is translated by a phrase-based engine
trained on the other four, and its references stand in for post-edits. Settings are chosen with
--held-out, which tests on training data and scores no dev set.
"""

import argparse
import json
import time
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

from tests.places import DATA
from tprlab.analysis.correcting.gains import gains
from tprlab.engines.correcting.training import Triple, train
from tprlab.engines.phrases import training as phrases
from tprlab.engines.phrases.engine import PhraseEngine, Settings
from tprlab.engines.phrases.model import Model, load_model
from tprlab.texts.documents import read_segments
from tprlab.texts.segments import Segment

PARTS = 5
HELD_OUT = 1_500


def mlqe(data: Path, part: str) -> list[Triple]:
    files = [data / "mlqe-pe" / f"en-de-{part}" / f"{part}.{kind}" for kind in ("src", "mt", "pe")]
    sources, mts, post_edits = (file.read_text(encoding="utf-8").splitlines() for file in files)
    return [*map(Triple, sources, mts, post_edits, strict=True)]


class LibreOffice:
    def __init__(self, data: Path, kept: Path | None, trained: Path | None) -> None:
        self._corpus, self.dev = (
            read_segments(data / "libreoffice-help" / name, source="en", target="es")
            for name in ("train.tsv", "dev.tsv")
        )
        pages = dict.fromkeys(segment.columns["document"] for segment in self._corpus)
        self._part_of = {page: number % PARTS for number, page in enumerate(pages)}
        self._kept, self._trained = kept, trained
        self._mt = json.loads(kept.read_bytes()) if kept and kept.exists() else {}

    def part(self, number: int) -> list[Triple]:
        own = [each for each in self._corpus if self._part_of[each.columns["document"]] == number]
        return self.translated(own, without=number)

    def translated(self, segments: Sequence[Segment], without: int | None) -> list[Triple]:
        """By the engine that was trained on all parts but this."""
        known = self._mt.setdefault(str(without), {})
        if missing := [
            *dict.fromkeys(each.source for each in segments if each.source not in known)
        ]:
            print(f"Translating {len(missing):,} segments", flush=True)
            engine = PhraseEngine("benchmark", self._model(without), Settings())
            known |= {source: engine.translate(source) for source in missing}
            if self._kept:
                self._kept.write_text(json.dumps(self._mt), encoding="utf-8")
        return [Triple(source, known[source], wanted) for source, wanted in pairs(segments)]

    @cached_property
    def _whole(self) -> Model:
        return load_model(self._trained) if self._trained else phrases.train(pairs(self._corpus))

    def _model(self, without: int | None) -> Model:
        if without is None:
            return self._whole
        seen = [each for each in self._corpus if self._part_of[each.columns["document"]] != without]
        return phrases.train(pairs(seen), tuned=False)._replace(weights=self._whole.weights)


def pairs(segments: Sequence[Segment]) -> list[tuple[str, str]]:
    return [(segment.source, segment.references[0]) for segment in segments]


def report(name: str, parts: Sequence[list[Triple]], unseen: list[Triple]) -> None:
    """Each of the parts has its MT from another engine."""
    seen = [*chain(*parts)]
    folds = [number for number, part in enumerate(parts) for _ in part]
    started = time.process_time()
    corrector = train(seen, folds=folds if len(parts) > 1 else ())
    trained = time.process_time()
    corrected = corrector.correct_all([(each.source, each.mt) for each in unseen])
    each_ms = 1000 * (time.process_time() - trained) / len(unseen)
    found = gains(unseen, corrected)
    print(f"{name}, trained on {len(seen):,} triples")
    print(f"CPU time: {trained - started:.0f} s to train, {each_ms:.1f} ms to correct a segment")
    print(*found.lines(), sep="\n")
    no_gain = found.table["no_gain"]["ter"]
    print(f"Paired resamples in which TER is no lower: {no_gain:.3f}\n", flush=True)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, default=DATA)
    options.add_argument("--mt", type=Path, help="a file that keeps the MT for the next run")
    options.add_argument("--phrases", type=Path, help="an engine trained on train.tsv already")
    options.add_argument("--held-out", action="store_true", help="test on training data")
    given = options.parse_args()
    german, office = mlqe(given.data, "train"), LibreOffice(given.data, given.mt, given.phrases)
    parts = [*map(office.part, range(PARTS))]
    if given.held_out:
        report("MLQE-PE en-de, held out", [german[HELD_OUT:]], german[:HELD_OUT])
        report("LibreOffice en-es, held out", parts[1:], parts[0])
        return
    report("MLQE-PE en-de", [german], mlqe(given.data, "dev"))
    report("LibreOffice en-es", parts, office.translated(office.dev, None))
    report(
        "LibreOffice en-es, an engine without part 1", parts[:1], office.translated(office.dev, 0)
    )


if __name__ == "__main__":
    main()
