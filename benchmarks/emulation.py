"""The ideal typist with the neural engine, beside the same typist asking CTranslate2 at each step.

Needs the `bench` extra. Times are CPU time on one thread, and every sentence is new to the engine.
"""

import random
import time
from collections.abc import Sequence

from benchmarks.neural_peers import CTranslate2
from benchmarks.news import MODEL, Pair, load_engine, parser, read_pairs
from tprlab import analysis
from tprlab.analysis.emulation.crew import all_cores
from tprlab.engines import Predictor, Suggestion
from tprlab.study.protocol.conditions import Condition
from tprlab.study.typist import ideal_keystrokes

CONDITIONS = {
    "ghost text, three words": Condition.model_validate({"preset": "itp"}),
    "continuation in the box": Condition.model_validate({"preset": "itp", "start": "mt"}),
}


class AskingBoth(Predictor):
    """Answers as our engine does with no forced pass, and puts each question to the peer too.

    The peer can neither finish a half-typed word nor count words. So it is not held to its answers,
    and is told how many tokens to write.
    """

    def __init__(self, ours: Predictor, peer: CTranslate2, source: str) -> None:
        self._ours, self._peer, self._source = ours, peer, source
        self.ours_s = self.theirs_s = 0.0
        self.steps = 0

    def suggest(
        self,
        prefix: str,
        *,
        words: int | None = None,
        count: int = 1,
        rejected: Sequence[str] = (),
        details: bool = False,
    ) -> list[Suggestion]:
        start = time.process_time()
        answer = self._ours.suggest(prefix, words=words)
        self.ours_s += time.process_time() - start
        length = 1 + sum(len(self._peer.tokens(suggestion.text)) for suggestion in answer)
        start = time.process_time()
        self._peer.suggest(self._source, prefix, length)
        self.theirs_s += time.process_time() - start
        self.steps += 1
        return answer


def beside_the_peer(pairs: list[Pair]) -> None:
    peer = CTranslate2()
    print(
        f"{f'{len(pairs)} sentences, ms each':<26}{'steps':>7}{'CTranslate2':>13}{'each step':>11}"
        f"{'forced pass':>13}{'times as fast':>15}{'differing':>11}"
    )
    for name, condition in CONDITIONS.items():
        forced, stepwise = load_engine(), load_engine()
        runs, forced_s, differing = [], 0.0, 0
        for _, source, target in pairs:
            start = time.process_time()
            keys = ideal_keystrokes(target, condition, "", forced.open(source))
            forced_s += time.process_time() - start
            runs.append(AskingBoth(stepwise.open(source), peer, source))
            differing += keys != ideal_keystrokes(target, condition, "", runs[-1])
        theirs_s, ours_s = sum(run.theirs_s for run in runs), sum(run.ours_s for run in runs)
        theirs, ours, quick = (1000 * each / len(pairs) for each in (theirs_s, ours_s, forced_s))
        print(
            f"{name:<26}{sum(run.steps for run in runs):>7}{theirs:>13.0f}{ours:>11.0f}"
            f"{quick:>13.0f}{theirs / quick:>15.1f}{differing:>11}"
        )


def whole_runs(pairs: list[Pair]) -> None:
    corpus = [(source, target) for _, source, target in pairs]
    print(
        f"\nemulate, all measures, {len(corpus)} sentences, from loading the engine to the tables"
    )
    for jobs in dict.fromkeys((1, all_cores())):
        start = time.perf_counter()
        found = analysis.emulate(corpus, f"neural:{MODEL}", source="en", target="fr", jobs=jobs)
        seconds = time.perf_counter() - start
        figures = ", ".join(f"{name} {found.headline[name]:.4f}" for name in ("ksr", "ksmr", "wsr"))
        print(f"  {jobs} at once: {seconds:.1f} s, {len(corpus) / seconds:.1f} a second; {figures}")


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--sentences", type=int, default=15, help="how many the peer gets")
    options.add_argument("--corpus", type=int, default=150, help="how many a whole run gets")
    options.add_argument("--seed", type=int, default=0, help="chooses the sentences")
    arguments = options.parse_args()
    pairs = read_pairs(arguments.data)
    random.Random(arguments.seed).shuffle(pairs)
    beside_the_peer(pairs[: arguments.sentences])
    if arguments.corpus:
        whole_runs(pairs[: arguments.corpus])


if __name__ == "__main__":
    main()
