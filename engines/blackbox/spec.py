"""`blackbox:RESOURCE + RESOURCE?subsegment=4&network=FILE`."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...texts.progress import Progress
from .. import specs
from ..digests import file_digest
from ..folders import named_file
from ..interface import Description, EngineError
from ..options import take_options, whole_number
from ..shelf import Shelf
lazy from ..perceptron import Perceptron
lazy from .dictionary import Dictionary
lazy from .engine import BlackBox
lazy from .ranking import by_network, by_position

_METHOD = 1
"""Raise this with any change that can alter a suggestion."""
NETWORK_KIND = "black-box ranking 1"
"""Raise its number with any change to the features."""
_NEXT_RESOURCE = re.compile(rf"\s*\+\s*(?=(?:{'|'.join(specs.KINDS)})\b)", re.IGNORECASE)


@dataclass(frozen=True)
class _Recipe:
    resources: list[str | Path]
    """An engine's spec, or a dictionary's file."""
    longest: int
    network: Path | None


def describe(argument: str, source: str, target: str, folder: Path | None) -> Description:
    parts = [
        specs.describe(each, source=source, target=target, folder=folder)
        if isinstance(each, str)
        else Description(f"the dictionary {each.name}", frozenset())
        for each in _read(argument, folder).resources
    ]
    return Description(
        f"a black box around {' and '.join(part.name for part in parts)}",
        frozenset(("alternatives", "rejection")),
        "; ".join(part.licence for part in parts if part.licence) or None,
        fragments=True,
        programs=tuple(program for part in parts for program in part.programs),
    )


def load(
    argument: str, source: str, target: str, folder: Path | None, progress: Progress
) -> BlackBox:
    recipe = _read(argument, folder)
    ranking, ranked = by_position, "position"
    if recipe.network:
        network, _ = Perceptron.read(recipe.network, NETWORK_KIND, "tprlab rank")
        ranking, ranked = partial(by_network, network=network), file_digest(recipe.network)[:16]
    resources = [
        specs.load(each, source=source, target=target, folder=folder, progress=progress)
        if isinstance(each, str)
        else Dictionary(each, source, target)
        for each in recipe.resources
    ]
    inside = " + ".join(resource.identity for resource in resources)
    pieces = f"blackbox:({inside}) subsegment:{recipe.longest} method:{_METHOD}"
    shelf = Shelf(folder, pieces)
    return BlackBox(f"{pieces} ranking:{ranked}", resources, recipe.longest, ranking, shelf)


def _read(argument: str, folder: Path | None) -> _Recipe:
    rest, options = take_options(argument, ("subsegment", "network"))
    resources: list[str | Path] = []
    for spec in _NEXT_RESOURCE.split(rest):
        kind, name = specs.parts(spec)
        if kind in ("", "blackbox"):
            raise EngineError('A black box needs another engine inside, as in "blackbox:neural".')
        example = "blackbox:dictionary:terms.csv"
        resources.append(named_file(name, folder, example) if kind == "dictionary" else spec)
    network = options.get("network")
    return _Recipe(
        resources,
        whole_number(options, "subsegment", default=4, most=10),
        None if network is None else named_file(network, folder, "network=ranking.safetensors"),
    )
