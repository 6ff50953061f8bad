"""`graph:FILE`, with its options."""

from pathlib import Path
from typing import NamedTuple

from ...texts.progress import Progress
from ..folders import named_file
from ..interface import Description, Engine, EngineError
from ..options import read_options
from .refinements import OPTIONS, Refinements, read_refinements
lazy from ..pairs import read_pairs
lazy from .engine import GraphEngine
lazy from .moses import MosesGraphs
lazy from .translations import predict_from


class _Choice(NamedTuple):
    graphs: Path
    sources: Path
    refinements: Refinements
    post_edits: Path | None


def describe(argument: str, source: str, target: str, folder: Path | None) -> Description:
    name = _choose(argument, source, folder).graphs.name
    return Description(f"The search graphs in {name}", frozenset({"alternatives", "rejection"}))


def load(
    argument: str, source: str, target: str, folder: Path | None, progress: Progress
) -> Engine:
    graphs, sources, refinements, file = _choose(argument, source, folder)
    progress("Preparing the engine", 0, 1)
    post_edits = read_pairs(file, source, target) if file else []
    engine = GraphEngine(MosesGraphs(graphs), sources, refinements, post_edits)
    # Code is compiled or loaded at its first call, which must not be a participant's.
    predict_from([("1", 0)]).suggest("1 ")
    progress("Preparing the engine", 1, 1)
    return engine


def _choose(argument: str, source: str, folder: Path | None) -> _Choice:
    name, options = read_options(argument, (*OPTIONS, "sources", "post_edits"))
    graphs, refinements = named_file(name, folder, "graph:news.graph"), read_refinements(options)
    sources, post_edits = (
        named_file(options[key], folder, f"graph:{name}?{key}=FILE") if key in options else None
        for key in ("sources", "post_edits")
    )
    if refinements.ranking and not post_edits:
        raise EngineError('The ranking is learned from translations. Add "post_edits=FILE".')
    beside = graphs.with_suffix(f".{source}")
    if not sources and not beside.is_file():
        raise EngineError(
            f"{graphs.name} does not say which sentence each graph translates. Put the file that "
            f'Moses translated beside it as {beside.name}, or write "graph:{name}?sources=FILE".'
        )
    return _Choice(graphs, sources or beside, refinements, post_edits)
