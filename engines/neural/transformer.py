"""The encoder, decoder and output layer of each family, as ONNX graphs."""

from pathlib import Path

import numpy as np
from onnx import TensorProto

from ..interface import EngineError
from .architecture import Architecture, Side
from .checkpoint import Checkpoint
from .graph import Graph, Linear

_RESCORED = 32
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


class _Stack:
    """What the layers of the encoder and the decoder have in common."""

    def __init__(self, graph: Graph, model: Architecture, weights: Checkpoint, side: Side) -> None:
        self.graph = graph
        self.model = model
        self.weights = weights
        self.side: Side = side
        self.heads = model.heads[side]
        self.head_width = model.head_width[side]
        self.normalises_after = model.family == "marian"

    def name(self, block: str, layer: int, part: str = "") -> str:
        t5 = self.model.family == "t5"
        return (_T5_NAMES if t5 else _BART_NAMES)[block].format(
            side=self.side,
            layer=layer,
            part=part if t5 else _BART_PARTS.get(part),
            last=1 if self.side == "encoder" else 2,
        )

    def joined(self, block: str, layer: int, *parts: str) -> Linear:
        """Several projections of one input as a single product."""
        weights, biases = [], []
        for part in parts:
            name = self.name(block, layer, part)
            scale = self.head_width**-0.5 if part == "q" and self.model.family != "t5" else 1
            weights.append(self.weights.read(f"{name}.weight") * scale)
            if f"{name}.bias" in self.weights:
                biases.append(self.weights.read(f"{name}.bias") * scale)
        return Linear(np.vstack(weights), np.hstack(biases) if biases else None)

    def normalise(self, rows: str, name: str) -> str:
        graph, epsilon = self.graph, self.model.epsilon
        gain = graph.constant(self.weights.read(f"{name}.weight"))
        if self.model.family == "t5":
            return graph.op("SimplifiedLayerNormalization", rows, gain, epsilon=epsilon, axis=-1)
        shift = graph.constant(self.weights.read(f"{name}.bias"))
        return graph.op("LayerNormalization", rows, gain, shift, epsilon=epsilon)

    def enter(self, rows: str, block: str, layer: int) -> str:
        if self.normalises_after:
            return rows
        return self.normalise(rows, self.name(f"{block} norm", layer))

    def leave(self, rows: str, change: str, block: str, layer: int) -> str:
        rows = self.graph.op("Add", rows, change)
        if self.normalises_after:
            return self.normalise(rows, self.name(f"{block} norm", layer))
        return rows

    def finish(self, rows: str) -> str:
        return rows if self.normalises_after else self.normalise(rows, self.name("final norm", 0))

    def project(self, rows: str, block: str, layer: int, *parts: str) -> str:
        """Queries, keys or values by token, part and head, a dimension of 1, and width."""
        projected = self.graph.linear(
            self.enter(rows, block, layer), self.joined(block, layer, *parts)
        )
        return self.graph.reshape(projected, -1, len(parts) * self.heads, 1, self.head_width)

    def attend(self, queries: str, keys: str, bias: str | None) -> str:
        scores = self.graph.op("FusedMatMul", queries, keys, transB=1)
        if bias:
            scores = self.graph.op("Add", scores, bias)
        return self.graph.op("Softmax", scores)

    def merge(self, rows: str, by_head: str, block: str, layer: int) -> str:
        merged = self.graph.reshape(by_head, -1, self.heads * self.head_width)
        change = self.graph.linear(merged, self.joined(block, layer, "o"))
        return self.leave(rows, change, block, layer)

    def feed_forward(self, rows: str, layer: int) -> str:
        graph = self.graph
        entered = self.enter(rows, "feed", layer)
        if self.model.gated:
            both = graph.linear(entered, self.joined("feed", layer, "wi_0", "wi_1"))
            gate, values = graph.split(both, 2)
            inner = graph.op("Mul", self.activate(gate), values)
        else:
            inner = self.activate(graph.linear(entered, self.joined("feed", layer, "wi")))
        positive = self.model.activation == "relu" and not self.model.gated
        # ReLU leaves a few in a hundred of a token's values, but a whole source uses most.
        sparse = positive and self.side == "decoder"
        outward = self.joined("feed", layer, "wo")
        change = graph.linear(inner, outward, never_negative=positive, sparse=sparse)
        return self.leave(rows, change, "feed", layer)

    def activate(self, rows: str) -> str:
        match self.model.activation:
            case "relu":
                # The floor keeps a row from being all zeros, which would leave nothing to multiply.
                return self.graph.op("Clip", rows, self.graph.constant(np.float32(1e-20)))
            case "swish" | "silu":
                return self.graph.op("Mul", rows, self.graph.op("Sigmoid", rows))
            case "gelu":
                return self.graph.op("Gelu", rows)
            case "gelu_new":
                return self.graph.op("Gelu", rows, approximate="tanh")
        raise EngineError(f'its activation "{self.model.activation}" is not supported')


