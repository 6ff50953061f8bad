"""Questions reworded while a study ran. Only the analyst can say if they still ask the same."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from ...study.protocol.forms import Item
from ...study.protocol.model import Protocol
from ...study.protocol.settings import nearest
from ..results import Results
from .answers import choices_of, range_of


def with_wordings_joined(results: Results) -> Results:
    """The questions named as `reworded` go by their latest wording. The others get a note."""
    answers, choices, notes = results.answers, results.choices, list(results.notes)
    for study, plan in results.plans.items():
        changes, named = list(_changes(plan.protocols)), plan.options.reworded
        for form, old, new in changes:
            head = f'The question "{new.id}" of the form "{form}" changed during the study'
            if range_of(old) != range_of(new):
                notes.append(f"{head}, in the answers that it allows, so those are counted apart.")
            elif new.id not in named:
                notes.append(
                    f"{head}, so each wording is counted apart. If it still asks the same, put "
                    f'"analysis: {{reworded: {new.id}}}" in a settings file.'
                )
            else:
                answers, choices = (_reworded(t, study, form, old, new) for t in (answers, choices))
        known = [new.id for _, _, new in changes]
        for name in (name for name in named if name not in known and len(results.plans) == 1):
            notes.append(f'No question "{name}" was reworded. {nearest(name, known) * bool(known)}')
    notes = [note.strip() for note in dict.fromkeys(notes)]
    return replace(results, answers=answers, choices=choices.drop_duplicates(), notes=notes)


def _changes(protocols: Sequence[Protocol]) -> Iterator[tuple[str, Item, Item]]:
    """A form's name, with an earlier version of an item that reads otherwise, and its latest."""
    asked = [
        (name, item)
        for each in protocols
        for name, form in each.forms.items()
        for item in form.items
    ]
    latest = {(name, item.id): item for name, item in asked}
    for name, old in asked:
        new = latest[name, old.id]
        if _wording(old) != _wording(new) or range_of(old) != range_of(new):
            yield name, old, new


def _wording(item: Item) -> object:
    """Options may change places, except on a scale."""
    return item.text, {*choices_of(item)}, {*item.options}


def _reworded(table: pd.DataFrame, study: str, form: str, old: Item, new: Item) -> pd.DataFrame:
    """A label that has gone stands for the new one in its place."""
    before, after = (
        [label for label, _ in choices_of(each)] or each.options for each in (old, new)
    )
    labels = {
        a: b for a, b in zip(before, after, strict=True) if a not in after and b not in before
    }
    asked = table[["study", "form", "question", "question_text"]]
    own = (asked == [study, form, old.id, old.text]).all(axis=1)
    return table.assign(
        question_text=table["question_text"].mask(own, new.text),
        answer=table["answer"].mask(own, table["answer"].replace(labels)),
    )
