"""A model's weights as arrays, read without torch and without running pickled code."""

import pickle
import struct
import zipfile
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

import ml_dtypes
import numpy as np
from safetensors import safe_open

from ..interface import EngineError

_STORAGE_TYPES = {
    "FloatStorage": np.float32,
    "DoubleStorage": np.float64,
    "HalfStorage": np.float16,
    "BFloat16Storage": ml_dtypes.bfloat16,
    "LongStorage": np.int64,
}

_Readers = dict[str, Callable[[], np.ndarray]]


class Checkpoint:
    """Tensors by name, each read when asked for, so that a large model is never whole in memory."""

    def __init__(self, files: list[Path]) -> None:
        self._readers: _Readers = {}
        for file in files:
            readers = _safetensors(file) if file.suffix == ".safetensors" else _pickled(file)
            for name, reader in readers.items():
                self._readers[name.removeprefix("model.")] = reader

    def __contains__(self, name: str) -> bool:
        return name in self._readers

    def read(self, *names: str) -> np.ndarray:
        """The first of `names` that is there: tied tensors are saved under any one name."""
        for name in names:
            if name in self:
                return self._readers[name]().astype(np.float32)
        raise EngineError(f'its weights lack "{names[0]}"')


def _safetensors(file: Path) -> _Readers:
    tensors = safe_open(file, framework="np")
    names = tensors.keys()
    return {name: partial(tensors.get_tensor, name) for name in names}


@dataclass(frozen=True, slots=True)
class _Tensor:
    storage: tuple[str, np.dtype]
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    def read(self, storage_bytes: Callable[[str], Any]) -> np.ndarray:
        key, dtype = self.storage
        strides = [stride * dtype.itemsize for stride in self.strides]
        # Unlike `as_strided`, the constructor refuses a view that leaves its buffer.
        return np.ndarray(
            self.shape, dtype, storage_bytes(key), self.offset * dtype.itemsize, strides
        )


class _TensorUnpickler(pickle.Unpickler):
    """Understands a dictionary of tensors and refuses all else."""

    def __init__(self, stream: IO[bytes]) -> None:
        super().__init__(stream)
        self.dtypes: dict[str, np.dtype] = {}

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == ("collections", "OrderedDict"):
            return OrderedDict
        if (module, name) == ("torch._utils", "_rebuild_tensor_v2"):
            return lambda *fields: _Tensor(*fields[:4])
        if (module, name) == ("torch._utils", "_rebuild_parameter"):
            return lambda tensor, *_: tensor
        if module == "torch" and name in _STORAGE_TYPES:
            return np.dtype(_STORAGE_TYPES[name])
        raise EngineError(
            f"its weights file holds code ({module}.{name}), which is never run. "
            "Save the model as safetensors"
        )

    def persistent_load(self, pid: Any) -> tuple[str, np.dtype]:
        _, dtype, key, *_ = pid
        self.dtypes[key] = dtype
        return key, dtype


def _pickled(file: Path) -> _Readers:
    with file.open("rb") as stream:
        zipped = stream.read(2) == b"PK"
    tensors, storage_bytes = _zipped(file) if zipped else _concatenated(file)
    return {name: partial(tensor.read, storage_bytes) for name, tensor in tensors.items()}


def _zipped(file: Path) -> tuple[dict[str, _Tensor], Callable[[str], Any]]:
    with zipfile.ZipFile(file) as archive:
        root = archive.namelist()[0].split("/")[0]
        with archive.open(f"{root}/data.pkl") as stream:
            tensors = _TensorUnpickler(stream).load()

    def storage_bytes(key: str) -> bytes:
        with zipfile.ZipFile(file) as archive:
            return archive.read(f"{root}/data/{key}")

    return tensors, storage_bytes


def _concatenated(file: Path) -> tuple[dict[str, _Tensor], Callable[[str], Any]]:
    """The format before torch 1.6, which most OPUS-MT repositories still have."""
    with file.open("rb") as stream:
        for _header in ("magic number", "version", "system"):
            _TensorUnpickler(stream).load()
        unpickler = _TensorUnpickler(stream)
        tensors = unpickler.load()
        keys = _TensorUnpickler(stream).load()
        position = stream.tell()
    content = np.memmap(file, np.uint8, "r")
    storages = {}
    for key in keys:
        (count,) = struct.unpack("<q", content[position : position + 8].tobytes())
        start = position + 8
        position = start + count * unpickler.dtypes[key].itemsize
        storages[key] = content[start:position]
    return tensors, storages.__getitem__
