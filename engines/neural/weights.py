"""Where each family keeps its weights in a checkpoint, and how the engine arranges them."""

from collections.abc import Iterator

import numpy as np

from .architecture import MAX_TOKENS, Architecture, Side
from .checkpoint import Checkpoint
from .products import Linear, Matrices, pack

_T5_NAMES = {
    "self": "{side}.block.{layer}.layer.0.SelfAttention.{part}",
    "self norm": "{side}.block.{layer}.layer.0.layer_norm",
    "cross": "decoder.block.{layer}.layer.1.EncDecAttention.{part}",
    "cross norm": "decoder.block.{layer}.layer.1.layer_norm",
    "feed": "{side}.block.{layer}.layer.{last}.DenseReluDense.{part}",
    "feed norm": "{side}.block.{layer}.layer.{last}.layer_norm",
    "final norm": "{side}.final_layer_norm",
}
_BART_NAMES = {
    "self": "{side}.layers.{layer}.self_attn.{part}",
    "self norm": "{side}.layers.{layer}.self_attn_layer_norm",
    "cross": "decoder.layers.{layer}.encoder_attn.{part}",
    "cross norm": "decoder.layers.{layer}.encoder_attn_layer_norm",
    "feed": "{side}.layers.{layer}.{part}",
    "feed norm": "{side}.layers.{layer}.final_layer_norm",
    "final norm": "{side}.layer_norm",
}
_BART_PARTS = {
    "q": "q_proj",
    "k": "k_proj",
    "v": "v_proj",
    "o": "out_proj",
    "wi": "fc1",
    "wo": "fc2",
}


def arrange(
    model: Architecture, weights: Checkpoint
) -> Iterator[tuple[str, np.ndarray | Matrices]]:
    """All that `Network` reads, by name. One part is held at a time, to spare memory."""
    for side in model.layers:
        for name, part in _Stack(model, weights, side).parts():
            yield f"{side}.{name}", part
    decoder = _Stack(model, weights, "decoder")
    entries = [decoder.joined("cross", layer, "k", "v") for layer in decoder.layers]
    yield "source", pack([_join(entries)])

    source, target = _embeddings(weights, "encoder"), _embeddings(weights, "decoder")
    yield "encoder.embeddings", source.astype(np.float16)
    if not np.array_equal(source, target):
        yield "decoder.embeddings", target.astype(np.float16)
    table = weights.read("lm_head.weight") if "lm_head.weight" in weights else target
    # Taking the mean row from every row changes no probability, and leaves less to round. So does
    # evening out the columns, of which a few large ones would set every row's scale.
    table = table - table.mean(axis=0)
    spread = np.sqrt(np.square(table).mean(axis=0)) + np.float32(1e-12)
    biased = "final_logits_bias" in weights
    bias = weights.read("final_logits_bias")[0] if biased else np.zeros(len(table))
    yield "output", pack([Linear(table / spread, bias)])
    yield "output.spread", spread * np.float32(model.output_scale)


class _Stack:
    def __init__(self, model: Architecture, weights: Checkpoint, side: Side) -> None:
        self.model = model
        self.weights = weights
        self.side: Side = side
        self.layers = range(model.layers[side])

    def parts(self) -> Iterator[tuple[str, np.ndarray | Matrices]]:
        """The fields of a `layers.Stack`."""
        projections = {
            "self": (("q", "k", "v"), ("o",)),
            "cross": (("q",), ("o",)),
            "feed": (("wi_0", "wi_1") if self.model.gated else ("wi",), ("wo",)),
        }
        blocks = [block for block in projections if block != "cross" or self.side == "decoder"]
        for block, both in projections.items():
            for way, parts in zip(("in", "out"), both, strict=True):
                if block in blocks:
                    matrices = pack([self.joined(block, layer, *parts) for layer in self.layers])
                else:
                    matrices = pack([Linear(np.ones((1, 1)), np.zeros(1))])
                yield f"{block}_{way}", matrices

        norms = [self._name(f"{block} norm", layer) for layer in self.layers for block in blocks]
        norms += [] if self.model.normalises_after else [self._name("final norm", 0)]
        yield "norms", np.array([self._read(name) for name in norms], np.float32)
        if self.model.family == "t5":
            table = self._read(self._name("self", 0, "relative_attention_bias")).weight
        else:
            table = np.zeros((4, self.model.heads[self.side]), np.float32)
        yield "bias", self.model.attention_bias(self.side, table, MAX_TOKENS)

    def joined(self, block: str, layer: int, *parts: str) -> Linear:
        """Several projections of one input as a single product."""
        layers = []
        for part in parts:
            weight, bias = self._read(self._name(block, layer, part))
            scaled = part == "q" and self.model.family != "t5"
            scale = self.model.head_width[self.side] ** -0.5 if scaled else 1
            layers.append(Linear(weight * scale, bias * scale))
        return _join(layers)

    def _name(self, block: str, layer: int, part: str = "") -> str:
        t5 = self.model.family == "t5"
        return (_T5_NAMES if t5 else _BART_NAMES)[block].format(
            side=self.side,
            layer=layer,
            part=part if t5 else _BART_PARTS.get(part),
            last=1 if self.side == "encoder" else 2,
        )

    def _read(self, name: str) -> Linear:
        weight = self.weights.read(f"{name}.weight")
        if f"{name}.bias" in self.weights:
            return Linear(weight, self.weights.read(f"{name}.bias"))
        return Linear(weight, np.zeros(len(weight), np.float32))


def _join(layers: list[Linear]) -> Linear:
    return Linear(*(np.concatenate(parts) for parts in zip(*layers, strict=True)))


def _embeddings(weights: Checkpoint, side: str) -> np.ndarray:
    return weights.read(
        f"{side}.embed_tokens.weight",
        "shared.weight",
        "encoder.embed_tokens.weight",
        "decoder.embed_tokens.weight",
        "lm_head.weight",
    )
