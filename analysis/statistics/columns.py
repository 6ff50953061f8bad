"""The columns of the statistical tables, and what each means."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..codebook import NUMBER, TEXT, YES_NO

_TEXTS = {
    "study": "The study. Each is analysed apart.",
    "outcome": "The column of the segments that is compared.",
    "label": "The outcome's name in words.",
    "role": "primary, or exploratory.",
    "method": "mixed model, for times without zeros; or ratio of sums.",
    "condition": "The condition.",
    "baseline": "The condition that it is compared with.",
    "reason": "Why there is no interval and no p-value.",
    "sentence": "The row in plain words.",
    "unit": "The unit of the figures.",
    "kind": "What the figure is.",
    "formula": "The model, as lme4 writes it.",
    "term": "A term of the model, named as in R.",
    "other_term": "The term with which it is correlated.",
    "grouping": "What the term varies by.",
    "session": "One participant's task.",
    "participant": "The participant.",
    "moderator": "What the effect may depend on.",
    "level": "The moderator's value, or the two whose effects are compared.",
    "form": "The questionnaire.",
    "question": "The id of the item, or the name of the scale.",
    "question_text": "The item's wording.",
    "scale": "The scale.",
    "test": "Wilcoxon (within participants), Mann-Whitney (between them) or Friedman.",
    "compared": "The conditions, or the ranked options, that are compared.",
    "effect_size_name": "rank-biserial correlation (above 0: the first is higher) or Kendall's W.",
    "felt_fastest": "The condition that the participant thought fastest, if one.",
    "measured_fastest": "The condition in which they were fastest.",
    "agrees": "yes or no. Empty if they named no condition.",
}
_NUMBERS = {
    "ratio": "The condition's figure over the baseline's. With a reason, a description only.",
    "lower": "The lower end of the 95% interval, which is not corrected for other comparisons.",
    "upper": "The upper end of that interval.",
    "estimate": "The coefficient, on the log scale.",
    "se": "The standard error, on the log scale.",
    "df": "The degrees of freedom, by Satterthwaite's approximation.",
    "t": "The estimate over its standard error.",
    "p": "The two-sided p-value.",
    "p_holm": "The p-value after Holm's correction over the pairs of one outcome or question.",
    "participants": "The participants whom the figures rest on.",
    "segments": "The segments that the figures rest on.",
    "segment": "The segment's number in its document.",
    "zeros": "The share of segments in which the outcome is zero.",
    "condition_zeros": "The share of the condition's segments in which the outcome is zero.",
    "baseline_zeros": "The same in the baseline.",
    "largest_slowdown": "The most extra time that the interval allows, as a fraction.",
    "margin": "The equivalence margin, as a fraction.",
    "p_no_slower": "The one-sided p-value for a ratio below 1 + margin, after Holm's correction.",
    "p_equivalent": "That for a ratio within 1 / (1 + margin) and 1 + margin: two one-sided tests.",
    "by_participant_ratio": "The ratio from one mean for each participant and condition.",
    "by_participant_p": "The p-value of the t-test on those means. It speaks only for these texts.",
    "flagged_segments": "The segments compared that have a flag.",
    "unflagged_ratio": "The ratio without the flagged segments. Empty if none is flagged.",
    "unflagged_lower": "The lower end of its 95% interval.",
    "unflagged_upper": "The upper end of that interval.",
    "unflagged_p": "Its two-sided p-value.",
    "mean": "The figure for a segment in the condition.",
    "sd": "The standard deviation, on the log scale.",
    "correlation": "The correlation of the two terms.",
    "fitted": "The log time that the model expects, with its random effects.",
    "residual": "The log time less that.",
    "adjusted_ratio": "The participant's ratio, less what the model puts down to texts and order.",
    "position": "How many segments they had done in the condition: the middle of a bin.",
    "value": "The geometric mean of a time, or else the pooled figure.",
    "statistic": "The smaller rank sum, U, or Friedman's chi-squared.",
    "effect_size": "The size of the difference.",
    "items": "The number of the scale's items.",
    "responses": "The responses with every item answered.",
    "alpha": "Cronbach's alpha.",
    "felt_ratio": "Their time in the condition that felt fastest over that in their best other.",
}
DEFINITIONS = (
    {name: (TEXT, definition) for name, definition in _TEXTS.items()}
    | {name: (NUMBER, definition) for name, definition in _NUMBERS.items()}
    | {"simulated": (YES_NO, "Whether the participants are simulated.")}
)

_RATIO = "condition baseline ratio lower upper se df p p_holm"
_OF_OUTCOME = {
    "estimates": f"label role method {_RATIO} reason",
    "effects": f"label role method {_RATIO} participants segments condition_zeros baseline_zeros "
    "largest_slowdown margin p_no_slower p_equivalent by_participant_ratio by_participant_p "
    "flagged_segments unflagged_ratio unflagged_lower unflagged_upper unflagged_p reason sentence",
    "means": "condition kind unit mean lower upper zeros participants segments",
    "coefficients": "term estimate se df t p lower upper formula",
    "variances": "grouping term other_term sd correlation",
    "residuals": "session participant segment condition fitted residual",
    "own_effects": "participant condition baseline ratio adjusted_ratio",
    "learning": "condition position value unit segments",
    "moderation": f"moderator kind level {_RATIO} reason sentence",
}
_OF_ANSWERS = {
    "answer_tests": "form question question_text test compared participants statistic p p_holm "
    "effect_size effect_size_name",
    "reliability": "form scale condition items responses alpha",
    "perceived_speed": "participant felt_fastest measured_fastest agrees felt_ratio",
}
TABLES = {
    name: ["study", "simulated", *["outcome"] * (name in _OF_OUTCOME), *columns.split()]
    for name, columns in (_OF_OUTCOME | _OF_ANSWERS).items()
}
_KINDS = {TEXT: ("str", ""), NUMBER: (float, np.nan), YES_NO: (bool, False)}
"""The type of a column, and what stands for no value."""


def shaped(
    name: str, rows: Sequence[Mapping] | pd.DataFrame, every_row: Mapping[str, Any] | None = None
) -> pd.DataFrame:
    """The rows with exactly the columns of a table, whatever they happen to hold."""
    records = rows.to_dict("records") if isinstance(rows, pd.DataFrame) else rows
    records = [{**row, **(every_row or {})} for row in records]
    table = {}
    for column in TABLES[name]:
        kind, blank = _KINDS[DEFINITIONS[column][0]]
        values = [row.get(column, blank) for row in records]
        table[column] = pd.array(values, "str") if kind == "str" else np.array(values, kind)
    return pd.DataFrame(table)


def codebook(
    tables: Mapping[str, pd.DataFrame], definitions: Mapping[str, tuple[str, str]] = DEFINITIONS
) -> pd.DataFrame:
    """Rows for the codebook, from each column's unit and definition."""
    rows = [
        {
            "name": name,
            "kind": "column",
            "tables": " ".join(holders),
            "unit": unit,
            "definition": text,
        }
        for name, (unit, text) in definitions.items()
        if (holders := [key for key, table in tables.items() if name in table])
    ]
    return pd.DataFrame(rows)
