"""What the commands, functions and pages are timed on, at a usual size or at ten times that."""

import argparse
import csv
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from itertools import batched, islice
from pathlib import Path
lazy from importlib import resources

lazy import yaml

from benchmarks.processes import apart
from tests.places import DATA
lazy from benchmarks.news import read_pairs
lazy from benchmarks.post_editing import mlqe
lazy from tests.studies import T5, tprlab, write_study

SCALES = (1, 10)
PARTICIPANTS = 12


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    options.add_argument("only", nargs="?", default="", help="a regular expression for the rows")
    options.add_argument("--scales", type=int, nargs="+", default=SCALES, metavar="N")
    options.add_argument("--folder", type=Path, help="where to keep the inputs, to use them again")
    return options


def made(root: Path, name: str, scale: int) -> Path:
    """Built once, in another process, whose memory no later child of this one can inherit."""
    path = root / str(scale) / name
    if not path.exists():
        draft = path.with_name(f"draft-{name}")
        shutil.rmtree(draft, ignore_errors=True)
        path.parent.mkdir(parents=True, exist_ok=True)
        apart(INPUTS[name], draft, scale)
        draft.rename(path)
    return path


def _beside(path: Path, name: str, scale: int) -> Path:
    return made(path.parents[1], name, scale)


def _run(*arguments: object) -> None:
    done = tprlab(*arguments)
    assert done.returncode == 0, done.stderr


def write_table(path: Path, header: str, rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(), *rows])


def news(count: int) -> list[tuple[str, str, str]]:
    """NTREX into Spanish, whose second translation stands in for MT."""
    first, second = (read_pairs(DATA / "ntrex", code)[:count] for code in ("spa", "spa-MX"))
    return [(a.source, a.target, b.target) for a, b in zip(first, second, strict=True)]


def _crossover(path: Path, documents: int, participants: int) -> None:
    """Documents of 12 segments, from scratch and by post-editing, with the demo's questions."""
    demo = resources.files("tprlab.protocols") / "demo"
    after, closing = (
        yaml.safe_load((demo / f"{name}.yaml").read_bytes()) for name in ("after-task", "closing")
    )
    after["items"] = [item for item in after["items"] if "conditions" not in item]
    write_study(
        path,
        {f"d{n}": rows for n, rows in enumerate(batched(news(12 * documents), 12, strict=True))},
        target="es",
        participants=participants,
        conditions=["scratch", "PE"],
        forms={"after": after, "closing": closing},
        steps=[{"tasks": {"after_task": [{"form": "after"}]}}, {"form": "closing"}],
    )


def protocol(path: Path, scale: int) -> None:
    _crossover(path, 4 * scale, PARTICIPANTS * scale)


def crossover(path: Path, scale: int) -> None:
    _crossover(path, 4, PARTICIPANTS * scale)


def study(path: Path, scale: int) -> None:
    """The crossover's rehearsal as a real study, of which P02 can still drop out."""
    crossover(path, scale)
    _run("rehearse", path)
    with closing(sqlite3.connect((path / "rehearsal.sqlite").rename(path / "study.sqlite"))) as db:
        db.execute("UPDATE study SET simulated = 0")
        db.execute("DELETE FROM finished_steps WHERE participant = 'P02' AND step > 1")
        db.commit()


def reviewed(path: Path, scale: int) -> None:
    _run("new", path, "--from", "blind-review")
    _run("rehearse", path, "--participants", 4 * scale)


def rehearsed_demo(path: Path, scale: int) -> None:
    """With the emulated KSR yet to be worked out."""
    _run("new", path)
    _run("rehearse", path, "--participants", 4 * scale)


def _neural(path: Path, segments: int, **settings: object) -> None:
    rows = [(each.source, each.target, "") for each in read_pairs(DATA / "ntrex")[:segments]]
    write_study(path, {"a": rows[::2], "b": rows[1::2]}, engines={"t5": T5}, **settings)


def neural(path: Path, scale: int) -> None:
    _neural(path, 6 * scale, conditions=["PE", "ITP"])


def aided(path: Path, scale: int) -> None:
    """With translation options, which are the slowest thing to prepare."""
    conditions = {"plain": {"preset": "PE"}, "aided": {"preset": "PE", "phrase_options": True}}
    _neural(path, 2 * scale, conditions=conditions)


def resourced(path: Path, scale: int) -> None:
    """With a glossary of 1,000 terms and a concordance of the corpus."""
    conditions = {"aided": {"preset": "PE", "terms": True, "concordance": "corpus.csv"}}
    write_study(path, {"a": news(48)}, target="es", glossary="terms.csv", conditions=conditions)
    shutil.copy(_beside(path, "corpus.csv", scale), path)
    short = {source: target for source, target in _help("train") if len(source.split()) < 7}
    write_table(path / "terms.csv", "source target", islice(short.items(), 1_000 * scale))


def _help(part: str) -> list[tuple[str, str]]:
    with (DATA / "libreoffice-help" / f"{part}.tsv").open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row["source"], row["reference"]) for row in rows]


def corpus(path: Path, scale: int) -> None:
    write_table(path, "source reference", _help("train")[: 3_400 * scale])


def short_segments(path: Path, scale: int) -> None:
    short = [pair for pair in _help("dev") if 3 < len(pair[0].split()) < 13]
    write_table(path, "source reference", short[: 10 * scale])


def engine(path: Path, scale: int) -> None:
    """The same at every scale."""
    languages = "--source", "en", "--target", "es"
    _run("train", _beside(path, "corpus.csv", 1), *languages, "--no-tune", "--out", path)


def post_edits(path: Path, scale: int) -> None:
    triples = mlqe(DATA, "train")[: 300 * scale]
    write_table(path, "source mt post_edit", triples)


def corrector(path: Path, scale: int) -> None:
    """The same at every scale."""
    _run("ape", "train", _beside(path, "post-edits.csv", 1), "--out", path)


def table(path: Path, scale: int) -> None:
    """A plain table of 50 segments for each participant."""
    rows = [
        (f"P{n // 50}", "AB"[(n + n // 50) % 2], n % 50 + 1, 5 + len(mt) // 3 + n % 7, mt, edited)
        for n, (_, mt, edited) in enumerate(mlqe(DATA, "train")[: 50 * PARTICIPANTS * scale])
    ]
    write_table(path, "participant condition segment seconds mt post_edit", rows)


INPUTS: dict[str, Callable[[Path, int], None]] = {
    "protocol": protocol,
    "crossover": crossover,
    "study": study,
    "reviewed": reviewed,
    "rehearsed-demo": rehearsed_demo,
    "neural": neural,
    "aided": aided,
    "resourced": resourced,
    "corpus.csv": corpus,
    "tests.csv": short_segments,
    "engine": engine,
    "post-edits.csv": post_edits,
    "corrector": corrector,
    "table.csv": table,
}
