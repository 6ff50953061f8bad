"""The documents that a protocol names, read for each target language."""

from pathlib import Path

from ...engines.limits import MAX_SOURCE
from ...texts.documents import read_parallel, read_segments
from ...texts.errors import quote_all
from ...texts.segments import Segment
from ...texts.tables import column_name
from .model import DocumentFiles, Protocol, for_target
from .settings import Mistake, named_file

MAX_SEGMENTS = 5_000


def read_documents(protocol: Protocol, folder: Path) -> dict[str, dict[str, list[Segment]]]:
    return {
        target: {
            name: _document(name, files, folder, protocol.source, target)
            for name, files in protocol.documents.items()
        }
        for target in protocol.targets
    }


def _document(
    name: str, files: DocumentFiles, folder: Path, source: str, target: str
) -> list[Segment]:
    def found(file: str, *setting: str | int) -> Path:
        return named_file(folder, for_target(file, target), "documents", name, *setting)

    path = found(files.source, "source")
    if files.references or files.columns:
        segments = read_parallel(
            path,
            references=[found(file, "references", n) for n, file in enumerate(files.references)],
            columns={
                column_name(c): found(file, "columns", c) for c, file in files.columns.items()
            },
        )
    else:
        segments = read_segments(path, source=source, target=target)

    if files.part is not None:
        parts = dict.fromkeys(s.columns["document"] for s in segments if "document" in s.columns)
        segments = [each for each in segments if each.columns.get("document") == files.part]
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
