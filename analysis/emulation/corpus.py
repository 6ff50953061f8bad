"""Running a corpus through engines with emulated typists."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

from ... import engines as specs
from ...engines import Engine, EngineError
from ...engines.limits import check_prefix, check_source
from ...texts.documents import read_parallel, read_segments
from ...texts.errors import InputError, located
from ...texts.progress import Progress, silent
from ...texts.segments import Segment, make_segment
from ...texts.words import is_unspaced
from .bootstrap import FEWEST_SEGMENTS
from .crew import Crew, all_cores
from .findings import Findings
from .journal import Journal
from .plan import THRESHOLDS, Plan, sweep, with_ends
from .pupil import Pupil
from .rounds import Rounds
from .tabulating import Outcomes, tabulate
from .task import UsedEngine
from .trials import Trials

TYPIST_VERSION = 1
"""Raise it when the ideal typist or the offers change, so that no run resumes across that."""


def emulate(
    corpus: str | Path | Iterable[Sequence[str]],
    engines: str | Engine | Sequence[str | Engine],
    *,
    source: str,
    target: str,
    references: Sequence[str | Path] = (),
    displays: Sequence[str] = (),
    words: Sequence[int | str] = (),
    alternatives: Sequence[int | str] = (),
    tab: str = "accepts",
    rejections: int = 1,
    learn: bool = False,
    active: bool = False,
    thresholds: Sequence[float | str] = (),
    limit: int | None = None,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Findings:
    """What emulated typists need to write a corpus's references, as docs/emulation.md describes.

    `corpus` is a file, or rows of a source and its references. An engine is a spec or an `Engine`.
    """
    plan = Plan(
        sweep(_several(displays), _several(words), _several(alternatives), tab),
        rejections,
        learn,
        with_ends(_several(thresholds) or THRESHOLDS) if active or thresholds else (),
    )
    given = list(dict.fromkeys(_several(engines)))
    if not given:
        raise InputError('Name an engine, such as "neural".')
    rejects = [_can_reject(engine, plan, source, target) for engine in given]
    segments, notes = _read(corpus, _several(references), source, target, limit)
    pupils = [_pupil(engine, source, target, progress) for engine in given]

    pairs = tuple((segment.source, segment.references[0]) for segment in segments.values())
    settings = {
        "tprlab": metadata.version("tprlab"),
        "typist": TYPIST_VERSION,
        "engines": [pupil.used.identity for pupil in pupils],
        "source": source,
        "target": target,
        "displays": list(plan.displays),
        "rejections": rejections,
        "learn": learn,
        "thresholds": list(plan.thresholds),
    }
    # An engine that was handed over may have learned, and no other process can load it.
    loadable = all(isinstance(engine, str) for engine in given)
    alone = any(pupil.taught().remote for pupil in pupils)
    processes = (jobs or (1 if alone else all_cores())) if loadable else 1
    with (
        Journal([settings, pairs] if loadable else None) as journal,
        Crew(Trials(pairs, plan, pupils, rejects), processes) as crew,
    ):
        rounds = Rounds(crew, journal, plan, len(pupils), len(pairs), progress)
        outcomes = Outcomes(_names(pupils), segments, target, plan, list(rounds))
        if "inline" in plan.displays:
            notes.append("The KSR of the inline display leaves out moving the caret. KSMR has it.")
        if rounds.resumed:
            notes.append(f"Resumed an interrupted run at {rounds.resumed / rounds.total:.0%}.")
        return tabulate(outcomes, settings, notes)


def _several(given: Any) -> list[Any]:
    """Let one value stand for a list of one."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _can_reject(engine: str | Engine, plan: Plan, source: str, target: str) -> bool:
    """Whether the engine supports rejection. One that lacks what the plan needs is refused."""
    if isinstance(engine, Engine):
        return True
    description = specs.describe(engine, source=source, target=target)
    if lacking := sorted(plan.features - description.features):
        raise InputError(
            f"{description.name} does not support {' or '.join(lacking)}. Choose another engine, "
            "or leave out the options that need it."
        )
    return "rejection" in description.features


def _pupil(engine: str | Engine, source: str, target: str, progress: Progress) -> Pupil:
    spec = engine if isinstance(engine, str) else engine.identity
    if isinstance(engine, str):
        engine = specs.load(spec, source=source, target=target, progress=progress)
    return Pupil(UsedEngine(spec, engine.identity, source, target, None), engine)


def _names(pupils: list[Pupil]) -> list[str]:
    names = [pupil.used.spec for pupil in pupils]
    distinct = len(set(names)) == len(names)
    return names if distinct else [f"{name} ({number})" for number, name in enumerate(names, 1)]


def _read(
    corpus: str | Path | Iterable[Sequence[str]],
    references: list[str | Path],
    source: str,
    target: str,
    limit: int | None,
) -> tuple[dict[int, Segment], list[str]]:
    """The segments that have a reference, by their number from 1, and what to say about them."""
    name = corpus if isinstance(corpus, str | Path) else "The corpus"
    if not isinstance(corpus, str | Path):
        read = [_segment(number, _several(row)) for number, row in enumerate(corpus, 1)]
    elif references:
        read = read_parallel(Path(corpus), references=[Path(file) for file in references])
    else:
        read = read_segments(Path(corpus), source=source, target=target)
    read = read[:limit]
    segments = {number: segment for number, segment in enumerate(read, 1) if segment.references}
    if not segments:
        problem = (
            'there are no translations to emulate. Give a table with the columns "source" and '
            f'"reference", TMX or XLIFF with text in "{target}", or a second file with --reference.'
        )
        raise located(name, None, problem)
    for number, segment in segments.items():
        try:
            check_source(segment.source)
            check_prefix(segment.references[0])
        except EngineError as error:
            raise located(f"{name}, segment {number}", None, str(error)) from None

    return segments, list(_remarks(list(segments.values()), len(read), target))


def _segment(number: int, row: list[Any]) -> Segment:
    texts = [text or "" for text in row]
    if not texts or not all(isinstance(text, str) for text in texts):
        raise InputError(f"Row {number} of the corpus must be a source and references, as texts.")
    return make_segment(texts[0], texts[1:])


def _remarks(segments: list[Segment], read: int, target: str) -> Iterator[str]:
    if len(segments) < read:
        yield f"Left out for lack of a reference: {read - len(segments):,} of {read:,} segments."
    if any(len(segment.references) > 1 for segment in segments):
        yield "The typists write the first reference. TER, BLEU and chrF use all of them."
    if is_unspaced(target):
        yield "The target language is written without spaces, so a word is a character."
    if len(segments) < FEWEST_SEGMENTS:
        yield f"Intervals need {FEWEST_SEGMENTS} segments or more."