def write_encoder(path: Path, model: Architecture, weights: Checkpoint, *, signed: bool) -> None:
    """From a source's embeddings to the keys and values that each decoder layer attends to."""
    graph = Graph(path, signed=signed)
    stack = _Stack(graph, model, weights, "encoder")
    rows, bias = graph.input("embedded"), graph.input("bias")
    for layer in range(model.layers["encoder"]):
        projected = stack.project(rows, "self", layer, "q", "k", "v")
        queries, keys, values = graph.split(graph.op("Transpose", projected, perm=[2, 1, 0, 3]), 3)
        attended = graph.op("MatMul", stack.attend(queries, keys, bias), values)
        rows = stack.merge(rows, graph.op("Transpose", attended, perm=[2, 1, 0, 3]), "self", layer)
        rows = stack.feed_forward(rows, layer)
    rows = stack.finish(rows)

    decoder = _Stack(graph, model, weights, "decoder")
    for layer in range(model.layers["decoder"]):
        projected = graph.linear(rows, decoder.joined("cross", layer, "k", "v"))
        by_head = graph.reshape(projected, -1, 2, decoder.heads, decoder.head_width)
        for part in graph.split(by_head, 2):
            graph.output(graph.op("Transpose", part, perm=[1, 2, 0, 3]))
    graph.save()


def write_decoder(path: Path, model: Architecture, weights: Checkpoint, *, signed: bool) -> None:
    """From consecutive tokens to their states, their keys and values, and their attention.

    Tokens lie along the batch dimension of attention, so each is a product of its own, with one
    row, whose shape does not depend on how many there are.
    """
    graph = Graph(path, signed=signed)
    stack = _Stack(graph, model, weights, "decoder")
    rows, bias = graph.input("embedded"), graph.input("bias")
    places = graph.input("places", TensorProto.INT64)
    written, attention = [], []
    for layer in range(model.layers["decoder"]):
        queries, *fresh = graph.split(stack.project(rows, "self", layer, "q", "k", "v"), 3)
        written += fresh
        keys, values = (
            graph.op("ScatterND", graph.input(f"past{2 * layer + index}"), places, part)
            for index, part in enumerate(fresh)
        )
        attended = graph.op("MatMul", stack.attend(queries, keys, bias), values)
        rows = stack.merge(rows, attended, "self", layer)

        keys, values = (graph.input(f"source{2 * layer + index}") for index in range(2))
        attention.append(stack.attend(stack.project(rows, "cross", layer, "q"), keys, None))
        rows = stack.merge(rows, graph.op("MatMul", attention[-1], values), "cross", layer)
        rows = stack.feed_forward(rows, layer)
    graph.output(stack.finish(rows))
    graph.output(graph.op("Concat", *written, axis=1))
    graph.output(
        graph.op("ReduceMean", attention[model.aligning_layer], graph.integers(1, 2), keepdims=0)
    )
    graph.save()


def write_scorer(path: Path, layer: Linear) -> None:
    """From one decoder state to the log-probability of each next token.

    The output layer is two fifths of all that a step reads. So every token is scored in four bits,
    and the likeliest again in full.
    """
    graph = Graph(path, signed=True)
    # Taking the mean row from every row changes no probability, and leaves less to round.
    weight = layer.weight - layer.weight.mean(axis=0)
    state = graph.input("state")
    rough = graph.reshape(graph.rough_linear(graph.reshape(state, 1, -1), weight), -1)
    bias = None if layer.bias is None else graph.constant(layer.bias)
    if bias:
        rough = graph.op("Add", rough, bias)
    likeliest = graph.largest(rough, min(_RESCORED, len(weight)))
    rows = graph.op("Gather", graph.constant(weight.astype(np.float16)), likeliest)
    exact = graph.op("MatMul", graph.op("Cast", rows, to=TensorProto.FLOAT), state)
    if bias:
        exact = graph.op("Add", exact, graph.op("Gather", bias, likeliest))
    graph.output(graph.op("LogSoftmax", graph.op("ScatterElements", rough, likeliest, exact)))
    graph.save()
