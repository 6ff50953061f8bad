"""Whether the parts of a protocol fit one another, and its texts fit its conditions."""

from collections.abc import Iterable
from pathlib import Path

from ... import engines
from ...texts.errors import InputError, quote_all
from ...texts.segments import Segment
from ...texts.spelling import without_typography
from ...texts.tables import column_name
from ..assignment.rotation import slot_count, slot_tasks
from ..design import Design
from ..review.reading import check_reviewers
from ..wording import check_wording
from . import steps
from .conditions import Condition
from .model import MAX_PARTICIPANTS, Protocol, for_target
from .settings import Mistake, Place, require_defined
from .spans import parse_spans
lazy from ...engines.correcting.corrector import Corrector


def settle_references(protocol: Protocol, folder: Path) -> None:
    """Check every name that the protocol uses, and fill in those that go without saying."""
    for name in ("conditions", "documents"):
        if not getattr(protocol, name) and any(map(protocol.translates, protocol.groups)):
            raise Mistake(f'"{name}" needs at least 1.', name)
    for name, condition in protocol.conditions.items():
        _settle_engine(protocol, name, condition)
    _check_engines(protocol, folder)
    _check_correctors(protocol, folder)
    for name, form in protocol.forms.items():
        for position, item in enumerate(form.items):
            place = ("forms", name, "items", position, "conditions")
            _all_defined(item.conditions, protocol.conditions, "condition", place)
    _check_analysis(protocol)
    check_reviewers(protocol)
    for place, step in protocol.all_steps():
        _settle_step(protocol, step, place)
    for name, group in protocol.all_groups.items():
        check_wording(protocol, name, group)
        _check_path(protocol, name)


def _all_defined(names: list[str], defined: Iterable[str], kind: str, place: Place) -> None:
    for position, name in enumerate(names):
        require_defined(name, defined, f"this uses the {kind}", *place, position)


def _check_analysis(protocol: Protocol) -> None:
    analysis, use = protocol.analysis, "this uses the condition"
    if analysis.baseline and protocol.conditions:
        require_defined(analysis.baseline, protocol.conditions, use, "analysis", "baseline")
    for answer, condition in analysis.speed_answers.items():
        require_defined(condition, protocol.conditions, use, "analysis", "speed_answers", answer)


def _settle_engine(protocol: Protocol, name: str, condition: Condition) -> None:
    place = ("conditions", name)
    for setting in ("mt", "marks", "source_marks"):
        if column := getattr(condition, setting):
            setattr(condition, setting, column_name(column))
    if condition.engine:
        use = f'condition "{name}" uses engine'
        require_defined(condition.engine, protocol.engines, use, *place, "engine")
    if not condition.needs_engine:
        condition.engine = None
    elif condition.engine is None:
        if len(protocol.engines) == 1:
            (condition.engine,) = protocol.engines
        elif protocol.engines:
            problem = f'condition "{name}" needs an "engine", one of {quote_all(protocol.engines)}.'
            raise Mistake(problem, *place)
        elif condition.asks_engine:
            problem = f'condition "{name}" needs an engine. Add "engines:" with "main: neural".'
            raise Mistake(problem, *place)
        else:
            condition.mt = "mt"


def _check_engines(protocol: Protocol, folder: Path) -> None:
    for name, condition in protocol.conditions.items():
        if condition.engine is None:
            continue
        for target in protocol.targets:
            spec = for_target(protocol.engines[condition.engine], target)
            try:
                engine = engines.describe(
                    spec, source=protocol.source, target=target, folder=folder
                )
            except engines.EngineError as error:
                raise Mistake(str(error), "engines", condition.engine) from None
            if lacking := sorted(condition.features - engine.features):
                raise Mistake(
                    f'condition "{name}" needs {" and ".join(lacking)}, which engine '
                    f'"{condition.engine}" does not have. Turn that off or use another engine.',
                    *("conditions", name),
                )
            if condition.in_box and engine.fragments:
                raise Mistake(
                    f'condition "{name}" writes the whole continuation into the box, but engine '
                    f'"{condition.engine}" suggests only fragments. Start from an empty box, with '
                    'the display "dropdown", "ghost" or "floating".',
                    *("conditions", name),
                )


def _check_correctors(protocol: Protocol, folder: Path) -> None:
    for name, condition in protocol.conditions.items():
        for target in protocol.targets if condition.ape else ():
            try:
                Corrector.load(folder / for_target(condition.ape or "", target))
            except InputError as error:
                raise Mistake(str(error), "conditions", name, "ape") from None


