"""A paragraph for a paper on the statistics that were really run."""

from collections.abc import Iterator, Sequence

from .comparison import Comparison
from .findings import Findings
from .observations import SUMS
from .sentences import listed

_ADJUSTMENTS = {
    "document": "document",
    "log_words": "the log of the source's length in words",
    "log_position": "the log of the segment's position in its session",
    "log_task": "the log of the task's place in the participant's order",
}


def describe_statistics(findings: Findings) -> str:
    tested = [each for each in findings.comparisons if each.estimates["p"].notna().any()]
    if not tested:
        return "No difference between conditions could be tested."
    primary = findings.compare(findings.primary)
    named = findings.plan.stated.primary == findings.primary
    parts = [
        f"The primary outcome was {primary.label}{', as the protocol had stated' * named}"
        + ("; all others are exploratory." if len(findings.comparisons) > 1 else ".")
        if len(primary.rows)
        else f"{primary.label} is not known in these data, so all outcomes are exploratory."
    ]
    by_formula: dict[str, list[Comparison]] = {}
    for each in (each for each in tested if each.model):
        by_formula.setdefault(each.formula, []).append(each)
    for alike in by_formula.values():
        parts += _of_model(alike)
    if summed := [each for each in tested if each.method == SUMS]:
        parts += _of_sums(summed)
    if not primary.reason and (count := primary.crossing.documents) > 1:
        parts.append(
            f"The {count} documents were taken as a sample of texts."
            if primary.crossing.random_documents
            else f"With only {count} documents, the results hold for these texts."
        )
    if any(each.estimates["p"].count() > 1 for each in tested):
        parts.append(
            "The p-values, but not the intervals, were corrected by Holm's method over the pairs "
            "of conditions of each outcome."
        )
    parts.append("Tests of a difference were two-sided at the 5% level.")
    if primary in tested and (margin := findings.plan.margin):
        stated = findings.plan.was_stated("margin")
        when = "stated in the protocol before the study began" if stated else "set in the analysis"
        parts.append(
            f"Equivalence in {primary.label} was tested by two one-sided tests at 5%, against "
            f"ratios of {1 / (1 + margin):.3f} and {1 + margin:.3f}; this margin was {when}."
        )
    moderators = {m: 0 for each in tested for m in each.moderation.dropna(subset="p")["moderator"]}
    if moderators:
        parts.append(f"Moderation by {listed(list(moderators))} was explored, one at a time.")
    return " ".join(parts)


def _of_model(alike: Sequence[Comparison]) -> Iterator[str]:
    first, design = alike[0], alike[0].design
    names = _ADJUSTMENTS | first.covariates
    fixed = listed(["condition", *(names[name] for name in design.adjustments)])
    subject = listed([each.label for each in alike]) + (" were each" if alike[1:] else " was")
    if not design.groupings:
        yield f"{subject} analysed on the log scale by a linear model with terms for {fixed}."
        return
    intercepts = f"random intercepts by {listed(list(design.groupings))}"
    slopes = f"random slopes of condition by {listed(design.sloped)}"
    random = f"{intercepts}, and {slopes}" if design.sloped else f"and {intercepts}"
    yield (
        f"{subject} analysed on the log scale by a linear mixed model, fitted by REML, with fixed "
        f"terms for {fixed}, {random}."
    )
    yield (
        f"Its effects are ratios for a typical {first.crossing.noun}, with 95% intervals "
        "and t-tests on Satterthwaite's degrees of freedom."
    )
    if singular := [each.label for each in alike if each.model and each.model.fit.singular]:
        yield f"The fit was singular for {listed(singular)}; all random terms were kept."


def _of_sums(summed: Sequence[Comparison]) -> Iterator[str]:
    crossing = summed[0].crossing
    texts = ["items"] * crossing.has_items + ["documents"] * crossing.random_documents
    over = "participants" + f" and over {' or '.join(texts)}" * bool(texts)
    yield (
        f"{listed([each.label for each in summed])} {'were' if summed[1:] else 'was'} compared by "
        "the ratio of the conditions' pooled figures (a sum over the number of segments, or over "
        "another sum), with no zero dropped, no constant added and no adjustment."
    )
    yield (
        f"The 95% intervals of those ratios are from a jackknife over {over}"
        f"{', whichever varied more' * (len(texts) > 1)}, with a t distribution."
    )
