"""From a model as it is published to a folder that runs without it."""

import hashlib
import json
import shutil
from fnmatch import fnmatch
from pathlib import Path

import numpy as np

from ...texts.progress import Progress
from ..interface import EngineError
from .architecture import Architecture
from .checkpoint import Checkpoint
from .graph import Linear
from .transformer import write_decoder, write_encoder, write_scorer

TOKENIZER_FILES = (
    "added_tokens.json",
    "sentencepiece.bpe.model",
    "source.spm",
    "special_tokens_map.json",
    "spiece.model",
    "target.spm",
    "target_vocab.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "vocab.json",
)
_REQUIRED_FILES = {
    "t5": ("spiece.model",),
    "marian": ("source.spm", "target.spm", "vocab.json"),
    "m2m_100": ("sentencepiece.bpe.model",),
}
_T5_BIAS = "{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight"


def weight_files(names: list[str]) -> list[str]:
    """Those of a model's files that hold its weights, whole or in shards."""
    for pattern in (
        "model.safetensors",
        "model-*.safetensors",
        "pytorch_model.bin",
        "pytorch_model-*.bin",
    ):
        if found := sorted(name for name in names if fnmatch(name, pattern)):
            return found
    return []


def convert(origin: Path, folder: Path, *, signed: bool, progress: Progress) -> None:
    names = sorted(file.name for file in origin.iterdir())
    model = Architecture.of(json.loads((origin / "config.json").read_bytes()))
    files = [origin / name for name in weight_files(names)]
    if not files:
        raise EngineError("it has neither model.safetensors nor pytorch_model.bin")
    if missing := [name for name in _REQUIRED_FILES[model.family] if name not in names]:
        raise EngineError(f"it lacks the file {missing[0]}")
    small_files = [origin / name for name in names if name in ("config.json", *TOKENIZER_FILES)]
    for file in small_files:
        if file.name == "tokenizer.json":
            # Its special tokens are all that is needed, and the whole is slow to read.
            added = json.loads(file.read_bytes()).get("added_tokens", [])
            ids = {token["content"]: token["id"] for token in added}
            (folder / "added_tokens.json").write_text(json.dumps(ids))
        else:
            shutil.copyfile(file, folder / file.name)

    weights = Checkpoint(files)
    steps = [
        lambda: write_encoder(folder / "encoder.onnx", model, weights, signed=signed),
        lambda: write_decoder(folder / "decoder.onnx", model, weights, signed=signed),
        lambda: write_scorer(folder / "scorer.onnx", _output_layer(model, weights)),
        lambda: _write_tables(folder, model, weights),
        lambda: (folder / "digest").write_text(_digest(files + small_files)),
    ]
    for done, step in enumerate(steps, 1):
        step()
        progress("Converting the model", done, len(steps))


def _embeddings(weights: Checkpoint, side: str) -> np.ndarray:
    return weights.read(
        f"{side}.embed_tokens.weight",
        "shared.weight",
        "encoder.embed_tokens.weight",
        "decoder.embed_tokens.weight",
        "lm_head.weight",
    )


def _output_layer(model: Architecture, weights: Checkpoint) -> Linear:
    untied = "lm_head.weight" in weights
    table = weights.read("lm_head.weight") if untied else _embeddings(weights, "decoder")
    bias = weights.read("final_logits_bias")[0] if "final_logits_bias" in weights else None
    return Linear(table * model.output_scale, bias)


def _write_tables(folder: Path, model: Architecture, weights: Checkpoint) -> None:
    source, target = _embeddings(weights, "encoder"), _embeddings(weights, "decoder")
    np.save(folder / "encoder-embeddings.npy", source.astype(np.float16))
    if not np.array_equal(source, target):
        np.save(folder / "decoder-embeddings.npy", target.astype(np.float16))
    for side, heads in model.heads.items():
        t5 = model.family == "t5"
        bias = weights.read(_T5_BIAS.format(side=side)) if t5 else np.zeros((4, heads), np.float32)
        np.save(folder / f"{side}-bias.npy", bias)


def _digest(files: list[Path]) -> str:
    whole = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            whole.update(hashlib.file_digest(stream, "sha256").digest())
    return whole.hexdigest()
