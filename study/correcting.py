"""Automatic post-editing of a study's MT, done once before anyone sees it."""

from dataclasses import dataclass
from pathlib import Path

from ..texts.progress import Progress
from .design import Design, FrozenCorrector
from .protocol.model import for_target
from .workers.jobs import Bench
from .workers.pool import Pool
lazy from ..engines.correcting.corrector import Corrector


def freeze_corrections(design: Design, folder: Path, pool: Pool, progress: Progress) -> Design:
    """For a design whose MT is frozen."""
    frozen: dict[str, dict[str, FrozenCorrector]] = {}
    for target, group in {design.target(each): each for each in design.protocol.groups}.items():
        segments = [segment for each in design.documents[target].values() for segment in each]
        for name, condition in design.protocol.conditions.items():
            if condition.ape:
                pairs = [(each.source, design.raw_mt(group, name, each)) for each in segments]
                known = [(source, mt) for source, mt in pairs if mt]
                job = _Correct(folder / for_target(condition.ape, target), known)
                frozen.setdefault(target, {})[name] = pool.workers[0].call(job, progress)
    return design.model_copy(update={"correctors": frozen})


@dataclass(frozen=True)
class _Correct:
    folder: Path
    pairs: list[tuple[str, str]]

    def run(self, bench: Bench) -> FrozenCorrector:
        corrector = Corrector.load(self.folder)
        texts = corrector.correct_all(self.pairs, progress=bench.progress)
        corrected: dict[str, dict[str, str]] = {}
        for (source, mt), text in zip(self.pairs, texts, strict=True):
            corrected.setdefault(source, {})[mt] = text
        return FrozenCorrector(identity=corrector.identity, corrected=corrected)
