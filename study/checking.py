"""What a researcher should know about a valid design before recruiting."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .. import engines
from ..engines.interface import Program
from ..texts.errors import quote_all
from ..texts.segments import Segment
from ..texts.spelling import without_typography
from ..texts.words import count_words
from .aids.checking import aid_warnings
from .assignment.balance import Balance, balance_of, balanced_sizes
from .assignment.plan import quotas
from .assignment.rotation import analysed_tasks, slot_count
from .assignment.schedule import Stage, conditions_at, schedule
from .design import Design
from .protocol import steps
from .protocol.model import MAX_PARTICIPANTS, for_target
from .review.checking import review_warnings
from .wording import included

WORDS_AN_HOUR = {"scratch": 600, "assisted": 900}
READING_WORDS_A_MINUTE = 200
TYPING_CHARACTERS_A_MINUTE = 200
SECONDS_AN_ITEM = 8


@dataclass(frozen=True)
class GroupCheck:
    group: str
    participants: int
    complete: int
    """The participants that it takes to fill every slot once."""
    balanced_at: list[int]
    conditions: list[str]
    balance: Balance
    minutes: list[float]
    """The expected length of each sitting, for the slot that takes longest."""


def check_groups(design: Design, participants: int | None = None) -> list[GroupCheck]:
    checks = []
    for group, quota in quotas(design, participants).items():
        if not design.protocol.translates(group):
            continue
        complete = slot_count(design, group)
        slots = range(min(complete, MAX_PARTICIPANTS))
        met = balance_of(design, group, slots).conditions
        conditions = [name for name in design.protocol.conditions if name in met]
        checks.append(
            GroupCheck(
                group=group,
                participants=quota,
                complete=complete,
                balanced_at=balanced_sizes(design, group, conditions),
                conditions=conditions,
                balance=balance_of(design, group, (turn % complete for turn in range(quota))),
                minutes=max((_sittings(design, group, slot) for slot in slots[:200]), key=sum),
            )
        )
    return checks


def describe_engines(design: Design, folder: Path) -> Iterator[tuple[str, engines.Description]]:
    protocol = design.protocol
    for name in protocol.used_engines:
        for target in protocol.targets:
            spec = for_target(protocol.engines[name], target)
            yield name, engines.describe(spec, source=protocol.source, target=target, folder=folder)


def programs_of(design: Design, folder: Path) -> list[Program]:
    """What the study's engines would run, which the user has to allow."""
    described = describe_engines(design, folder)
    return list(dict.fromkeys(program for _, engine in described for program in engine.programs))


def _sittings(design: Design, group: str, slot: int) -> list[float]:
    minutes = [0.0]
    stages = schedule(design, group, slot)
    for stage in stages:
        if stage.kind == "sitting":
            minutes.append(0.0)
        else:
            minutes[-1] += _minutes(design, group, stage, conditions_at(stages, stage))
    return minutes


def _minutes(design: Design, group: str, stage: Stage, conditions: set[str]) -> float:
    items = design.protocol.forms[stage.form].asked_in(conditions) if stage.form else []
    answering = len(items) * SECONDS_AN_ITEM / 60
    if stage.kind == "typing":
        return len(stage.text) / TYPING_CHARACTERS_A_MINUTE
    if stage.kind != "task" or stage.task is None:
        return answering + stage.wait_s / 60 + count_words(stage.text) / READING_WORDS_A_MINUTE
    task = stage.task
    condition = design.protocol.conditions[task.condition]
    assisted = condition.suggests or condition.start == "mt"
    words = sum(count_words(design.segment(group, task, n).source) for n in task.segments)
    rate = WORDS_AN_HOUR["assisted" if assisted else "scratch"]
    return words / rate * 60 + answering * len(task.segments)


def warnings(design: Design, checks: list[GroupCheck]) -> list[str]:
    """Confounds first, then what may be an oversight."""
    found = [*_unequal_conditions(design)]
    for check in checks:
        who = f'In the group "{check.group}": ' if check.group else ""
        found += [who + warning for warning in _design_confounds(design, check)]
    if len({tuple(check.conditions) for check in checks}) > 1:
        found.append(
            "The groups work in different conditions, so group and condition are confounded."
        )
    found += [*_oversights(design, checks), *aid_warnings(design), *review_warnings(design)]
    return list(dict.fromkeys(found))


