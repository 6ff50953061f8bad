"""A review's results in plain words. Each sentence says only what its row shows."""

import math

from ...study.review.settings import ReviewSettings
from ..statistics.sentences import ALPHA, Row, listed, write_p
from .criteria import CRITERIA
from .models import RANDOM_REVIEWERS

_DOINGS = {
    "revision": "revised",
    "preference": "chose between pairs of",
    "rating": "rated",
    "errors": "marked the errors in",
}
_LISTS = {"mqm": "MQM's dimensions", "mossop": "Mossop's parameters"}

STATISTICS = (
    "Scores were compared in linear mixed models, fitted by REML, with Satterthwaite's degrees of "
    "freedom. Where several reviewers judged a text or pair, it counts as one piece of evidence. "
    f"Reviewers are random effects from {RANDOM_REVIEWERS} on. Fewer are fixed effects, and the "
    "result then holds for those reviewers. Ratings and preferences were taken as numbers."
)


def write_score(score: float, criterion: str) -> str:
    return f"{score:z,.{CRITERIA[criterion].digits}f}".replace("-", "−")


def title(review: str, criterion: str, kind: str) -> str:
    """With the review's name, if the researcher gave it one."""
    return CRITERIA[criterion].label + f" ({review})" * (review != kind)


def _evidence(row: Row, p: str = "p", *, corrected: bool = False) -> str:
    lower, upper = (write_score(row[end], row["criterion"]) for end in ("lower", "upper"))
    manner = " after Holm’s correction" * corrected
    return f"(95% interval {lower} to {upper}, {write_p(row[p])}{manner})"


def of_effect(row: Row, label: str, *, corrected: bool) -> str:
    condition, baseline, criterion = row["condition"], row["baseline"], row["criterion"]
    about, size = CRITERIA[criterion], write_score(row["difference"], criterion)
    votes = ""
    if criterion == "preference":
        wins, losses, ties = (f"{row[name]:,.0f}" for name in ("wins", "losses", "ties"))
        votes = f" Of the judgements, {condition} won {wins}, lost {losses} and tied {ties}."
    if row["reason"]:
        observed = votes or f" As a description only, the difference is {size} {about.unit}."
        return f"{label}: no test of {condition} against {baseline}. {row['reason']}{observed}"
    better = (row["difference"] > 0) == about.higher_is_better
    verdict = f"{condition} was judged {'better' if better else 'worse'} than {baseline}"
    if row["p_holm"] >= ALPHA:
        verdict = f"no clear difference between {condition} and {baseline}"
    if row["reviewers"] < RANDOM_REVIEWERS:
        verdict += ", for this reviewer" if row["reviewers"] == 1 else ", for these reviewers"
    figure = f"The difference, {condition} minus {baseline}, is"
    if votes:
        figure = "Adjusted by the model, that is"
    evidence = _evidence(row, "p_holm", corrected=corrected)
    return f"{label}: {verdict}.{votes} {figure} {size} {about.unit} {evidence}."


def of_slope(row: Row, label: str) -> str:
    if math.isnan(row["p"]):
        return f"{label}: no test against time. {row['reason']}"
    about, size = CRITERIA[row["criterion"]], write_score(row["slope"], row["criterion"])
    better = (row["slope"] > 0) == about.higher_is_better
    verdict = f"texts that took longer were judged {'better' if better else 'worse'}"
    verdict = verdict if row["p"] < ALPHA else "no clear link with the time that a text took"
    return (
        f"{label}: {verdict}. From text to text, allowing for condition and author, twice the time "
        f"goes with a difference of {size} {about.unit} {_evidence(row)}."
    )


def of_procedure(review: ReviewSettings, reviewers: int, units: int, judgements: int) -> str:
    """For the methods of a paper."""
    texts = "systems' outputs" if review.outputs else "the participants' final texts"
    noun = "pairs" if review.kind == "preference" else "texts"
    parts = [
        f"{reviewers} reviewer{'s' * (reviewers != 1)} {_DOINGS[review.kind]} {texts} "
        f"({judgements:,} judgements of {units:,} {noun}), in random order and without being told "
        f"{'the system' if review.outputs else 'the condition or the author'}."
    ]
    parts += ["Nobody was given a text of their own."] * (not review.outputs)
    parts += ["They did not see the source."] * (not review.shows_source)
    parts += ["They saw a reference translation."] * review.reference
    if review.kind == "errors":
        own = listed([name for names in review.typology.values() for name in names])
        categories = _LISTS[review.categories] if isinstance(review.categories, str) else own
        weights = listed([f"{name} {points:g}" for name, points in review.severities.items()])
        parts.append(f"The categories were {categories}, and the penalties were {weights}.")
    return " ".join(parts)
