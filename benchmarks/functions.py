"""Every public function, on a usual input and on one ten times its size.

    python -m benchmarks.functions
    python -m benchmarks.functions "load|ter" --folder inputs

Each row has a new process. "First" is its first call, at the usual size, with whatever it has yet
to import. The other times are of later calls. All are CPU times, without making the arguments.
"""

import gc
import pickle
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NamedTuple
lazy from csv import reader

from benchmarks.inputs import made, news, parser
from benchmarks.processes import apart
from tprlab import analysis, dashboards, engines
lazy from benchmarks.models import SLOPES
lazy from benchmarks.simulated import crossover

_PAIR = {"source": "en", "target": "es"}
_T5 = {"spec": "neural:google-t5/t5-small", "source": "en", "target": "fr"}
_STUDY = "**12** participants, 48 segments each"
_RULES = "**5** rules"


@dataclass(frozen=True)
class Given:
    root: Path
    scratch: Path
    scale: int

    def path(self, name: str) -> Path:
        """A fresh copy, so that nothing is cached beside it."""
        return made(self.root, name, self.scale).copy_into(self.out())

    def out(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def study(self) -> Path:
        return self.path("study")

    def segments(self) -> Any:
        return self.results().segments

    def results(self) -> analysis.Results:
        """A fresh copy, so that no model is fitted yet."""
        file = self.scratch / f"results-{self.scale}.pickle"
        if not file.exists():
            file.write_bytes(pickle.dumps(analysis.load(made(self.root, "study", self.scale))))
        return pickle.loads(file.read_bytes())

    def settings(self) -> analysis.Settings:
        limits = range(60_000, 60_000 + 5 * self.scale)
        rules = [analysis.Rule(column="fdur_ms", above=limit) for limit in limits]
        return analysis.Settings(exclude=tuple(rules))

    def settings_file(self) -> Path:
        file = self.out() / "settings.yaml"
        file.write_text(analysis.settings_text(self.settings()), encoding="utf-8")
        return file

    def segments_file(self) -> Path:
        self.results().write(out := self.out(), statistics=False)
        return out / "segments.csv"

    def columns(self, name: str) -> list[tuple[str, ...]]:
        with self.path(name).open(encoding="utf-8", newline="") as file:
            return list(zip(*list(reader(file))[1:], strict=True))

    def engine(self) -> str:
        return f"phrases:{self.path('engine')}"


class Case(NamedTuple):
    name: str
    size: str
    """Empty if it has none."""
    argument: Callable[[Given], Any]
    call: Callable[[Any], object]


def _nothing(given: Given) -> None:
    return None


def _type(engine: engines.Engine, text: tuple[str, str]) -> None:
    predictor = engine.open(text[0])
    for length in range(len(text[1])):
        predictor.suggest(text[1][:length], words=3)


def _long_segment(given: Given) -> tuple[str, str]:
    sources, references, _ = zip(*news(2 * given.scale)[1::2], strict=True)
    return " ".join(sources), " ".join(references)


CASES = [
    Case("analysis.load", _STUDY, Given.study, lambda path: analysis.load(path)),
    Case("analysis.read_logs", _STUDY, Given.study, lambda path: [*analysis.read_logs(path)]),
    Case("analysis.find_stores", _STUDY, Given.study, lambda path: analysis.find_stores(path)),
    Case(
        "analysis.load, with t5-small",
        "**4** participants of the demo",
        lambda given: given.path("rehearsed-demo"),
        lambda path: analysis.load(path),
    ),
    Case(
        "analysis.export",
        _STUDY,
        Given.study,
        lambda path: analysis.export(path, to="parquet", out=path / "out"),
    ),
    Case(
        "analysis.Results.write",
        _STUDY,
        lambda given: (given.results(), given.out()),
        lambda both: both[0].write(both[1]),
    ),
    Case("analysis.Results.effects", _STUDY, Given.results, lambda results: results.effects),
    Case(
        "analysis.Comparison.effects",
        _STUDY,
        Given.results,
        lambda results: results.compare("fdur_ms").effects,
    ),
    Case(
        "analysis.select",
        f"{_STUDY}, {_RULES}",
        lambda given: (given.results(), given.settings()),
        lambda both: analysis.select(*both),
    ),
    Case(
        "analysis.summarize",
        _STUDY,
        Given.segments,
        lambda segments: analysis.summarize(segments, ["participant", "condition"]),
    ),
    Case(
        "analysis.read_segments",
        _STUDY,
        Given.segments_file,
        lambda path: analysis.read_segments(path),
    ),
    Case(
        "analysis.mixed_model",
        _STUDY,
        lambda given: crossover(1, 12 * given.scale, 48, ratio=0.8),
        lambda table: analysis.mixed_model(table, SLOPES).coefficients,
    ),
    Case(
        "analysis.ter",
        "**300** pairs",
        lambda given: given.columns("post-edits.csv")[1:],
        lambda texts: analysis.ter(*texts),
    ),
    Case(
        "analysis.emulate",
        "**10** short segments",
        lambda given: (given.path("tests.csv"), given.engine()),
        lambda both: analysis.emulate(*both, **_PAIR, jobs=1),
    ),
    Case(
        "analysis.read_settings",
        _RULES,
        Given.settings_file,
        lambda path: analysis.read_settings(path),
    ),
    Case("analysis.settings_text", _RULES, Given.settings, lambda it: analysis.settings_text(it)),
    Case("analysis.methods", "", _nothing, lambda _: analysis.methods()),
    Case("analysis.describe", "", _nothing, lambda _: analysis.describe("kdur_ms")),
    Case(
        "dashboards.table",
        _STUDY,
        Given.segments,
        lambda segments: dashboards.table(segments, ["fdur_ms", "ksr", "hter"]),
    ),
    Case(
        "dashboards.figure",
        _STUDY,
        Given.segments,
        lambda segments: dashboards.figure(segments, "fdur_ms"),
    ),
    Case(
        "dashboards.effects_figure",
        _STUDY,
        lambda given: given.results().effects,
        lambda effects: dashboards.effects_figure(effects),
    ),
    Case(
        "dashboards.write_report",
        _STUDY,
        lambda given: (given.results(), given.out() / "report.html"),
        lambda both: dashboards.write_report(*both),
    ),
    Case("engines.describe", "", _nothing, lambda _: engines.describe(**_T5)),
    Case("engines.load, t5-small", "", _nothing, lambda _: engines.load(**_T5)),
    Case("engines.load, phrases", "", Given.engine, lambda spec: engines.load(spec, **_PAIR)),
    Case(
        "engines.Engine.translate, t5-small",
        "A segment of **1** sentence",
        lambda given: (engines.load(**_T5), _long_segment(given)[0]),
        lambda both: both[0].translate(both[1]),
    ),
    Case(
        "engines.Predictor.suggest, phrases",
        "All the keys of a segment of **1** sentence",
        lambda given: (engines.load(given.engine(), **_PAIR), _long_segment(given)),
        lambda both: _type(*both),
    ),
]


def seconds(number: int, root: Path, scratch: Path, scales: list[int]) -> list[float]:
    case, times = CASES[number], []
    for scale in scales:
        argument = case.argument(Given(root, scratch, scale))
        gc.collect()
        began = time.process_time()
        case.call(argument)
        times.append(time.process_time() - began)
    return times


def main() -> None:
    given = parser(__doc__).parse_args()
    print(f"Later calls are at {' / '.join(map(str, given.scales))} times the bold numbers.\n")
    print("| Function | Input | First, ms | Later, ms |\n|---|---|---|---|")
    with TemporaryDirectory() as temporary:
        root = (given.folder or Path(temporary)).resolve()
        for number, case in enumerate(CASES):
            if re.search(given.only, case.name):
                scales = [1, *(given.scales if case.size else [1])]
                times = apart(seconds, number, root, Path(temporary), scales)
                first, *later = (f"{1_000 * each:,.0f}" for each in times)
                print(f"| {case.name} | {case.size} | {first} | {' / '.join(later)} |", flush=True)


if __name__ == "__main__":
    main()
