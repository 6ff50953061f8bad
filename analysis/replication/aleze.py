"""Cycles of picking and revising, against post-editing the same error (Aleze et al., table 7)."""

from dataclasses import dataclass

import pandas as pd

from ...engines.revising.interface import OPTIONS_SHOWN, reviser_of
from ..emulation.bootstrap import interval, resampled_sums
from ..emulation.crew import Crew, all_cores
from ..emulation.measures import MEASURES, score_texts
from ..emulation.pupil import Pupil
from ..emulation.revising import Outcome, SimulatedReviser
from ..emulation.task import UsedEngine
from .trial import Trial

CYCLES = 3
PAPER = {"MT": 30.64, "PE*1": 34.18, "PR*1": 41.47, "PR*2": 45.76, "PR*3": 48.33}


@dataclass(frozen=True)
class _Work:
    pupil: Pupil

    def __call__(self, pair: tuple[str, str]) -> dict[str, Outcome]:
        reviser = reviser_of(self.pupil.taught(), pair[0])
        simulated = SimulatedReviser(reviser, pair[1], self.pupil.used.target, OPTIONS_SHOWN)
        return simulated.outcomes(CYCLES)


def compare(trial: Trial) -> pd.DataFrame:
    """BLEU ignores case, as the paper's does. Clicks and keystrokes are means for a segment."""
    engine, distinct, found = trial.load(), list(dict.fromkeys(trial.test)), {}
    pupil = Pupil(UsedEngine(trial.spec, engine.identity, trial.source, trial.target, None), engine)
    with Crew(_Work(pupil), all_cores()) as crew:
        for pair, outcomes in crew.run(distinct):
            found[pair] = outcomes
            trial.progress("Picking and revising", len(found), len(distinct))

    references, rows, baseline = [(text.lower(),) for _, text in trial.test], [], None
    for name in found[distinct[0]]:
        own = pd.DataFrame([found[pair][name] for pair in trial.test])
        counts = score_texts([text.lower() for text in own["text"]], references, trial.target)[0]
        figures = MEASURES["bleu"].formula(resampled_sums(MEASURES["bleu"].counted(counts)))
        baseline = figures if baseline is None else baseline
        rows.append(
            {
                "system": name,
                "bleu": figures[0],
                "gain": figures[0] - baseline[0],
                **interval(figures - baseline),
                "ter": MEASURES["ter"].of(counts),
                **own[["clicks", "keystrokes"]].mean().to_dict(),
                "paper_bleu": PAPER.get(name),
            }
        )
    return pd.DataFrame(rows)
