"""Fetching a model's files from Hugging Face."""

import io
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import huggingface_hub
from tqdm import tqdm

from ...texts.progress import Progress
from ..interface import EngineError
from .conversion import TOKENIZER_FILES, weight_files


def fetch(name: str, progress: Progress) -> Path:
    """The folder of one revision of `OWNER/MODEL[@REVISION]`, with the files that are needed."""
    repository, _, revision = name.partition("@")
    try:
        return _download(repository, revision or None, progress)
    # The client raises errors of its own, of its HTTP library and of the file system.
    except Exception as error:
        earlier = huggingface_hub.try_to_load_from_cache(
            repository, "config.json", revision=revision or None
        )
        if isinstance(earlier, str):
            folder = Path(earlier).parent
            if weight_files([file.name for file in folder.iterdir()]):
                return folder
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        raise EngineError(
            f"{name} could not be downloaded from Hugging Face ({reason}). Check its name and "
            f"your connection. Or copy the files of https://huggingface.co/{repository} into a "
            'folder in the study, and write "neural:./FOLDER".'
        ) from error


def _download(repository: str, revision: str | None, progress: Progress) -> Path:
    info = huggingface_hub.model_info(repository, revision=revision, timeout=30)
    names = [file.rfilename for file in info.siblings or []]
    wanted = [name for name in names if any(fnmatch(name, known) for known in TOKENIZER_FILES)]

    def download(name: str) -> str:
        bar = _reporting_bar(f"Downloading {repository}: {name}", progress)
        return huggingface_hub.hf_hub_download(repository, name, revision=info.sha, tqdm_class=bar)

    folder = Path(download("config.json")).parent
    for name in wanted + weight_files(names):
        download(name)
    return folder


def _reporting_bar(task: str, progress: Progress) -> Any:
    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            total, initial = options.get("total"), options.get("initial", 0)
            super().__init__(total=total, initial=initial, file=io.StringIO())

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(task, int(self.n), int(self.total or self.n))

    return Bar
