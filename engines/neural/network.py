"""Running a converted model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .architecture import MAX_TOKENS, Architecture, Side
from .layers import Stack, Style, run_stack
from .products import Matrices, multiply


class Network:
    """The weights of a model. It keeps nothing from one call to the next.

    They are mapped from their files, so all processes share one copy.
    """

    def __init__(self, folder: Path, model: Architecture) -> None:
        self.model = model
        self._positions = model.positions(MAX_TOKENS)
        self._source, self._output = _matrices(folder, "source"), _matrices(folder, "output")
        self._spread = _array(folder, "output.spread")
        self._stacks = {side: _stack(folder, side) for side in model.layers}
        self._style = Style(
            model.activation,
            model.gated,
            centred=model.family != "t5",
            normalises_after=model.normalises_after,
            epsilon=model.epsilon,
            aligning_layers=model.aligning_layers,
        )
        shared = not (folder / "decoder.embeddings.npy").exists()
        self._embeddings = {
            side: _array(folder, f"{'encoder' if shared else side}.embeddings")
            for side in model.layers
        }

    def room(self, tokens: int, side: Side = "decoder") -> np.ndarray:
        """A place for the keys and values of so many tokens, by position and layer."""
        width = self.model.heads[side] * self.model.head_width[side]
        return np.empty((tokens, self.model.layers[side], 2 * width), np.float32)

    def encode(self, tokens: Sequence[int]) -> np.ndarray:
        """The keys and values that the decoder attends to."""
        count = len(tokens)
        states, _ = self._run("encoder", tokens, 0, self.room(count, "encoder"), self.room(0))
        return multiply(states, self._source, 0).reshape(count, self.model.layers["decoder"], -1)

    def decode(
        self, tokens: Sequence[int], start: int, past: np.ndarray, source: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The state and attention of each token. Its keys and values are written to `past`."""
        return self._run("decoder", tokens, start, past, source)

    def logits(self, states: np.ndarray) -> np.ndarray:
        """For each state, the log-probability of each next token, plus a constant."""
        return multiply(states * self._spread, self._output, 0)

    def _run(
        self, side: Side, tokens: Sequence[int], start: int, past: np.ndarray, source: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        stop = start + len(tokens)
        assert stop <= min(len(past), MAX_TOKENS), "compiled code checks no bounds"
        rows = self._embeddings[side].take(tokens, axis=0).astype(np.float32)
        rows = rows * self.model.embedding_scale + self._positions[start:stop]
        return run_stack(self._stacks[side], self._style, rows, start, past, source)


def save(folder: Path, name: str, part: np.ndarray | Matrices) -> None:
    if isinstance(part, Matrices):
        for field, array in part._asdict().items():
            save(folder, f"{name}.{field}", array)
    else:
        np.save(folder / f"{name}.npy", np.ascontiguousarray(part))


def _array(folder: Path, name: str) -> np.ndarray:
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))


def _matrices(folder: Path, name: str) -> Matrices:
    return Matrices(*(_array(folder, f"{name}.{field}") for field in Matrices._fields))


def _stack(folder: Path, side: Side) -> Stack:
    return Stack._make(
        (_matrices if kind is Matrices else _array)(folder, f"{side}.{field}")
        for field, kind in Stack.__annotations__.items()
    )
