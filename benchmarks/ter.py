"""TER beside sacrebleu's: the same edits, and how much sooner.

    python -m benchmarks.ter           speed, start-up and the longest texts; about a minute
    python -m benchmarks.ter --trial   every corpus and many random pairs against sacrebleu

Times are CPU seconds on one thread, and include tokenising. The exit status is 1 if any edit count
differs or a speed-up is under the goal.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer

from tests.analysis.quality.oracle import lines, random_pair, sacrebleu_edits, sacrebleu_ter
from tests.places import DATA
from tprlab.analysis.quality import ter
from tprlab.analysis.quality.pairs import MAX_CHARACTERS

GOAL = 30
MLQE_PE = {"en-de-dev/dev": "de", "en-de-train/train": "de", "en-zh-dev/dev": "zh"}
NTREX = {"arb": "ar", "deu": "de", "fra": "fr", "spa": "es", "spa-MX": "es", "zho-CN": "zh"}
FIRST_CALLS = {
    "tprlab": "from tprlab.analysis.quality import ter; ter(['a b'], ['b a'], 'en')",
    "sacrebleu": "from sacrebleu import TER; TER().corpus_score(['a b'], [['b a']])",
}


@dataclass(frozen=True)
class Corpus:
    name: str
    language: str
    hypotheses: list[str]
    references: list[str]

    def sample(self, count: int, *, sentences: int = 1) -> Corpus:
        """The first `count` segments, of `sentences` lines each."""
        starts = range(0, min(count * sentences, len(self.hypotheses)), sentences)
        hypotheses, references = (
            [" ".join(texts[start : start + sentences]) for start in starts]
            for texts in (self.hypotheses, self.references)
        )
        kind = "sentences" if sentences == 1 else "paragraphs"
        return Corpus(f"{self.name}, {kind}", self.language, hypotheses, references)


def mlqe_pe(data: Path, part: str) -> Corpus:
    mt, post_edits = (lines(data / "mlqe-pe" / f"{part}.{side}") for side in ("mt", "pe"))
    return Corpus(f"MLQE-PE {part.split('/')[0]}", MLQE_PE[part], mt, post_edits)


def ntrex_spanish(data: Path) -> Corpus:
    spain, mexico = (lines(data / "ntrex" / f"ref.{code}.txt") for code in ("spa", "spa-MX"))
    return Corpus("NTREX spa against spa-MX", "es", spain, mexico)


def ntrex_rearranged(data: Path, code: str) -> Corpus:
    """Most languages have one translation, so a line meets a copy with stretches moved or cut."""
    rng = random.Random(code)
    references = lines(data / "ntrex" / f"ref.{code}.txt")
    hypotheses = []
    for text in references:
        a, b, c, d, e = sorted(rng.randint(0, len(text)) for _ in range(5))
        hypotheses.append(text[:a] + text[b:c] + text[a:b] + text[c:d] + text[e:])
    return Corpus(f"NTREX {code}, rearranged", NTREX[code], hypotheses, references)


def random_corpus(count: int, longest: int) -> Corpus:
    rng = random.Random(f"trial {longest}")
    hypotheses, references = zip(*(random_pair(rng, longest) for _ in range(count)), strict=True)
    return Corpus(f"random, up to {longest} words", "en", list(hypotheses), list(references))


def cpu_seconds(work: Callable[[], object], repeats: int) -> float:
    """The median time, never helped by texts that the tokeniser remembers."""
    times = []
    for _ in range(repeats):
        TercomTokenizer.__call__.cache_clear()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return sorted(times)[repeats // 2]


def race(corpus: Corpus) -> bool:
    # Only tprlab is charged for normalising.
    hypotheses = [normalize("NFC", text) for text in corpus.hypotheses]
    references = [normalize("NFC", text) for text in corpus.references]
    scores, tables = [], []

    def run_theirs() -> None:
        scores.append(sacrebleu_ter(corpus.language).corpus_score(hypotheses, [references]))

    def run_ours() -> None:
        tables.append(ter(corpus.hypotheses, corpus.references, corpus.language))

    theirs, ours = cpu_seconds(run_theirs, 1), cpu_seconds(run_ours, 5)
    same = scores[0].num_edits == tables[0].edits.sum()
    print(
        f"{corpus.name:38}{len(hypotheses):6}{tables[0].length.mean():7.0f}{theirs:10.2f} s"
        f"{ours * 1000:9.1f} ms{theirs / ours:9.0f}x  {'same' if same else 'DIFFERENT'}"
    )
    return same and theirs / ours >= GOAL


def time_process(label: str, code: str, cache: str) -> None:
    before = os.times()
    subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, "NUMBA_CACHE_DIR": cache, "OPENBLAS_NUM_THREADS": "1"},
        check=True,
    )
    after = os.times()
    seconds = sum(after[2:4]) - sum(before[2:4])
    print(f"  {label:44}{seconds:6.2f} s")


def start_up() -> None:
    print("\nImport and first call in a fresh process")
    with tempfile.TemporaryDirectory() as cache:
        time_process("tprlab, first ever (compiles)", FIRST_CALLS["tprlab"], cache)
        time_process("tprlab, from then on", FIRST_CALLS["tprlab"], cache)
        time_process("sacrebleu", FIRST_CALLS["sacrebleu"], cache)


def longest_texts(corpus: Corpus) -> None:
    print(f"\nOne long pair, {corpus.name}")
    whole = [" ".join(texts * 3) for texts in (corpus.hypotheses, corpus.references)]
    for size in (20_000, MAX_CHARACTERS, MAX_CHARACTERS + 1):
        ours, theirs = ([text[:size]] for text in whole)
        seconds = cpu_seconds(lambda a=ours, b=theirs: ter(a, b, corpus.language), 1)
        outcome = "refused" if size > MAX_CHARACTERS else "scored"
        print(f"  {size:>7,} characters, {outcome:24}{seconds:6.3f} s")


def speed(data: Path) -> bool:
    german, chinese = mlqe_pe(data, "en-de-train/train"), mlqe_pe(data, "en-zh-dev/dev")
    spanish = ntrex_spanish(data)
    ter(["a b"], ["b a"], "en")
    print(f"{'':38}{'pairs':>6}{'words':>7}{'sacrebleu':>12}{'tprlab':>12}{'speed-up':>10}  edits")
    passed = [
        race(corpus)
        for corpus in (
            german.sample(7000),
            chinese.sample(1000),
            spanish.sample(1005),
            ntrex_rearranged(data, "arb").sample(1005),
            german.sample(200, sentences=6),
            chinese.sample(30, sentences=6),
            spanish.sample(30, sentences=6),
        )
    ]
    start_up()
    longest_texts(spanish)
    longest_texts(chinese)
    return all(passed)


def trial_corpora(data: Path) -> Iterator[Corpus]:
    yield from (mlqe_pe(data, part) for part in MLQE_PE)
    yield ntrex_spanish(data)
    yield from (ntrex_rearranged(data, code) for code in NTREX)
    yield ntrex_spanish(data).sample(20, sentences=10)
    yield from (random_corpus(*size) for size in [(10_000, 12), (1000, 40), (150, 150), (15, 600)])


def trial(data: Path) -> bool:
    differences = 0
    for corpus in trial_corpora(data):
        ours = ter(corpus.hypotheses, corpus.references, corpus.language).edits
        theirs = sacrebleu_edits(corpus.hypotheses, corpus.references, corpus.language)
        different = sum(a != b for a, b in zip(ours, theirs, strict=True))
        print(f"{corpus.name:40}{len(theirs):6} pairs, {different} differ", flush=True)
        differences += different
    return differences == 0


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare TER with sacrebleu's.")
    parser.add_argument("--trial", action="store_true", help="check edits only, on everything")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    if not options.data.is_dir():
        parser.error(f"{options.data} is missing. Give the folder of mlqe-pe and ntrex as --data.")
    passed = trial(options.data) if options.trial else speed(options.data)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
