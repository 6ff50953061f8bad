"""What a worker does for pick and revise. The editor holds the translation between two jobs."""

from dataclasses import dataclass

from ...engines.limits import check_prefix
from ...engines.revising.changes import Change, changes_between, putting
from ...engines.revising.following import followed
from ...engines.revising.interface import OPTIONS_SHOWN, Span, Translation
from ...engines.revising.picking import Side, pick, settled, suggested_pick
from .jobs import Bench, Opened


@dataclass(frozen=True)
class Box:
    """The text as it stands, and the last translation in phrases that it was made from."""

    opened: Opened
    text: str
    translation: Translation | None
    picked: int | None

    def in_phrases(self, bench: Bench) -> Translation:
        check_prefix(self.text)
        if self.translation:
            return followed(self.translation, self.text, self.picked)
        # Where the box opens with more than the engine's own MT, such as its terms, that is kept.
        return settled(followed(bench.reviser(self.opened).translate(), self.text))


@dataclass(frozen=True)
class Phrases:
    translation: Translation
    suggested: int | None
    changes: list[Change]
    """From the box's text to the translation's."""


@dataclass(frozen=True)
class Follow:
    box: Box

    def run(self, bench: Bench) -> Phrases:
        translation = self.box.in_phrases(bench)
        return Phrases(translation, suggested_pick(translation), [])


@dataclass(frozen=True)
class Cycle:
    box: Box

    def run(self, bench: Bench) -> Phrases:
        result = bench.reviser(self.box.opened).translate_again(self.box.in_phrases(bench))
        return Phrases(result, suggested_pick(result), changes_between(self.box.text, result.text))


@dataclass(frozen=True)
class Options:
    translation: Translation
    picked: int
    options: list[tuple[str, Change]]
    """Each wording, with the edit that puts it in."""


@dataclass(frozen=True)
class Pick:
    box: Box
    side: Side
    span: Span

    def run(self, bench: Bench) -> Options:
        translation, number = pick(self.box.in_phrases(bench), self.side, self.span)
        phrase = translation.phrases[number]
        wordings = bench.reviser(self.box.opened).options(translation, phrase, OPTIONS_SHOWN)
        options = [(each, putting(translation.text, phrase.target, each)) for each in wordings]
        return Options(translation, number, options)
