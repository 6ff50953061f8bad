"""Correcting new MT with what was learned, and the folder that this is kept in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from ...texts.errors import located
from ...texts.progress import Progress, silent
from ...texts.segments import clean_text
from ..digests import digest_of
from ..perceptron import Perceptron
from .edits import Edit, Repertoire
from .evidence import features, is_promising
from .outcomes import BETTER, HELPFUL, WORSE
from .precedents import Precedents
from .sites import Sites
from .tally import Tally
from .tokens import Tokens, spliced, tokens_of

_LEAST_CHANCE = 0.15
"""Of helping. An edit with less mostly swaps one wrong word for another."""
_HABIT_WEIGHT = 0.75
_KIND = "automatic post-editing 2"
"""Raise its number with any change to the tokens or the features."""
_NETWORK, _COUNTS = "network.safetensors", "counts.safetensors"
_COMMAND = "tprlab ape train"
_BATCH = 100


@dataclass(frozen=True)
class Corrector:
    repertoire: Repertoire
    precedents: Precedents
    counts: Tally
    network: Perceptron
    margin: float
    """How much likelier an edit must be to help than to harm."""
    habits: frozenset[Edit]

    @cached_property
    def identity(self) -> str:
        """Equal identities give equal corrections."""
        return f"{_KIND} weights:{digest_of(self.network.output.tolist())[:16]}"

    def correct(self, source: str, mt: str) -> str:
        return self.correct_all([(source, mt)])[0]

    def correct_all(
        self, pairs: Sequence[tuple[str, str]], *, progress: Progress = silent
    ) -> list[str]:
        corrected: list[str] = []
        for start in range(0, len(pairs), _BATCH):
            batch = pairs[start : start + _BATCH]
            changes = self._changes(batch)
            corrected += [
                spliced(mt, own) or mt for (_, mt), own in zip(batch, changes, strict=True)
            ]
            progress("Correcting", len(corrected), len(pairs))
        return corrected

    def _changes(self, pairs: Sequence[tuple[str, str]]) -> list[list[tuple[int, int, Tokens]]]:
        sources, mts = ([*map(tokens_of, texts)] for texts in zip(*pairs, strict=True))
        sites = Sites(self.repertoire, self.precedents, sources, mts)
        sites = sites.only(is_promising(sites, self.counts))
        chances = self.network.probabilities(features(sites, self.counts))
        is_habit = np.array([edit in self.habits for edit in sites.candidates.edits], bool)
        habitual = is_habit[sites.edit]
        chances[habitual] *= 1 - _HABIT_WEIGHT
        chances[habitual, BETTER] += _HABIT_WEIGHT
        helps = chances[:, HELPFUL].sum(axis=1)
        gains = helps - chances[:, WORSE]
        sure = np.flatnonzero((gains > self.margin) & (helps > _LEAST_CHANCE))
        changes: list[list[tuple[int, int, Tokens]]] = [[] for _ in pairs]
        # A whole correction goes before its halves, which help as surely.
        for place in sure[np.argsort(-(gains + chances[:, BETTER])[sure], kind="stable")]:
            segment, start, number = (int(column[place]) for column in sites.places[:3])
            old, new = sites.candidates.edits[number]
            end = start + len(old)
            # Each edit was judged among its neighbours, so those must stay as they are.
            if all(end < first or start > last for first, last, _ in changes[segment]):
                changes[segment].append((start, end, new))
        return changes

    def has_learned(self, post_edits: Iterable[str]) -> bool:
        """Whether it holds any of these."""
        held = {post_edit for _, post_edit in self.precedents.pairs}
        return any(tokens_of(clean_text(text)) in held for text in post_edits)

    def save(self, folder: Path) -> None:
        settings = {
            "edits": self.repertoire.edits,
            "precedents": self.precedents.pairs,
            "habits": sorted(self.habits),
            "margin": self.margin,
            "counts": len(self.counts.keys),
        }
        self.network.write(folder / _NETWORK, _KIND, settings)
        (folder / _COUNTS).write_bytes(save(self.counts._asdict()))

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        folder = Path(folder)
        if not (folder / _NETWORK).is_file():
            raise located(folder, None, f'there is no corrector here. "{_COMMAND}" writes one.')
        network, settings = Perceptron.read(folder / _NETWORK, _KIND, _COMMAND)
        try:
            counts = Tally(**load((folder / _COUNTS).read_bytes()))
        except OSError, SafetensorError, TypeError:
            counts = None
        if counts is None or len(counts.keys) != settings["counts"]:
            raise located(folder, None, f"{_COUNTS} is missing or damaged. Train it again.")
        edits, habits = (
            [Edit(tuple(old), tuple(new)) for old, new in settings[name]]
            for name in ("edits", "habits")
        )
        pairs = [(tuple(source), tuple(wanted)) for source, wanted in settings["precedents"]]
        margin = settings["margin"]
        return cls(Repertoire(edits), Precedents(pairs), counts, network, margin, frozenset(habits))


def correctors_in(folder: Path, *, trained_after: float) -> list[Path]:
    """Their folders, at any depth. The time is in seconds since 1970."""
    counts = sorted(folder.rglob(_COUNTS))
    return [file.parent for file in counts if file.stat().st_mtime > trained_after]


def delete_corrector(folder: Path) -> None:
    for name in (_NETWORK, _COUNTS):
        (folder / name).unlink()
