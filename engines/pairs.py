"""The texts of a memory or a dictionary, each with a translation."""

from pathlib import Path

from ..texts.documents import read_segments
from ..texts.errors import located
from ..texts.safe_xml import read_xml
from ..texts.tmx import tmx_segments


def read_pairs(path: Path, source: str, target: str) -> list[tuple[str, str]]:
    """A pair for each translation in a TMX, XLIFF or table, in the file's order."""
    if path.suffix.lower() == ".tmx":
        # A memory of several languages has units without ours, which a study's text may not.
        units = tmx_segments(path, read_xml(path), source=source, target=target)
        segments = [segment for _, segment in units if segment.source]
    else:
        segments = read_segments(path, source=source, target=target)
    pairs = [(each.source, reference) for each in segments for reference in each.references]
    if not pairs:
        problem = (
            f'there is no text in "{source}" with a translation in "{target}". Give a TMX, or a '
            'table with the columns "source" and "target".'
        )
        raise located(path, None, problem)
    return pairs
