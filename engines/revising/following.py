"""Following what a translator does to the text, so that no later cycle undoes it.

Whether a wording was chosen or typed, and whether its phrase was picked first, is all the same.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .changes import Change, changes_between, putting, stripped
from .interface import Phrase, Translation, overlap
from .picking import closed, merged


class _Revision(NamedTuple):
    run: range
    """The numbers of the phrases that become one."""
    changes: list[Change]


def revised(translation: Translation, number: int, wording: str) -> Translation:
    """With one phrase reworded, and nothing else changed."""
    change = putting(translation.text, translation.phrases[number].target, wording)
    revision = _Revision(range(number, number + 1), [change])
    return _with(translation, change.applied(translation.text), [revision])


def followed(translation: Translation, text: str, picked: int | None = None) -> Translation:
    """The translation as `text` has it, with each run of changed phrases as one that is revised.

    Where a change could belong to the phrase that was `picked`, it does.
    """
    phrases = translation.phrases
    if text == translation.text or not phrases:
        return replace(translation, text=text)
    if picked is not None and (change := _within(translation.text, phrases[picked], text)):
        return _with(translation, text, [_Revision(range(picked, picked + 1), [change])])

    revisions: list[_Revision] = []
    for change in changes_between(translation.text, text):
        run, changes = closed(phrases, _touched(translation, change)), [change]
        # What was typed in one stretch must stay in one piece.
        while revisions and run.start <= revisions[-1].run.stop:
            earlier = revisions.pop()
            both = range(min(run.start, earlier.run.start), max(run.stop, earlier.run.stop))
            run, changes = closed(phrases, both), earlier.changes + changes
        revisions.append(_Revision(run, changes))
    return _with(translation, text, revisions)


def _within(old: str, phrase: Phrase, new: str) -> Change | None:
    start, end = phrase.target
    new_end = len(new) - (len(old) - end)
    fits = start <= new_end and new.startswith(old[:start]) and new.endswith(old[end:])
    return Change(start, end, new[start:new_end]) if fits else None


def _touched(translation: Translation, change: Change) -> range:
    spans = [phrase.target for phrase in translation.phrases]
    if numbers := [number for number, span in enumerate(spans) if overlap(span, change[:2])]:
        return range(numbers[0], numbers[-1] + 1)
    # Between two phrases, words lead up to the second. Spaces and signs concern both.
    following = sum(start < change.end for start, _ in spans)
    has_words = any(map(str.isalnum, change.text + translation.text[change.start : change.end]))
    first = following if has_words and following < len(spans) else max(following - 1, 0)
    return range(first, min(following + 1, len(spans)))


def _with(translation: Translation, text: str, revisions: Sequence[_Revision]) -> Translation:
    old, phrases, done, growth = translation.phrases, [], 0, 0
    for run, changes in revisions:
        phrases += [phrase.moved(growth) for phrase in old[done : run.start]]
        whole = merged(old[run.start : run.stop])
        start = min(whole.target[0], changes[0].start) + growth
        growth += sum(change.growth for change in changes)
        end = max(whole.target[1], changes[-1].end) + growth
        phrases.append(Phrase(whole.source, stripped(text, start, end), state="revised"))
        done = run.stop
    phrases += [phrase.moved(growth) for phrase in old[done:]]
    return Translation(text, tuple(_in_order(phrases, len(text))))


def _in_order(phrases: list[Phrase], length: int) -> list[Phrase]:
    """An empty phrase may have stood among spaces that are gone. It goes after the one before."""
    end = 0
    for number, phrase in enumerate(phrases):
        if phrase.target[0] >= phrase.target[1]:
            limit = next(
                (p.target[0] for p in phrases[number:] if p.target[0] < p.target[1]), length
            )
            place = min(max(phrase.target[0], end), limit)
            phrases[number] = replace(phrase, target=(place, place))
        end = phrases[number].target[1]
    return phrases
