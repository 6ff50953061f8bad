"""The documents that a protocol names, read for each target language."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from ...engines.limits import MAX_SOURCE
from ...texts.documents import read_parallel, read_segments
from ...texts.errors import quote_all
from ...texts.segments import Segment
from ...texts.spelling import as_label
from .model import DocumentFiles, Protocol, for_target
from .settings import Mistake, named_file

MAX_SEGMENTS = 5_000


def read_documents(protocol: Protocol, folder: Path) -> dict[str, dict[str, list[Segment]]]:
    # Many documents may be parts of one table.
    read = lru_cache(maxsize=2)(partial(read_segments, source=protocol.source))
    return {
        target: {
            name: _document(name, files, folder, target, read)
            for name, files in protocol.documents.items()
        }
        for target in protocol.targets
    }


def _document(
    name: str, files: DocumentFiles, folder: Path, target: str, read: Callable[..., list[Segment]]
) -> list[Segment]:
    def found(file: str, *setting: str | int) -> Path:
        return named_file(folder, for_target(file, target), "documents", name, *setting)

    path = found(files.source, "source")
    if files.references or files.columns:
        segments = read_parallel(
            path,
            references=[found(file, "references", n) for n, file in enumerate(files.references)],
            columns={c: found(file, "columns", c) for c, file in files.columns.items()},
        )
    else:
        segments = read(path, target=target)

    if files.part is not None:
        parts = dict.fromkeys(s.columns["document"] for s in segments if "document" in s.columns)
        alike = [part for part in parts if as_label(part) == as_label(files.part)]
        if len(alike) > 1:
            problem = f"{path.name} has the documents {quote_all(alike)}. Write them alike"
            raise Mistake(f"{problem} or, if they are two, rename one.", "documents", name, "part")
        segments = [each for each in segments if each.columns.get("document") in alike]
        if not segments:
            raise Mistake(
                f'no row of {path.name} has "{files.part}" in a column "document". '
                f"Its documents: {quote_all(list(parts)[:20])}.",
                *("documents", name, "part"),
            )
    if len(segments) > MAX_SEGMENTS:
        problem = f"{path.name} has {len(segments):,} segments; the limit is {MAX_SEGMENTS:,}."
        raise Mistake(f"{problem} Keep only those to be translated.", "documents", name)
    for number, segment in enumerate(segments, start=1):
        if len(segment.source) > MAX_SOURCE:
            problem = f"segment {number} of {path.name} is over {MAX_SOURCE:,} characters long."
            raise Mistake(f"{problem} Split it.", "documents", name)
    return segments
