"""The pieces of an emulation over a corpus, each of which any process can do."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...engines import Engine, Predictor, Suggestion
from ...study.learning import Lesson
from ...study.typist import ideal_keystrokes
from ...texts.words import count_words
from .active import check_words, is_doubtful, sentence_confidence
from .plan import Plan
from .pupil import Pupil
from .strokes import character_strokes, letters_predicted, word_strokes, words_predicted

TIMED_SEGMENTS = 10

Record = dict[str, Any]
"""What a trial found, as JSON can hold it."""


class Passive(NamedTuple):
    """Every typist writes one whole reference."""

    engine: int
    learning: bool
    row: int


class ActiveWords(NamedTuple):
    engine: int
    threshold: float
    row: int


class ActiveLearning(NamedTuple):
    """A few segments in order, since what is learned from one decides whether the next is read."""

    engine: int
    threshold: float
    start: int
    stop: int
    learned: tuple[int, ...]


Trial = Passive | ActiveWords | ActiveLearning


@dataclass(frozen=True)
class Trials:
    pairs: tuple[Lesson, ...]
    plan: Plan
    pupils: list[Pupil]
    rejects: list[bool]
    """For each engine, whether a word can be rejected."""

    def __call__(self, trial: Trial) -> list[Record]:
        """A record for each segment of the trial."""
        pupil = self.pupils[trial.engine]
        if isinstance(trial, ActiveLearning):
            return self._learn_actively(pupil, trial)
        if isinstance(trial, Passive):
            engine = pupil.taught(self.pairs[: trial.row] if trial.learning else ())
            return [self._passive(engine, trial)]
        source, target = self.pairs[trial.row]
        return [check_words(pupil.taught().open(source), target, trial.threshold)._asdict()]

    def _passive(self, engine: Engine, trial: Passive) -> Record:
        (source, target), plan = self.pairs[trial.row], self.plan
        latencies = {}
        if trial.row * TIMED_SEGMENTS % len(self.pairs) < TIMED_SEGMENTS:
            for name, condition in plan.displays.items():
                timed = _Timed(engine, source)
                ideal_keystrokes(target, condition, "", timed)
                latencies[name] = timed.latencies_ms

        predictor = engine.open(source)
        knowing = predictor.toward(target)
        corrections, mouse_actions = character_strokes(knowing, target)
        record = {
            "characters": len(target),
            "words": count_words(target),
            "character_strokes": corrections,
            "mouse_actions": mouse_actions,
            "word_strokes": word_strokes(knowing, target).keys,
            "words_predicted": words_predicted(knowing, target),
            "letters_predicted": letters_predicted(knowing, target),
            "latencies_ms": latencies,
            "displays": {
                name: ideal_keystrokes(target, condition, "", knowing)
                for name, condition in plan.displays.items()
            },
        }
        if plan.rejections and self.rejects[trial.engine]:
            strokes = word_strokes(predictor, target, plan.rejections)
            record["word_strokes_rejecting"], record["rejections"] = strokes
        if plan.thresholds:
            record["mt"], record["confidence"] = sentence_confidence(predictor)
        else:
            record["mt"] = next((best.text for best in predictor.suggest("")), "")
        return record

    def _learn_actively(self, pupil: Pupil, trial: ActiveLearning) -> list[Record]:
        lessons, records = tuple(self.pairs[row] for row in trial.learned), []
        for source, target in self.pairs[trial.start : trial.stop]:
            predictor = pupil.taught(lessons, course=trial.threshold).open(source)
            text, confidence = sentence_confidence(predictor)
            record = {"checked": False, "text": text, "word_strokes": 0, "actions": 0}
            if is_doubtful(confidence, trial.threshold):
                lessons += ((source, target),)
                record = {
                    "checked": True,
                    "text": target,
                    "word_strokes": word_strokes(predictor, target).keys,
                    "actions": sum(character_strokes(predictor, target)),
                }
            records.append(record)
        return records


class _Timed(Predictor):
    """A segment opened afresh and asked as the editor asks, with no knowledge of the target."""

    def __init__(self, engine: Engine, source: str) -> None:
        self._engine, self._source = engine, source
        self._predictor: Predictor | None = None
        self.latencies_ms: list[float] = []

    def suggest(
        self,
        prefix: str,
        *,
        words: int | None = None,
        count: int = 1,
        rejected: Sequence[str] = (),
        details: bool = False,
    ) -> list[Suggestion]:
        start = time.perf_counter()
        self._predictor = self._predictor or self._engine.open(self._source)
        suggestions = self._predictor.suggest(
            prefix, words=words, count=count, rejected=rejected, details=details
        )
        self.latencies_ms.append(round(1000 * (time.perf_counter() - start), 3))
        return suggestions
