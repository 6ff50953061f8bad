"""What an analysis adds to the recorded answers: surveys from elsewhere, and scales of its own."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ...study.protocol.analysis import Scale, Survey
from ...study.protocol.settings import nearest
from ...texts.errors import InputError
from ..readers.store.reading import open_recording
from ..results import Results
from ..tables import blank_texts
from .answers import list_choices, tidy_answers
from .perceived_speed import faults_of_question
from .rewording import with_wordings_joined
from .scales import limits, named, score
from .surveys import join, read_export


def with_additions(results: Results) -> Results:
    """To be called once, before any exclusion rule is applied."""
    results = with_wordings_joined(results)
    responses, notes = [], list(results.notes)
    wanted = [(survey, None) for survey in results.settings.analysis.surveys]
    for survey, study in wanted or _of_protocols(results):
        if study and not Path(survey.file).exists():
            notes.append(f'The protocol\'s survey "{Path(survey.file).name}" is not there yet.')
            continue
        export = read_export(Path(survey.file), survey.participant)
        conditions = results.segments["condition"].unique().tolist()
        found, remarks = join(export, survey, _people(results, study), conditions)
        responses += found
        notes += remarks
    answers, choices = results.answers, results.choices
    if responses:
        answers = pd.concat([answers, blank_texts(tidy_answers(responses))], ignore_index=True)
        added = [
            list_choices([r for r in responses if r.about["study"] == s]) for s in results.plans
        ]
        choices = pd.concat([choices, *added], ignore_index=True)

    scores = [results.scores]
    for study, plan in results.plans.items():
        own = answers[answers["study"] == study]
        for name, scale in plan.options.scales.items():
            if problem := _fault_of_scale(own, name, scale):
                if plan.asked.scales and len(results.plans) == 1:
                    raise InputError(problem)
                notes.append(problem)
            else:
                scores.append(score(own, name, scale)[results.scores.columns])
                notes += _out_of_range(own, name, scale)
        conditions = plan.conditions(results.segments[results.segments["study"] == study])
        notes += faults_of_question(own, plan.options, conditions)
    all_scores = pd.concat(scores, ignore_index=True)
    return replace(results, answers=answers, choices=choices, scores=all_scores, notes=notes)


def _fault_of_scale(answers: pd.DataFrame, name: str, scale: Scale) -> str:
    for item in scale.items:
        own, head = answers[named(answers, "question", item)], f'The scale "{name}" has the item'
        if own.empty:
            hint = f" {nearest(item, answers['question'].unique())}" if len(answers) else ""
            return f'{head} "{item}", which nobody was asked.{hint}'
        own = own[own["answer_status"] == "answered"]
        if len(words := own.loc[own["value"].isna(), "answer"]):
            return (
                f'{head} "{item}", whose answers, such as "{words.iloc[0][:40]}", are no numbers. '
                'For a survey, list all of its points under "labels".'
            )
    return ""


def _out_of_range(answers: pd.DataFrame, name: str, scale: Scale) -> Iterator[str]:
    low, high = limits(scale)
    values = pd.concat([answers.loc[named(answers, "question", i), "value"] for i in scale.items])
    if len(outside := values[(values < low) | (values > high)]):
        yield (
            f'The scale "{name}" has no score where an answer is outside {low:g} to {high:g}, '
            f"such as {outside.iloc[0]:g}. Such answers: {len(outside)}."
        )


def _of_protocols(results: Results) -> Iterator[tuple[Survey, str | None]]:
    """A rehearsal's participants have the codes of the real ones, but not their answers."""
    for study, store in () if results.simulated else results.stores.items():
        for survey in results.plans[study].options.surveys:
            yield survey.model_copy(update={"file": str(store.parent / survey.file)}), study


def _people(results: Results, study: str | None) -> dict[str, dict[str, Any]]:
    """By each name that stands for one of them alone: their code, or their recruitment id."""
    about = results.participants[["study", "simulated", "participant", "group"]]
    recruited = {}
    for name, store in results.stores.items():
        with open_recording(store) as recording:
            recruited |= {(name, each.id): each.recruitment_id for each in recording.participants}
    claims: dict[str, list[dict[str, Any]]] = {}
    for person in about.to_dict("records"):
        code = person["participant"].removeprefix(f"{person['study']}/")
        names = {person["participant"], code, recruited.get((person["study"], code))}
        for name in filter(None, names) if study in (None, person["study"]) else ():
            claims.setdefault(name.casefold(), []).append({str(k): v for k, v in person.items()})
    return {name: people[0] for name, people in claims.items() if len(people) == 1}
