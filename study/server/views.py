"""What a participant's browser is told. References and the names of conditions stay here."""

import time
from dataclasses import asdict
from typing import Any

from ...texts.languages import is_right_to_left
from ..aids.own_terms import shelf_of
from ..aids.views import consent_notices, term_views
from ..assignment.schedule import Stage, conditions_at
from ..design import Design, Task
from ..events import MAX_TEXT
from ..protocol import steps
from ..protocol.pages import render
from ..protocol.spans import parse_spans
from ..store.participants import Participant
from ..wording import wording

Json = dict[str, Any]

_EDITOR_SETTINGS = {
    "context",
    "go_back",
    "outside_resources",
    "spellcheck",
    "start",
    "own_edits",
    "display",
    "tab",
    "alternatives",
    "rejection",
    "confidence",
    "delay_ms",
    "pick_revise",
    "suggest_picks",
}


def welcome(design: Design, version: int, group: str) -> Json:
    """All that is shown before consent."""
    protocol = design.protocol
    settings, translates = protocol.all_groups[group], protocol.translates(group)
    words = wording(settings)
    first = protocol.steps_of(group)[0]
    general = words["consent_text" if translates else "review_consent"]
    consent = design.page(group, first.consent) if isinstance(first, steps.Consent) else general
    apart = None if group in protocol.groups else protocol.reviewers
    return {
        "version": version,
        "title": apart.title or words["review_title"] if apart else protocol.title,
        "language": _language(settings.language),
        "words": words,
        "consent": render(consent) + consent_notices(design, words) * translates,
    }


def path(design: Design, participant: Participant) -> Json:
    """The whole sitting at once, so that work can go on while the connection is down."""
    group, schedule = participant.group, participant.schedule
    ahead = range(participant.step, len(schedule))
    end = next((n + 1 for n in ahead if schedule[n].kind == "sitting"), len(schedule))
    stages = schedule[participant.step : end]
    last, recruited = design.protocol.steps_of(group)[-1], group in design.protocol.groups
    debriefing = last.debriefing if isinstance(last, steps.Debriefing) else ""
    return {
        "participant": participant.id,
        "load": participant.load,
        "step": participant.step,
        "steps": len(schedule),
        "stages": [_stage(design, participant, stage) for stage in stages],
        "documents": {
            stage.task.document: [s.source for s in design.document(group, stage.task.document)]
            for stage in stages
            if stage.task and stage.kind == "task"
        },
        "source": _language(design.protocol.source),
        "target": _language(design.target(group)),
        "max_text": MAX_TEXT,
        "debriefing": render(design.page(group, debriefing)),
        "completion_url": design.protocol.completion_url if recruited else None,
    }


def seconds_to_sitting(participant: Participant) -> float:
    return max(0, (participant.next_sitting or 0) - time.time())


def _language(code: str) -> Json:
    return {"lang": code, "dir": "rtl" if is_right_to_left(code) else "ltr"}


def _stage(design: Design, participant: Participant, stage: Stage) -> Json:
    view: Json = {"kind": stage.kind, "wait_s": stage.wait_s}
    if stage.kind == "page":
        view["html"] = render(stage.text)
    if stage.kind == "typing":
        view["text"] = stage.text
    if stage.form:
        form = design.protocol.forms[stage.form]
        items = form.asked_in(conditions_at(participant.schedule, stage))
        view["form"] = {
            "name": stage.form,
            "title": form.title,
            "html": render(design.page(participant.group, form.text)),
            "items": [item.model_dump(exclude={"conditions"}) for item in items],
        }
    if stage.task and stage.kind in ("briefing", "task"):
        condition = design.protocol.conditions[stage.task.condition]
        view["practice"] = stage.task.practice
        view["settings"] = condition.model_dump(include=_EDITOR_SETTINGS) | {
            "in_box": condition.in_box,
            "opens_rewritten": condition.opens_rewritten,
            "learns": condition.learning != "off",
        }
        if condition.aids:
            view["settings"]["aids"] = {
                "names": condition.aids,
                "shelf": shelf_of(participant.schedule, stage) if condition.add_terms else None,
                "steers": condition.asks_engine
                and design.steers(participant.group, stage.task.condition),
            }
        if stage.kind == "briefing":
            engine = design.engine(participant.group, stage.task.condition)
            view["matches"] = bool(engine and engine.matches and condition.show_match)
            view["html"] = render(design.page(participant.group, condition.instructions))
        else:
            view["document"] = stage.task.document
            view["segments"] = [
                _segment(design, participant.group, stage.task, n) for n in stage.task.segments
            ]
    return view


def _segment(design: Design, group: str, task: Task, number: int) -> Json:
    condition = design.protocol.conditions[task.condition]
    segment = design.segment(group, task, number)
    start = (design.mt(group, task, number) or "") if condition.start == "mt" else ""
    view: Json = {
        "number": number,
        "start": start,
        "marks": parse_spans(segment.columns.get(condition.marks or "", ""), start),
        "source_marks": parse_spans(
            segment.columns.get(condition.source_marks or "", ""), segment.source
        ),
    }
    if condition.terms:
        view["terms"] = term_views(design.terms(group, segment.source))
    engine = design.engine(group, task.condition)
    if engine and engine.matches and condition.show_match:
        match = engine.matches[segment.source]
        view["match"] = match and asdict(match)
    return view