def _settle_step(protocol: Protocol, step: steps.Step, place: Place) -> None:
    conditions, documents = list(protocol.conditions), list(protocol.documents)
    _all_defined(step.groups, [*filter(None, protocol.groups)], "group", (*place, "groups"))
    if isinstance(step, steps.Interlude):
        _all_defined(step.conditions, conditions, "condition", (*place, "conditions"))
    if isinstance(step, steps.Questions):
        require_defined(step.form, protocol.forms, "this uses the form", *place, "form")
    if isinstance(step, steps.Practice):
        place = (*place, "practice")
        _all_defined([step.practice.document], documents, "document", (*place, "document"))
        _all_defined(step.practice.conditions, conditions, "condition", (*place, "conditions"))
    if isinstance(step, steps.Tasks):
        rotation, place = step.tasks, (*place, "tasks")
        _all_defined(rotation.documents, documents, "document", (*place, "documents"))
        _all_defined(rotation.conditions, conditions, "condition", (*place, "conditions"))
        _all_defined(rotation.practice, conditions, "condition", (*place, "practice"))
        if form := rotation.after_segment:
            require_defined(form, protocol.forms, "this uses the form", *place, "after_segment")
        practised = {s.practice.document for s in protocol.steps if isinstance(s, steps.Practice)}
        rotation.documents = rotation.documents or [d for d in documents if d not in practised]
        rotation.conditions = rotation.conditions or conditions
        if len(rotation.documents) <= bool(rotation.practice):
            raise Mistake("practice leaves no document for the tasks. Add one.", *place)


def _check_path(protocol: Protocol, group: str) -> None:
    """The rules for the steps of one participant."""
    path = protocol.path_of(group)
    rotations = [(place, step.tasks) for place, step in path if isinstance(step, steps.Tasks)]
    if not any(isinstance(step, steps.Tasks | steps.Review) for _, step in path):
        who = f' for the group "{group}"' if group else ""
        raise Mistake(f'there is nothing to translate{who}. Add the step "- tasks".', "steps")
    seen: set[str] = set()
    for place, step in path:
        if isinstance(step, steps.Consent) and place != path[0][0]:
            raise Mistake("consent must be the first step. Move it up.", *place)
        if isinstance(step, steps.Debriefing) and place != path[-1][0]:
            raise Mistake("the debriefing must be the last step. Move it down.", *place)
        documents = step.tasks.documents if isinstance(step, steps.Tasks) else []
        documents = [step.practice.document] if isinstance(step, steps.Practice) else documents
        if twice := seen.intersection(documents):
            raise Mistake(
                f"participants would see {quote_all(sorted(twice))} twice. "
                'Give each step its own "documents".',
                *place,
            )
        seen.update(documents)
    for place, rotation in rotations:
        if protocol.design == "between" and rotation.conditions != rotations[0][1].conditions:
            problem = "between participants, all tasks need the same conditions, in the same order."
            raise Mistake(problem, *place)


def check_texts(design: Design) -> None:
    """Check that each document has what the conditions that it is translated in need."""
    for group in design.protocol.groups:
        slots = range(min(slot_count(design, group), MAX_PARTICIPANTS))
        tasks = {
            task for slot in slots for some in slot_tasks(design, group, slot) for task in some
        }
        for task in sorted(tasks, key=lambda task: (task.document, task.first, task.condition)):
            if not task.segments:
                raise Mistake(
                    f'"{task.document}" is for practice, and needs a segment for each condition.',
                    *("documents", task.document),
                )
            condition = design.protocol.conditions[task.condition]
            for number in task.segments:
                where = f'segment {number} of document "{task.document}"'
                segment = design.segment(group, task, number)
                _check_segment(segment, where, condition, ("conditions", task.condition))
        _check_distinct(design, group, {task.document for task in tasks})


def _check_segment(segment: Segment, where: str, condition: Condition, place: Place) -> None:
    for setting in ("mt", "marks", "source_marks"):
        column = getattr(condition, setting)
        if column is None:
            continue
        if column not in segment.columns:
            problem = f'{where} has no column "{column}". Its others: {quote_all(segment.columns)}.'
            raise Mistake(problem, *place, setting)
        if setting == "mt":
            if not segment.columns[column]:
                raise Mistake(f'{where} has no MT in column "{column}". Add it.', *place, setting)
            continue
        marked = segment.columns[condition.mt or ""] if setting == "marks" else segment.source
        try:
            parse_spans(segment.columns[column], marked)
        except ValueError as error:
            raise Mistake(f'in {where}, column "{column}": {error}.', *place, setting) from None


def _check_distinct(design: Design, group: str, documents: set[str]) -> None:
    names: dict[tuple[str, ...], str] = {}
    for name in filter(documents.__contains__, design.protocol.documents):
        first = names.setdefault(
            tuple(without_typography(s.source) for s in design.document(group, name)), name
        )
        if first != name:
            problem = (
                f'documents "{first}" and "{name}" are the same text. Nobody may see it twice.'
            )
            raise Mistake(problem, "documents", name)
