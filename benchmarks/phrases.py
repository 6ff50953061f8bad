"""The phrase-based engine beside Thot, on LibreOffice's help: training, accuracy and latency."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import regex
import uv

from tests.places import DATA
from tprlab import engines
from tprlab.engines.pairs import read_pairs
from tprlab.texts.words import word_spans

Pairs = list[tuple[str, str]]

TIMES: dict[str, list[float]] = defaultdict(list)


@contextmanager
def timed(name: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    TIMES[name].append(1_000 * (time.perf_counter() - began))


def train(corpus: Path, out: Path, *options: str) -> tuple[float, float]:
    """Seconds and peak megabytes of the whole command."""
    tprlab = Path(sys.executable).with_name("tprlab")
    command = [tprlab, "train", corpus, "--source", "en", "--target", "es", "--out", out, *options]
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss / 1_000


def write_copies(pairs: Pairs, copies: int, path: Path) -> Path:
    """Each copy spells all but the commonest words anew, so vocabulary and n-grams grow too."""
    counts = Counter(regex.findall(r"\w+", " ".join(map(" ".join, pairs)).lower()))
    common = {word for word, _ in counts.most_common(200)}
    text = "\n".join("\t".join(pair).replace('"', "'") for pair in pairs)
    marked = regex.sub(r"\w+", lambda word: word[0] + "\0" * (word[0].lower() not in common), text)
    parts = [marked.replace("\0", "abcdefghij"[copy]) for copy in range(copies)]
    path.write_text("\n".join(["source\ttarget", *parts]), encoding="utf-8")
    return path


def growth(pairs: Pairs, scratch: Path) -> None:
    for copies in (1, 3, 10):
        corpus = write_copies(pairs, copies, scratch / "copies.tsv")
        seconds, megabytes = train(corpus, scratch / f"copies-{copies}", "--no-tune")
        print(f"Training on {copies} times the corpus: {seconds:.1f} s, {megabytes:,.0f} MB")


def suggestions(name: str, engine: engines.Engine, dev: Pairs) -> list[str]:
    """What it suggests before each word."""
    found = []
    for source, target in dev:
        with timed(f"{name}, opening a segment"):
            predictor = engine.open(source)
        for start, _ in word_spans(target):
            with timed(f"{name}, a suggestion"):
                found.append("".join(each.text for each in predictor.suggest(target[:start])))
    return found


def beside_thot(systems: dict[str, list[str]], pairs: Pairs, dev: Pairs, folder: Path) -> None:
    """The peer counts the words predicted, by us and by itself."""
    tests = [(source, target, word_spans(target)) for source, target in dev]
    job = {"train": pairs, "dev": tests, "systems": systems}
    command = [uv.find_uv_bin(), "run", "--quiet", Path(__file__).with_name("thot_peer.py"), folder]
    subprocess.run(command, input=json.dumps(job), text=True, check=True)


def hard_prefixes(engine: engines.Engine, dev: Pairs) -> None:
    """Segments are joined until their MT has 45 words, and 10 of its first 40 are replaced."""
    chance, source = random.Random(0), ""
    strange = [word for _, target in dev for word in target.split() if word.isalpha()]
    for more, _ in dev:
        source = f"{source} {more}".strip()
        words = engine.translate(source).split()
        if len(words) < 45:
            continue
        for place in chance.sample(range(40), 10):
            words[place] = chance.choice([word for word in strange[::50] if word not in words])
        prefix = " ".join(words[:40]) + " "
        predictor = engine.open(source)
        with timed("tprlab, 40 words with 10 mismatches, all at once"):
            predictor.suggest(prefix)
        for length in range(1, 20):
            with timed("tprlab, each key after those"):
                predictor.suggest(prefix + " ".join(words[40:])[:length])
        source = ""


def learning(engine: engines.Engine, dev: Pairs) -> None:
    """With the index and language model, which are built when the next segment is opened."""
    for pair in dev:
        with timed("tprlab, learning a segment"):
            engine = engine.fork()
            engine.learn(*pair)
            engine.open("1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = DATA / "libreoffice-help"
    parser.add_argument("--data", type=Path, default=default, help="with train.tsv and dev.tsv")
    parser.add_argument("--alone", action="store_true", help="without Thot, which takes an hour")
    parser.add_argument("--thot", type=Path, help="where to keep Thot's model, to use it again")
    options = parser.parse_args()
    corpus = options.data / "train.tsv"
    pairs, dev = (read_pairs(file, "en", "es") for file in (corpus, options.data / "dev.tsv"))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        train(write_copies(pairs[:500], 1, scratch / "compile.tsv"), scratch / "compile")
        for label, switch in (("without", "--no-tune"), ("with", "--tune")):
            seconds, megabytes = train(corpus, scratch / label, switch)
            print(f"tprlab train, {label} tuning: {seconds:.1f} s, {megabytes:,.0f} MB", flush=True)
        growth(pairs, scratch)
        spec = f"phrases:{scratch / 'with'}"
        engine = engines.load(spec, source="en", target="es")
        hard_prefixes(engine, dev)
        learning(engine, dev)
        systems = {
            name: suggestions(name, engines.load(spec + switch, source="en", target="es"), dev)
            for name, switch in (("tprlab", ""), ("tprlab, no refinements", "?refinements=off"))
        }
        for label, times in TIMES.items():
            median, high = np.percentile(times, [50, 95])
            print(f"{label}: median {median:.2f} ms, p95 {high:.2f} ms, of {len(times):,}")
        if not options.alone:
            beside_thot(systems, pairs, dev, options.thot or scratch / "thot")


if __name__ == "__main__":
    main()
