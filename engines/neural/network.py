"""Running a converted model."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnx.parser
import onnxruntime

from .architecture import Architecture, Side

BLOCK = 32
"""Self-attention spans a whole number of blocks, with later positions masked. A token's sums
then have a length, and so an order, that depends on its position alone."""
MAX_TOKENS = 512
_PRODUCT = """<ir_version: 9, opset_import: ["" : 20]>
product (uint8[m, k] a, int8[k, n] b) => (int32[m, n] c) { c = MatMulInteger(a, b) }"""


def _start_session(model: Path | bytes, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # The optimiser may fuse operators into kernels that treat one row and many differently.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # This keeps memory for every shape of input ever seen.
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


@cache
def _product_session() -> onnxruntime.InferenceSession:
    return _start_session(onnx.parser.parse_model(_PRODUCT).SerializeToString(), threads=1)


def integer_product(unsigned: np.ndarray, signed: np.ndarray) -> np.ndarray:
    """The matrix product of bytes, which numpy has no fast way to take."""
    return _run(_product_session(), {"a": unsigned, "b": signed})[0]


def signed_products_are_exact() -> bool:
    """Whether this processor multiplies by signed weights without overflow.

    x86 without VNNI adds pairs of products in 16 bits. Unsigned weights give the exact sums there,
    but are slower elsewhere.
    """
    sums = integer_product(np.full((4, 64), 255, np.uint8), np.full((64, 16), 127, np.int8))
    return bool((sums == 64 * 255 * 127).all())


class Network:
    """The weights of a model. It keeps nothing from one call to the next."""

    def __init__(self, folder: Path, model: Architecture, threads: int) -> None:
        self.model = model
        self._encoder = _start_session(folder / "encoder.onnx", threads)
        self._decoder = _start_session(folder / "decoder.onnx", threads)
        self._scorer = _start_session(folder / "scorer.onnx", threads)
        self._positions = model.positions(MAX_TOKENS)
        self._embeddings: dict[Side, np.ndarray] = {}
        self._biases: dict[Side, np.ndarray] = {}
        for side in model.layers:
            table = folder / f"{side}-embeddings.npy"
            shared = folder / "encoder-embeddings.npy"
            self._embeddings[side] = np.asarray(np.load(table if table.exists() else shared, "r"))
            buckets = np.load(folder / f"{side}-bias.npy")
            self._biases[side] = model.attention_bias(side, buckets, MAX_TOKENS)

        heads = model.heads["decoder"]
        self.cache_shape = (2 * model.layers["decoder"], heads, model.head_width["decoder"])
        """What one token adds to the cache: keys and values by layer, head and width."""
        position, head = np.indices((MAX_TOKENS, heads))
        self._places = np.stack([head, position], axis=-1)[:, :, None].astype(np.int64)
        self._past_names = [f"past{index}" for index in range(self.cache_shape[0])]

    def encode(self, tokens: Sequence[int]) -> dict[str, np.ndarray]:
        count = len(tokens)
        inputs = {
            "embedded": self._embed("encoder", tokens, 0),
            "bias": np.ascontiguousarray(self._biases["encoder"][:, :count, :count]),
        }
        outputs = _run(self._encoder, inputs)
        # Copies let the runtime's arena be reused instead of growing with each open segment.
        return {f"source{index}": output.copy() for index, output in enumerate(outputs)}

    def decode(
        self, tokens: Sequence[int], start: int, past: np.ndarray, source: dict[str, np.ndarray]
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The state, cache entry and attention of tokens that lie in the last block of `past`."""
        stop = start + len(tokens)
        bias = self._biases["decoder"][:, start:stop, None, : past.shape[2]]
        inputs = {
            "embedded": self._embed("decoder", tokens, start),
            "bias": np.ascontiguousarray(bias.swapaxes(0, 1)),
            "places": self._places[start:stop],
            **dict(zip(self._past_names, past, strict=True)),
            **source,
        }
        states, entries, attention = _run(self._decoder, inputs)
        return states, entries.reshape(-1, *self.cache_shape), attention

    def score(self, state: np.ndarray) -> np.ndarray:
        """The log-probability of each token after the state."""
        return _run(self._scorer, {"state": state})[0]

    def _embed(self, side: Side, tokens: Sequence[int], start: int) -> np.ndarray:
        embedded = self._embeddings[side].take(tokens, axis=0).astype(np.float32)
        return embedded * self.model.embedding_scale + self._positions[start : start + len(tokens)]


def _run(session: onnxruntime.InferenceSession, inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
    return [np.asarray(output) for output in session.run(None, inputs)]
