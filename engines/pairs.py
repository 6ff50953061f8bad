"""The texts of a corpus, a memory or a dictionary, each with a translation."""

from collections.abc import Callable
from pathlib import Path

from ..texts.documents import numbered_parallel, numbered_segments
from ..texts.errors import located
from ..texts.segments import Numbered, Segment


def read_pairs(
    path: Path, source: str, target: str, *, without: Callable[[Segment], bool] = lambda _: False
) -> list[tuple[str, str]]:
    """A pair for each translation in a TMX, XLIFF or table, in the file's order."""
    numbered = numbered_segments(path, source=source, target=target)
    pairs = _pairs((line, row) for line, row in numbered if not without(row))
    if not pairs:
        problem = (
            f'there is no text in "{source}" with a translation in "{target}". Give a TMX, or a '
            'table with the columns "source" and "target".'
        )
        raise located(path, None, problem)
    return pairs


def read_parallel_pairs(sources: Path, translations: Path) -> list[tuple[str, str]]:
    return _pairs(numbered_parallel(sources, [translations]))


def _pairs(numbered: Numbered) -> list[tuple[str, str]]:
    """A corpus often lacks one side here and there, which a study's text may not."""
    segments = (segment for _, segment in numbered if segment.source)
    return [(each.source, reference) for each in segments for reference in each.references]
