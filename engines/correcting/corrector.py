"""Correcting new MT with what was learned, and the folder that this is kept in."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from ...texts.errors import located
from ...texts.progress import Progress, silent
from ..digests import digest_of
from ..perceptron import Perceptron
from .edits import Edit, Repertoire
from .evidence import Evidence
from .outcomes import BETTER
from .tally import Tally
from .tokens import Tokens, spliced, tokens_of

SURE = 0.6
_KIND = "automatic post-editing 1"
"""Raise its number with any change to the tokens or the features."""
_NETWORK, _COUNTS = "network.safetensors", "counts.safetensors"
_COMMAND = "tprlab ape train"
_BATCH = 100


@dataclass(frozen=True)
class Corrector:
    repertoire: Repertoire
    counts: Tally
    network: Perceptron

    @cached_property
    def identity(self) -> str:
        """Equal identities give equal corrections."""
        return f"{_KIND} weights:{digest_of(self.network.output.tolist())[:16]}"

    def correct(self, source: str, mt: str, *, confidence: float = SURE) -> str:
        """The MT with each edit made whose chance of helping is over `confidence`."""
        return self.correct_all([(source, mt)], confidence=confidence)[0]

    def correct_all(
        self,
        pairs: Sequence[tuple[str, str]],
        *,
        confidence: float = SURE,
        progress: Progress = silent,
    ) -> list[str]:
        corrected: list[str] = []
        for start in range(0, len(pairs), _BATCH):
            batch = pairs[start : start + _BATCH]
            changes = self._changes(batch, confidence)
            corrected += [
                spliced(mt, own) or mt for (_, mt), own in zip(batch, changes, strict=True)
            ]
            progress("Correcting", len(corrected), len(pairs))
        return corrected

    def _changes(
        self, pairs: Sequence[tuple[str, str]], confidence: float
    ) -> list[list[tuple[int, int, Tokens]]]:
        sources, mts = ([*map(tokens_of, texts)] for texts in zip(*pairs, strict=True))
        evidence = Evidence(self.repertoire, sources, mts)
        chances = self.network.probabilities(evidence.features(self.counts))[:, BETTER]
        changes: list[list[tuple[int, int, Tokens]]] = [[] for _ in pairs]
        for place in np.argsort(-chances, kind="stable")[: np.sum(chances > confidence)]:
            segment, start, number = (int(column[place]) for column in evidence.places)
            old, new = self.repertoire.edits[number]
            end = start + len(old)
            # Each edit was judged among its neighbours, so those must stay as they are.
            if all(end < first or start > last for first, last, _ in changes[segment]):
                changes[segment].append((start, end, new))
        return changes

    def save(self, folder: Path) -> None:
        settings = {"edits": self.repertoire.edits, "counts": len(self.counts.keys)}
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
        except (OSError, SafetensorError, TypeError):
            counts = None
        if counts is None or len(counts.keys) != settings["counts"]:
            raise located(folder, None, f"{_COUNTS} is missing or damaged. Train it again.")
        edits = [Edit(tuple(old), tuple(new)) for old, new in settings["edits"]]
        return cls(Repertoire(edits), counts, network)
