"""The command that trains a black box's ranking."""

from pathlib import Path
from typing import Annotated

import typer

from .terminal import progress_bars
lazy from ..engines.blackbox.training import train_ranking
lazy from ..engines.pairs import read_pairs


def rank(
    corpus: Annotated[
        Path,
        typer.Argument(metavar="CORPUS", help="Sources and translations: a table, TMX or XLIFF."),
    ],
    engine: Annotated[str, typer.Option(metavar="SPEC", help="Such as blackbox:neural.")],
    source: Annotated[str, typer.Option(metavar="CODE", help="The source language, such as en.")],
    target: Annotated[str, typer.Option(metavar="CODE", help="The target language.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Such as ranking.safetensors.")],
    limit: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most segments, spread over the corpus.")
    ] = 300,
) -> None:
    """Train the network that ranks a black box's suggestions."""
    with progress_bars() as progress:
        pairs = read_pairs(corpus, source, target)
        size = min(limit, len(pairs))
        chosen = [pairs[number * len(pairs) // size] for number in range(size)]
        cases = train_ranking(chosen, engine, out, source=source, target=target, progress=progress)
    print(f"Trained on {cases:,} suggestions for {size:,} segments.")
    print(f'To use it, end the spec with "{"&" if "?" in engine else "?"}network={out}".')
