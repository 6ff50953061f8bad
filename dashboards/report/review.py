"""The reviews: each criterion's effects, speed against quality, agreement, and the methods."""

from collections.abc import Iterator
from functools import partial

from ...analysis.review.criteria import CRITERIA
from ...analysis.review.findings import ReviewFindings, Topic
from ...analysis.review.sentences import STATISTICS, write_score
from ..figures import review as figures
from ..figures.style import Look, marks_for
from ..units import PERCENT
from .blocks import (
    Block,
    Cell,
    Chart,
    Code,
    Heading,
    Points,
    Table,
    decimals,
    filled,
    interval,
    p_value,
    written,
)


def review(found: ReviewFindings | None, simulated: bool) -> Iterator[Block]:
    if found is None:
        return
    yield Heading("Review")
    if not found.topics:
        yield "There is no judgement to report."
    look = Look(marks_for(found.all_conditions), simulated)
    for topic in found.topics:
        yield from _criterion(found, topic, look)
    yield from _agreement(found)
    if found.topics:
        yield Heading("Methods of the review", 3)
        yield from found.methods
        if found.effects["p"].notna().any() or found.slopes["p"].notna().any():
            yield STATISTICS
    yield from found.notes


def _criterion(found: ReviewFindings, topic: Topic, look: Look) -> Iterator[Block]:
    label, criterion, about = found.label(topic), topic[1], CRITERIA[topic[1]]
    means, effects, speed, slopes, categories = (
        found.about(topic, table)
        for table in (found.means, found.effects, found.speed, found.slopes, found.categories)
    )
    write = partial(write_score, criterion=criterion)
    yield Heading(label, 3)
    yield Points([*effects["sentence"], *slopes["sentence"]])

    columns: dict[str, Cell] = {"Condition": "condition", "Baseline": "baseline"}
    if criterion == "preference":
        columns |= {"Wins": "wins", "Ties": "ties", "Losses": "losses"}
        yield Chart(f"{label}: which was judged better.", [figures.votes(effects, look)])
    else:
        drawn = [figures.means(means, criterion, look)]
        drawn += [figures.differences(effects, criterion, look)] if len(effects) else []
        yield Chart(f"{label}, in {about.unit}.", drawn)
        own = {"Condition": "condition", "Texts": "texts", "Judgements": "judgements"}
        own |= {"Mean": written("mean", write), "SD": written("sd", write)}
        own |= {f"Pooled ({about.pooled})": written("pooled", write)} if about.pooled else {}
        yield Table(f"{criterion}-means", f"{label}, over each text's mean score.", means, own)
    columns |= {"Difference": written("difference", write), "95% interval": interval(write)}
    columns |= {"df": decimals("df", 1), "p": p_value("p_holm")}
    caption = f"{label}: the differences, with p-values corrected by Holm's method."
    yield Table(f"{criterion}-effects", caption, effects, columns)
    for formula, notes in effects[["formula", "notes"]].drop_duplicates().to_numpy():
        yield from [Code(formula)] * bool(formula) + [notes] * bool(notes)

    if len(categories):
        yield Chart("The marked errors, by category.", [figures.categories(categories, look)])
        used = categories[categories["errors"] > 0]
        own = filled(used, dimension="Dimension", category="Category", condition="Condition")
        own |= {"Errors": "errors", "Per 100 words": decimals("per_100_words", 2)}
        yield Table("error-categories", "The errors that all reviewers marked.", used, own)
    if len(speed):
        caption = f"{label} against speed, with a point for each participant in each condition."
        yield Chart(caption, [figures.against_speed(speed, criterion, look)])


def _agreement(found: ReviewFindings) -> Iterator[Block]:
    rows = found.agreement[found.agreement["units"] > 0]
    if rows.empty:
        return
    columns: dict[str, Cell] = {"Criterion": "label", "On": "aspect", "Units": "units"}
    columns |= {"Same (%)": written("same", PERCENT.write), "Kappa": decimals("kappa", 2)}
    columns |= {"Weighted": decimals("weighted_kappa", 2), "Alpha": decimals("alpha", 2)}
    caption = (
        "Cohen's kappa, as a mean over each two reviewers, plain and with quadratic weights; and "
        "Krippendorff's alpha at the level given."
    )
    yield Heading("Agreement", 3)
    rows = rows.assign(label=found.labels(rows))
    yield Table("agreement", caption, rows, columns | {"Level": "level"})
