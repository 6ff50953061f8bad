"""The engine and the test set that every comparison starts from."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ... import engines
from ...engines.pairs import read_pairs
from ...engines.phrases.building import build, read_corpus
from ...engines.phrases.training import Pair
from ...texts.errors import InputError
from ...texts.progress import Progress
from ..emulation.bootstrap import FEWEST_SEGMENTS

MOST_HELD_OUT = 500


@dataclass(frozen=True)
class Trial:
    spec: str
    training: list[Pair]
    test: list[Pair]
    source: str
    target: str
    scratch: Path
    progress: Progress

    def with_options(self, options: str) -> str:
        return f"{self.spec}{'&' if '?' in self.spec else '?'}{options}"

    def load(self, options: str = "") -> engines.Engine:
        spec = self.with_options(options) if options else self.spec
        return engines.load(spec, source=self.source, target=self.target)


@contextmanager
def set_up(
    corpus: Sequence[Path],
    test: Path | None,
    spec: str | None,
    source: str,
    target: str,
    limit: int | None,
    progress: Progress,
) -> Iterator[Trial]:
    """Trains an engine unless one is named. Without a test set, the corpus's end is held out."""
    pairs = read_corpus(corpus, source, target)
    if test:
        training, tested = pairs, read_pairs(test, source, target)
    else:
        size = len(pairs) if spec else min(len(pairs) // 10, MOST_HELD_OUT)
        training, tested = pairs[: len(pairs) - size], pairs[len(pairs) - size :]
    tested = tested[:limit]
    if len(tested) < FEWEST_SEGMENTS:
        raise InputError(
            f"A comparison needs {FEWEST_SEGMENTS} test segments, and has {len(tested)}. "
            "Give a larger corpus, or a test set with --test."
        )
    with TemporaryDirectory(prefix="tprlab-") as name:
        scratch = Path(name)
        if not spec:
            build(training, scratch / "engine", source=source, target=target, progress=progress)
        spec = spec or f"phrases:{scratch / 'engine'}"
        yield Trial(spec, training, tested, source, target, scratch, progress)
