"""The columns of the tables of reviews, and what each means."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from ..codebook import NUMBER, TEXT, YES_NO
from ..tables import blank_texts, typed_table
from .criteria import CRITERIA

_TEXTS = {
    "study": "The study. Each is analysed apart.",
    "review": "The review's name in the protocol.",
    "criterion": " ".join(f"{name}: {each.definition}" for name, each in CRITERIA.items()),
    "reviewer": "Who judged.",
    "other_reviewer": "The reviewer whom they are compared with.",
    "participant": "The text's author. For a system's output, what its table says, if anything.",
    "session": "The author's task, as in segments.csv.",
    "condition": "The condition that the text was made in, or its system.",
    "baseline": "The condition that it is compared with.",
    "baseline_participant": "The author of the other text of a pair.",
    "document": "The document.",
    "target_language": "The language of the text.",
    "source": "The source segment.",
    "text": "The text as the reviewer was shown it.",
    "baseline_text": "The other text of a pair.",
    "revised": "The text as the reviewer confirmed it.",
    "comment": "The reviewer's comment.",
    "side": "Where the error is marked: in the source, or in the target.",
    "span": "The marked words.",
    "dimension": "The category's group, or the category itself if it has none.",
    "category": "The error's category.",
    "severity": "The error's severity.",
    "aspect": "What is agreed on: the score, or something that follows from the judgement.",
    "level": "The level of measurement that alpha takes.",
    "time_measure": "The column of the segments that the author's time is from.",
    "reason": "Why there is no interval and no p-value.",
    "formula": "The model, as lme4 writes it.",
    "notes": "What to know of the fit.",
    "sentence": "The row in plain words.",
}
_NUMBERS = {
    "card": "The text's place in the reviewer's order, from 1.",
    "unit": "A number for what was judged, the same for all its reviewers in one review.",
    "segment": "The segment's number in its document.",
    "task": "The task's place among the author's tasks, from 1.",
    "position": "The segment's place in the author's work on the task, from 1.",
    "source_words": "The words of the source.",
    "score": "The figure that the judgement gives the text, by the criterion.",
    "amount": "For the distance, the edits. For the penalty, the score.",
    "length": "For the distance, the edits and the words that stayed. For the penalty, the "
    "source's words.",
    "shown": "In a pair, 1 if this text was shown as A, and 2 if as B.",
    "review_ms": "How long the reviewer had the text open, over all their visits to it.",
    "time_ms": "The author's time for the segment.",
    "pace_ms": "The author's time for each source word. Over several texts, a ratio of sums.",
    "start": "Where the span starts, in code points from 0.",
    "end": "Where it ends, not included.",
    "penalty": "The points that the severity costs. Over several errors, their sum.",
    "errors": "The errors marked, by all reviewers together.",
    "per_100_words": "Those errors for every 100 source words that were reviewed.",
    "dealt": "The texts or pairs that the reviewer was given, less any that were withdrawn.",
    "judged": "Those that they have judged.",
    "judgements": "The judgements that the figures rest on.",
    "texts": "The texts that they are of.",
    "reviewers": "The reviewers whom the figures rest on.",
    "mean": "The mean of the texts' scores, where a text has the mean of its reviewers'.",
    "sd": "The sample standard deviation of the texts' scores.",
    "pooled": "The sum of the amounts over that of the lengths: edits per word, or penalty points "
    "per 100 source words.",
    "wins": "The judgements for the condition's text.",
    "ties": "The judgements for neither.",
    "losses": "The judgements for the baseline's text.",
    "difference": "The condition's score less the baseline's, by the model. For a preference, wins "
    "less losses, per judgement. With a reason, as observed.",
    "slope": "The difference in the score that goes with twice the author's time.",
    "lower": "The lower end of the 95% interval, which is not corrected for other comparisons.",
    "upper": "The upper end of that interval.",
    "se": "The standard error, in the unit of the score.",
    "df": "The degrees of freedom, by Satterthwaite's approximation.",
    "p": "The two-sided p-value.",
    "p_holm": "The p-value after Holm's correction over the pairs of one criterion.",
    "units": "The texts, pairs or words that at least two of the reviewers have judged.",
    "alpha": "Krippendorff's alpha over all reviewers.",
    "same": "The share of units on which two reviewers gave the same value.",
    "kappa": "Cohen's kappa. Over all reviewers, the mean of each two's, weighted by their units.",
    "weighted_kappa": "The same with quadratic weights, for ratings.",
}
_YES_NO = {
    "simulated": "Whether the reviewers are simulated, in a rehearsal.",
    "own_texts": "Whether the text is the study's own, and not from a table.",
    "excluded": "Whether a flag or a rule keeps the judgement out of the other tables.",
}
DEFINITIONS = {
    name: (unit, text)
    for unit, texts in ((TEXT, _TEXTS), (NUMBER, _NUMBERS), (YES_NO, _YES_NO))
    for name, text in texts.items()
}
_TYPES = {TEXT: "str", NUMBER: float, YES_NO: bool}

_TEXT = "participant session condition document segment"
_TEST = "lower upper se df p"
TABLES = {
    name: f"study simulated review {columns}".split()
    for name, columns in {
        "reviews": f"criterion reviewer card unit {_TEXT} score amount length baseline "
        "baseline_participant shown review_ms time_ms pace_ms task position source_words "
        "target_language own_texts excluded source text baseline_text revised comment",
        "review_errors": f"reviewer card {_TEXT} side start end span dimension category severity "
        "penalty excluded source text",
        "review_progress": "reviewer dealt judged",
        "review_means": "criterion condition mean sd pooled texts judgements reviewers",
        "review_categories": "criterion condition dimension category errors penalty per_100_words",
        "review_effects": f"criterion condition baseline difference {_TEST} p_holm wins ties "
        "losses judgements reviewers reason formula notes sentence",
        "review_agreement": "criterion aspect level units reviewers alpha same kappa "
        "weighted_kappa",
        "review_kappas": "criterion aspect reviewer other_reviewer units same kappa weighted_kappa",
        "review_speed": "criterion participant condition time_measure pace_ms mean texts",
        "review_slopes": f"criterion time_measure slope {_TEST} judgements reason formula notes "
        "sentence",
    }.items()
}


def shaped(name: str, rows: Sequence[Mapping], every_row: Mapping[str, Any]) -> pd.DataFrame:
    """The rows with exactly the columns of a table, whatever they happen to hold."""
    types = {column: _TYPES[DEFINITIONS[column][0]] for column in TABLES[name]}
    return blank_texts(typed_table([{**row, **every_row} for row in rows], types))
