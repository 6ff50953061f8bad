"""Tests on the questionnaires, and how fast participants felt against how fast they were."""

import pandas as pd
from dash.development.base_component import Component

from ..blocks import Blocks, beside, graph, remark, sheet
from ..figures.effects import perceived_speed
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, NUMBER, P_VALUE, RATIO

_TESTS = [
    Column("question_text", "Question"),
    *text_columns("test", "compared"),
    Column("participants", "Participants", COUNT),
    Column("statistic", "Statistic", NUMBER),
    Column("p", "p", P_VALUE),
    Column("p_holm", "Holm's p", P_VALUE),
    Column("effect_size", "Effect size", RATIO),
    Column("effect_size_name", ""),
]
_RELIABILITY = [
    *text_columns("form", "scale", "condition"),
    Column("items", "Items", COUNT),
    Column("responses", "Responses", COUNT),
    Column("alpha", "Cronbach's alpha", RATIO),
]
_PERCEIVED = [
    *text_columns("participant"),
    Column("felt_fastest", "Felt fastest"),
    Column("measured_fastest", "Was fastest"),
    Column("felt_ratio", "Ratio of times", RATIO),
]


def opinion_sheets(selection: Selection) -> Blocks:
    opinions, look = selection.results.opinions, selection.look()
    blocks = (
        [_perceived(selection, opinions.perceived_speed)] if len(opinions.perceived_speed) else []
    )
    for title, name, table, columns in (
        ("Do the answers differ between conditions?", "tests", opinions.tests, _TESTS),
        ("Reliability of the scales", "reliability", opinions.reliability, _RELIABILITY),
    ):
        if len(table):
            blocks.append(sheet(title, Table(name, table, columns, look, ["form"])))
    return blocks


def _perceived(selection: Selection, table: pd.DataFrame) -> Component:
    look = selection.look()
    parts: Blocks = [Table("perceived-speed", table, _PERCEIVED, look, ["participant"])]
    if (table["felt_ratio"] > 0).any():
        parts.insert(
            0, graph(perceived_speed(table, look), "perceived-speed", table, look.simulated)
        )
    agrees = table.loc[table["agrees"].isin(["yes", "no"]), "agrees"]
    verdict = f"{(agrees == 'yes').sum()} of the {len(agrees)} who named a condition were right."
    return sheet("Perceived against measured speed", remark(verdict), beside(*parts))
