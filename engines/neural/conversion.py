"""From a model as it is published to a folder that runs without it."""

import hashlib
import json
import shutil
from fnmatch import fnmatch
from pathlib import Path

from ...texts.progress import Progress
from ..interface import EngineError
from .architecture import Architecture
from .checkpoint import Checkpoint
from .network import save
from .weights import arrange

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
_STEPS = 22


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


def convert(origin: Path, folder: Path, progress: Progress) -> None:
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

    for done, (name, part) in enumerate(arrange(model, Checkpoint(files))):
        progress("Converting the model", done, _STEPS)
        save(folder, name, part)
    (folder / "digest").write_text(_digest(files + small_files))
    progress("Converting the model", _STEPS, _STEPS)


def _digest(files: list[Path]) -> str:
    whole = hashlib.sha256()
    for file in files:
        with file.open("rb") as stream:
            whole.update(hashlib.file_digest(stream, "sha256").digest())
    return whole.hexdigest()
