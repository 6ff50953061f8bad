"""Writing an ONNX graph whose int8 products treat each token alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_MICROSOFT = "com.microsoft"
_MICROSOFT_OPERATORS = {"FusedMatMul", "MatMulNBits", "MatMulIntegerToFloat"}
_PAGE = 4096


@dataclass(frozen=True, slots=True)
class Linear:
    weight: np.ndarray
    """By output and input, as torch keeps it."""
    bias: np.ndarray | None = None


class Graph:
    """A graph under construction. Weights go straight to a file beside it, to spare memory."""

    def __init__(self, path: Path, *, signed: bool) -> None:
        self._path = path
        self._weights = path.with_suffix(".weights")
        self._weights.touch()
        self._signed = signed
        self._nodes: list[onnx.NodeProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []
        self._constants: list[TensorProto] = []
        self.integers = cache(lambda *values: self.constant(np.array(values, np.int64)))

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, value: str) -> None:
        self._outputs.append(helper.make_tensor_value_info(value, TensorProto.FLOAT, None))

    def constant(self, array: np.ndarray | np.generic) -> str:
        name = f"c{len(self._constants)}"
        if array.nbytes < _PAGE:
            self._constants.append(numpy_helper.from_array(np.asarray(array), name))
            return name
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        with self._weights.open("ab") as stream:
            place = {"location": self._weights.name, "offset": stream.tell()}
            stream.write(array.tobytes() + bytes(-array.nbytes % _PAGE))
        for key, value in (place | {"length": array.nbytes}).items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return name

    def op(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self._node(operator, inputs, 1, attributes)[0]

    def split(self, value: str, parts: int) -> list[str]:
        return self._node("Split", [value], parts, {"axis": 1, "num_outputs": parts})

    def reshape(self, value: str, *shape: int) -> str:
        return self.op("Reshape", value, self.integers(*shape))

    def linear(
        self, rows: str, layer: Linear, *, never_negative: bool = False, sparse: bool = False
    ) -> str:
        """`rows` times the layer's weights, in int8.

        Each row is scaled by its own largest value and integer sums are exact, so a token's
        result has the same bits whichever tokens share the call. If the rows are `sparse`, the
        weights of inputs that are zero in all of them are not read.
        """
        levels, zero = (255, 0) if never_negative else (127, 128)
        magnitudes = rows if never_negative else self.op("Abs", rows)
        largest = self.op("ReduceMax", magnitudes, self.integers(-1))
        step, origin = self.constant(np.float32(1 / levels)), self.constant(np.uint8(zero))
        # A row of zeros divides to NaN, but becomes some integer and is then multiplied by zero.
        quantised = self.op("QuantizeLinear", self.op("Div", rows, largest), step, origin)

        scales = np.maximum(np.abs(layer.weight).max(axis=1), 1e-12) / np.float32(127)
        weights = np.rint(layer.weight / scales[:, None]).astype(np.int8).T
        if not self._signed:
            weights = weights.view(np.uint8) ^ np.uint8(128)
        matrix = self.constant(weights)
        if sparse:
            peaks = self.op("ReduceMax", quantised, self.integers(0), keepdims=0)
            used = self.reshape(self.op("NonZero", peaks), -1)
            quantised = self.op("Gather", quantised, used, axis=1)
            matrix = self.op("Gather", matrix, used)
        product = self.op(
            "MatMulIntegerToFloat",
            quantised,
            matrix,
            step,
            self.constant(scales),
            origin,
            "" if self._signed else self.constant(np.uint8(128)),
        )
        result = self.op("Mul", product, largest)
        return result if layer.bias is None else self.op("Add", result, self.constant(layer.bias))

    def rough_linear(self, row: str, weight: np.ndarray) -> str:
        """One row times `weight` in four bits: half the memory to read, and errors of a tenth."""
        outputs, inputs = weight.shape
        size = math.gcd(inputs, 256)
        # Evening out the columns keeps a few large ones from setting every block's scale.
        spread = np.sqrt(np.square(weight).mean(axis=0)) + np.float32(1e-12)
        blocks = (weight / spread).reshape(outputs, -1, size)
        scales = np.abs(blocks).max(axis=2) / np.float32(8) + np.float32(1e-12)
        blocks /= scales[..., None]
        levels = (np.rint(blocks, out=blocks).clip(-8, 7, out=blocks) + 8).astype(np.uint8)
        return self.op(
            "MatMulNBits",
            self.op("Mul", row, self.constant(spread)),
            self.constant(levels[..., ::2] | levels[..., 1::2] << 4),
            self.constant(scales),
            K=inputs,
            N=outputs,
            bits=4,
            block_size=size,
            accuracy_level=4,
        )

    def largest(self, row: str, count: int) -> str:
        """Where the row's largest values are."""
        return self._node("TopK", [row, self.integers(count)], 2, {"sorted": 0})[1]

    def save(self) -> None:
        graph = helper.make_graph(
            self._nodes, self._path.stem, self._inputs, self._outputs, self._constants
        )
        operator_sets = [helper.make_opsetid("", 20), helper.make_opsetid(_MICROSOFT, 1)]
        model = helper.make_model(graph, opset_imports=operator_sets, ir_version=9)
        self._path.write_bytes(model.SerializeToString())

    def _node(
        self, operator: str, inputs: Sequence[str], count: int, attributes: dict[str, Any]
    ) -> list[str]:
        outputs = [f"v{len(self._nodes)}_{index}" for index in range(count)]
        domain = _MICROSOFT if operator in _MICROSOFT_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, inputs, outputs, domain=domain, **attributes))
        return outputs
