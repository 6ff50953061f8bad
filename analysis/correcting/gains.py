"""TER and BLEU before and after automatic post-editing."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from ...engines.correcting.training import Triple, folds_of, train
from ...texts.progress import Progress, silent
from ..emulation.bootstrap import interval, p_value, resampled_sums
from ..emulation.measures import MEASURES, score_texts


@dataclass(frozen=True)
class Gains:
    segments: int
    changed: int
    table: pd.DataFrame
    """For `ter` and `bleu`: `before`, `after`, and the `difference` with `low`, `high` and `p`.

    `no_gain` is the share of paired resamples in which the measure is no better, Koehn's p.
    """

    def lines(self) -> list[str]:
        share = self.changed / self.segments
        lines = [f"Changed {self.changed:,} of {self.segments:,} segments ({share:.1%})."]
        for name, row in self.table.iterrows():
            digits = MEASURES[str(name)].digits + 1
            before, after = (f"{row[column]:.{digits}f}" for column in ("before", "after"))
            difference, low, high = (f"{row[c]:+.{digits}f}" for c in ("difference", "low", "high"))
            sureness = f", 95% interval {low} to {high}, p = {row['p']:.3f}"
            lines.append(
                f"{str(name).upper():4} {before} before, {after} after: {difference}"
                + sureness * pd.notna(row["low"])
            )
        return lines


def gains(triples: Sequence[Triple], corrected: Sequence[str]) -> Gains:
    mts = [triple.mt for triple in triples]
    references = [(triple.post_edit,) for triple in triples]
    scored = [score_texts(list(texts), references, "")[0] for texts in (mts, corrected)]
    # Several people's post-edits of one source are no independent evidence.
    sources = [triple.source for triple in triples]
    rows = {}
    for name, better in (("ter", -1), ("bleu", 1)):
        measure = MEASURES[name]
        counts = [
            measure.counted(each.groupby(pd.Series(sources), sort=False).sum()) for each in scored
        ]
        before, after = (measure.formula(resampled_sums(each)) for each in counts)
        differences = after - before
        rows[name] = {
            "before": before[0],
            "after": after[0],
            "difference": differences[0],
            **interval(differences),
            "p": p_value(counts[0], counts[1], measure.formula),
            "no_gain": pd.Series(better * differences[1:] <= 0).mean(),
        }
    changed = sum(mt != text for mt, text in zip(mts, corrected, strict=True))
    return Gains(len(triples), changed, pd.DataFrame.from_dict(rows, orient="index"))


def held_out_gains(
    triples: Sequence[Triple], progress: Progress = silent, folds: Sequence[int] = ()
) -> Gains | None:
    """On fold 0, of a corrector trained on the others. None if there are none."""
    folds = folds or folds_of(triples)
    seen = [triple for triple, fold in zip(triples, folds, strict=True) if fold]
    unseen = [triple for triple, fold in zip(triples, folds, strict=True) if not fold]
    if not seen:
        return None
    others = [fold for fold in folds if fold]
    corrector = train(seen, lambda task, *done: progress(f"{task}, for a trial", *done), others)
    return gains(unseen, corrector.correct_all([(each.source, each.mt) for each in unseen]))
