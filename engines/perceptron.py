"""A small neural classifier over categorical features: one hidden layer, then a softmax."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors
from safetensors.numpy import save

from ..texts.errors import located


def hashed(feature: str, rows: int) -> int:
    """A feature's row, the same in every process, which Python's own hash is not."""
    return zlib.crc32(feature.encode(errors="replace")) % rows


@dataclass(frozen=True)
class Perceptron:
    hidden: np.ndarray
    """A row of weights for each feature. A case's rows are summed."""
    output: np.ndarray
    """A row for each class."""
    bias: np.ndarray

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        """Of each class, for cases that are each a row of feature numbers."""
        units = np.maximum(self.hidden[features].sum(axis=1), 0)
        scores = units @ self.output.T + self.bias
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def write(self, path: Path, kind: str, settings: dict[str, Any]) -> None:
        """As safetensors, which unlike a pickle can hold no code."""
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(save(vars(self), {kind: json.dumps(settings)}))

    @classmethod
    def read(cls, path: Path, kind: str, command: str) -> tuple[Self, dict[str, Any]]:
        """The network and its settings, from a file of this kind, which `command` makes."""
        try:
            with safetensors.safe_open(path, "numpy") as file:
                network = cls(*(file.get_tensor(name) for name in ("hidden", "output", "bias")))
                return network, json.loads(file.metadata()[kind])
        except OSError, safetensors.SafetensorError, KeyError, TypeError, ValueError:
            problem = f'this is not a network from this version of "{command}". Train it again.'
            raise located(path, None, problem) from None
