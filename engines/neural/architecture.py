"""How the supported families of Transformer differ, read from a model's `config.json`."""

import math
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from ..interface import EngineError

Family = Literal["t5", "marian", "m2m_100"]
"""NLLB has the architecture of M2M-100."""
Side = Literal["encoder", "decoder"]

MAX_TOKENS = 512
RELU, SWISH, GELU, GELU_TANH = range(4)
_ACTIVATIONS = {"relu": RELU, "swish": SWISH, "silu": SWISH, "gelu": GELU, "gelu_new": GELU_TANH}


@dataclass(frozen=True, slots=True)
class Architecture:
    family: Family
    width: int
    heads: dict[Side, int]
    head_width: dict[Side, int]
    layers: dict[Side, int]
    activation: int
    gated: bool = False
    epsilon: float = 1e-5
    embedding_scale: float = 1.0
    output_scale: float = 1.0
    farthest: int = 128
    """The distance beyond which T5 tells no positions apart."""

    @classmethod
    def of(cls, config: dict[str, Any]) -> Self:
        family = config.get("model_type")
        if family == "t5":
            return cls._of_t5(config)
        if family not in ("marian", "m2m_100"):
            raise EngineError(
                f'it is of type "{family}". Use a Marian (OPUS-MT), T5, M2M-100 or NLLB model'
            )
        width = config["d_model"]
        sides: tuple[Side, Side] = ("encoder", "decoder")
        heads: dict[Side, int] = {side: config[f"{side}_attention_heads"] for side in sides}
        scaled = config.get("scale_embedding", family == "m2m_100")
        return cls(
            family,
            width,
            heads,
            head_width={side: width // heads[side] for side in sides},
            layers={side: config[f"{side}_layers"] for side in sides},
            activation=_activation(config["activation_function"]),
            embedding_scale=math.sqrt(width) if scaled else 1.0,
        )

    @classmethod
    def _of_t5(cls, config: dict[str, Any]) -> Self:
        projection = config.get("feed_forward_proj", "relu")
        scaled = config.get("scale_decoder_outputs", config.get("tie_word_embeddings", True))
        return cls(
            "t5",
            config["d_model"],
            heads={"encoder": config["num_heads"], "decoder": config["num_heads"]},
            head_width={"encoder": config["d_kv"], "decoder": config["d_kv"]},
            layers={
                "encoder": config["num_layers"],
                "decoder": config.get("num_decoder_layers") or config["num_layers"],
            },
            activation=_activation(
                "gelu_new" if projection == "gated-gelu" else projection.split("-")[-1]
            ),
            gated=projection.startswith("gated-"),
            epsilon=config.get("layer_norm_epsilon", 1e-6),
            output_scale=config["d_model"] ** -0.5 if scaled else 1.0,
            farthest=config.get("relative_attention_max_distance", 128),
        )

    @property
    def normalises_after(self) -> bool:
        """Whether a block's output is normalised, instead of its input."""
        return self.family == "marian"

    @property
    def aligning_layers(self) -> tuple[int, int]:
        """The range of decoder layers whose attention tells which word a token translates."""
        middle = (self.layers["decoder"] - 1) // 2
        return 0 if self.family == "t5" else middle, middle + 1

    def positions(self, count: int) -> np.ndarray:
        """What is added to the embedding at each position. T5 biases its attention instead."""
        if self.family == "t5":
            return np.zeros((count, self.width), np.float32)
        half = self.width // 2
        # M2M-100 counts from just after its padding index.
        first, steps = (0, half) if self.family == "marian" else (2, half - 1)
        angles = np.outer(np.arange(first, first + count), 10_000.0 ** (-np.arange(half) / steps))
        return np.hstack([np.sin(angles), np.cos(angles)]).astype(np.float32)

    def attention_bias(self, side: Side, table: np.ndarray, count: int) -> np.ndarray:
        """What is added to self-attention scores, by head and by offset from 1 - count on.

        `table` is T5's bias by bucket of distance and head, and zeros for the other families.
        """
        offsets = np.arange(1 - count, count)
        buckets = len(table) // 2 if side == "encoder" else len(table)
        exact = buckets // 2
        distance = np.abs(offsets)
        growth = np.log2(np.maximum(distance, exact) / exact) / math.log2(self.farthest / exact)
        far = np.minimum(exact + (growth * (buckets - exact)).astype(int), buckets - 1)
        bucket = np.where(distance < exact, distance, far)
        return table[bucket + buckets * ((offsets > 0) & (side == "encoder"))].T


def _activation(name: str) -> int:
    if name not in _ACTIVATIONS:
        raise EngineError(f'its activation "{name}" is not supported')
    return _ACTIVATIONS[name]