def _unequal_conditions(design: Design) -> Iterator[str]:
    conditions = design.protocol.conditions
    for name, condition in conditions.items():
        for other_name, other in conditions.items():
            plain = condition.start == "mt" and not (condition.suggests or condition.pick_revise)
            if plain and (other.suggests or other.pick_revise):
                if condition.mt and condition.mt != other.mt:
                    source = f'the column "{condition.mt}"'
                elif condition.engine not in (None, other.engine):
                    source = f'the engine "{condition.engine}"'
                elif condition.ape and not other.ape:
                    source = "automatic post-editing"
                else:
                    continue
                yield (
                    f'Confound: "{name}" takes its MT from {source}, but "{other_name}" predicts '
                    f'with the engine "{other.engine}". A difference between them may come from '
                    "the MT and not from the interface."
                )
    for setting in ("context", "go_back", "outside_resources", "spellcheck"):
        if len({getattr(condition, setting) for condition in conditions.values()}) > 1:
            yield f'The conditions also differ in "{setting}". Unless you study that, set it once.'


def _design_confounds(design: Design, check: GroupCheck) -> Iterator[str]:
    if uneven := check.balance.uneven(check.conditions):
        remedy = "No number of participants evens that out: change the assignment."
        if check.balanced_at:
            rounds = check.participants // check.complete * check.complete
            sizes = [
                base + n for base in (rounds, rounds + check.complete) for n in check.balanced_at
            ]
            remedy = f"{min(n for n in sizes if n > check.participants)} would even that out."
        yield (
            f"With {check.participants} participants, condition is partly confounded with "
            f"{' and '.join(uneven)}. {remedy}"
        )
    tasks = analysed_tasks(design, check.group, 0)
    met = Counter(task.condition for task in tasks)
    if design.protocol.design == "within" and len(met) < len(check.conditions):
        yield (
            f"A participant meets only {len(met)} of the {len(check.conditions)} conditions, so "
            'they are partly compared between people. Add documents, or set "block".'
        )
    for step in design.protocol.steps_of(check.group):
        fixed = isinstance(step, steps.Tasks) and step.tasks.document_order == "fixed"
        if fixed and len(tasks) > 1 and not design.table:
            yield "The documents' order is fixed, so learning cannot be told from their difficulty."


def _oversights(design: Design, checks: list[GroupCheck]) -> Iterator[str]:
    protocol = design.protocol
    for check in checks:
        group = protocol.groups[check.group]
        if not any(isinstance(step, steps.Consent) for step in protocol.steps_of(check.group)):
            yield "There is no consent step, so participants will see tprlab's general wording."
        if missing := sorted({*included("en")} - {*included(group.language), *group.wording}):
            lacking = quote_all(missing)
            yield f'The wording for "{group.language}" lacks {lacking}: English will show.'
        if max(check.minutes) > 120:
            yield "A sitting may take over two hours. Consider fewer texts, or a sitting step."
    if unused := [c for c in protocol.conditions if all(c not in k.conditions for k in checks)]:
        yield f"No task uses the condition {quote_all(unused)}."
    asked = {s.form for _, s in protocol.all_steps() if isinstance(s, steps.Questions)}
    asked |= {s.tasks.after_segment for s in protocol.steps if isinstance(s, steps.Tasks)}
    if unused := [name for name in protocol.forms if name not in asked]:
        yield f'No step asks the form {quote_all(unused)}. Add "- form: {unused[0]}".'
    practice = {s.practice.document for s in protocol.steps if isinstance(s, steps.Practice)}
    given = {d for s in protocol.steps if isinstance(s, steps.Tasks) for d in s.tasks.documents}
    if unused := [name for name in protocol.documents if name not in practice | given]:
        yield f"No step uses the document {quote_all(unused)}."
    for documents in design.documents.values():
        yield from _text_oversights(design, {n: d for n, d in documents.items() if n in given})


def _text_oversights(design: Design, documents: dict[str, list[Segment]]) -> Iterator[str]:
    conditions = design.protocol.conditions.values()
    if bare := [
        name for name, segments in documents.items() if not all(s.references for s in segments)
    ]:
        yield f"Segments of {quote_all(bare)} have no reference, so their TER will be empty."
    has_mt = any(s.columns.get("mt") for segments in documents.values() for s in segments)
    if has_mt and any(c.start == "mt" for c in conditions) and not any(c.mt for c in conditions):
        yield 'The texts have a column "mt", but the MT comes from the engine. To use it: "mt: mt".'
    homes: dict[str, str] = {}
    for name, segments in documents.items():
        for segment in segments:
            home = homes.setdefault(without_typography(segment.source), name)
            if home != name and count_words(segment.source) > 3:
                yield f'"{home}" and "{name}" share segments, which participants will see twice.'
