"""Pick and revise: how long a cycle takes, from the pick to the new translation.

A cycle here is all that a participant waits for: the options of the picked phrase, and translating
again. Each segment gets three, at phrases drawn at random, with a wording that is chosen from the
options or typed. For quality, see `tprlab replicate aleze`.
"""

import random
import time
from pathlib import Path

import numpy as np

from benchmarks import news
from tprlab import engines
from tprlab.engines.pairs import read_pairs
from tprlab.engines.revising.following import revised
from tprlab.engines.revising.interface import OPTIONS_SHOWN, reviser_of

CYCLES = 3


def time_cycles(name: str, engine: engines.Engine, segments: list[tuple[str, str]]) -> None:
    chance, times, lost = random.Random(1), [], 0
    for source, reference in segments:
        reviser = reviser_of(engine, source)
        translation, kept = reviser.translate(), []
        for _ in range(CYCLES):
            free = [n for n, phrase in enumerate(translation.phrases) if phrase.state == "open"]
            if not free:
                break
            number, started = chance.choice(free), time.perf_counter()
            options = reviser.options(translation, translation.phrases[number], OPTIONS_SHOWN)
            picked = time.perf_counter()
            kept.append(chance.choice([*options[:2], chance.choice(reference.split())]))
            translation = reviser.translate_again(revised(translation, number, kept[-1]))
            ended = time.perf_counter()
            times.append([picked - started, ended - picked, ended - started])
            lost += sum(wording.lower() not in translation.text.lower() for wording in kept)
    print(f"{name}: {len(times):,} cycles in {len(segments):,} segments, {lost} phrases lost")
    figures = 1000 * np.percentile(times, [50, 95], axis=0).T
    for part, (median, p95) in zip(("Options", "Translating again", "Cycle"), figures, strict=True):
        print(f"  {part}: median {median:.0f} ms, p95 {p95:.0f} ms")


def main() -> None:
    options = news.parser(__doc__)
    options.add_argument("--sentences", type=int, default=100, help="of NTREX")
    options.add_argument("--phrases", type=Path, help="an engine trained on LibreOffice's help")
    given = options.parse_args()
    pairs = [pair[1:] for pair in news.read_pairs(given.data)[: given.sentences]]
    time_cycles("t5-small, NTREX", news.load_engine(), pairs)
    if given.phrases:
        engine = engines.load(f"phrases:{given.phrases}", source="en", target="es")
        dev = read_pairs(given.data.parent / "libreoffice-help" / "dev.tsv", "en", "es")
        time_cycles("Phrase-based, LibreOffice", engine, dev)


if __name__ == "__main__":
    main()
