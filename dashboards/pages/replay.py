"""Any segment as the participant saw it, and its translation progression graph."""

from typing import Any
from urllib.parse import parse_qsl

import pandas as pd
import regex
from dash import html
from dash.development.base_component import Component

from ...analysis import describe
from ...analysis.model import Log
from ...analysis.replay import Replay
from ...analysis.rules import Rule
from ...texts.languages import is_right_to_left
from ..blocks import Blocks, definitions, graph, link, nothing, remark, sheet, stepper
from ..components import Player
from ..figures.progression import progression
from ..figures.style import points
from ..playback import Playback, describe_edit, play_back, steps
from ..selection import Selection
from ..tables import Table, measure_column
from .absence import no_rows

FIGURES = ("tdur_ms", "fdur_ms", "kdur_ms", "pauses_with_ends", "insertions", "deletions")
FIGURES += ("keystrokes", "ksr", "esr", "ter", "hter")
_WORD = regex.compile(r"[\p{L}\p{N}\p{M}--\p{Han}]+|\S", regex.V1)


def draw(selection: Selection) -> Blocks:
    if selection.segments.empty:
        return [no_rows(selection, "No segment has been translated yet")]
    view = selection.view
    behind = _behind(selection.segments, view.point)
    if behind.empty:
        everything = link("Show all segments", view.link(point="", show=""))
        return [nothing("No segment lies behind that point", everything)]
    # A single segment is shown among its neighbours.
    listed = behind if len(behind) > 1 else selection.segments
    wanted = _behind(listed, view.show) if view.show else behind
    row = (wanted if len(wanted) else behind).iloc[:1]
    segment = row.to_dict("records")[0]
    figures = [name for name in FIGURES if pd.notna(segment[name])]
    columns = [measure_column(name, selection.results.settings) for name in figures]
    numbers = Table("replayed", row, columns, selection.look(), ["session", "segment"])
    explained = [html.Summary("Definitions"), definitions(figures, selection.results.settings)]
    return [
        _chooser(selection, listed, row),
        *_replay(selection, segment),
        sheet("Its figures", numbers if columns else None, html.Details(explained)),
    ]


def _behind(segments: pd.DataFrame, point: str) -> pd.DataFrame:
    for name, value in parse_qsl(point):
        if name in segments:
            values = segments[name]
            segments = segments[values.isin([each for each in set(values) if str(each) == value])]
    return segments


def _chooser(selection: Selection, listed: pd.DataFrame, row: pd.DataFrame) -> Component:
    view, look = selection.view, selection.look()
    if len(listed) == len(selection.segments):
        view = view.changed(point="")
    listed = listed[["participant", "condition", "document", "task", "session", "segment"]]
    sessions = listed.drop_duplicates("session").sort_values(["task", "session"])
    sessions = sessions.set_index("participant").loc[listed["participant"].unique()].reset_index()
    own = listed[listed["session"] == row["session"].iloc[0]]
    names = zip(sessions["participant"], sessions["condition"], sessions["document"], strict=True)
    menus = [
        stepper(
            "Session",
            [view.link(show=each) for each in points(sessions, "session")],
            [
                " · ".join(filter(None, [who, how and look.name(how), what]))
                for who, how, what in names
            ],
            sessions["session"].tolist().index(row["session"].iloc[0]),
        ),
        stepper(
            "Segment",
            [view.link(show=each) for each in points(own, "session", "segment")],
            [f"Segment {number}" for number in own["segment"]],
            own.index.tolist().index(row.index[0]),
        ),
    ]
    if view.point:
        everything = link(
            "Show all", view.link(point="", show=points(row, "session", "segment")[0])
        )
        menus.append(
            remark([f"Among the {len(listed):,} segments behind that point. ", everything])
        )
    if not row["excluded"].iloc[0]:
        session, number = row[["session", "segment"]].iloc[0]
        rule = Rule(column="segment", values=(str(number),), session=session)
        menus.append(link("Leave this segment out", selection.view.link_excluding(rule)))
    return html.Nav(menus, className="chooser")


def _replay(selection: Selection, segment: dict[Any, Any]) -> Blocks:
    settings = selection.results.settings
    flags = [remark(f"Flagged: {describe(name, settings)}") for name in segment["flags"].split()]
    if segment["excluded"]:
        flags.append(remark(f"Left out of every summary, by: {segment['excluded_by']}."))
    log, row = selection.log_of(segment)
    playback = play_back(log, row, settings.pause_ms)
    if playback.playable:
        shown = _player(selection, segment, log, playback)
    else:
        texts = [
            html.P(segment[name], dir="auto") for name in ("source", "final_text") if segment[name]
        ]
        flags.append(
            remark("The log does not tell the text at each moment, so it cannot be played.")
        )
        shown = html.Div(texts, className="panes")
    blocks: Blocks = [html.Section([shown, *flags], className="sheet")]
    if (playback.edits["offset"] >= 0).any() or len(playback.fixations):
        events = _events(playback)
        figure = progression(events, segment["source"], selection.look())
        drawn = graph(figure, "progression", events, selection.results.simulated)
        hint = f"Grey bands are gaps above {settings.pause_ms:,g} ms. Click a point to go there."
        blocks.append(sheet("Translation progression", drawn, remark(hint)))
    return blocks


def _player(
    selection: Selection, segment: dict[Any, Any], log: Log, playback: Playback
) -> Component:
    roster, language = selection.dataset.roster, segment["target_language"]
    condition = roster and roster.condition_of(segment["participant"], segment["condition"])
    return Player(
        name=f"{selection.dataset.key} {segment['session']} {segment['segment']}",
        source=segment["source"] or "(The log does not have the source text.)",
        direction=("rtl" if is_right_to_left(language) else "ltr") if language else "auto",
        floating=bool(condition and condition.display in ("floating", "dropdown")),
        steps=steps(playback),
        pauses=playback.pauses.to_dict("records"),
        fixations=_fixated_words(playback, segment["source"], Replay(log.visits, log.edits)),
    )


def _fixated_words(playback: Playback, source: str, replay: Replay) -> list[dict[str, Any]]:
    edits, found = playback.edits, []
    for each in playback.fixations.to_dict("records"):
        text, offset = source, each["offset"]
        if each["window"] == "target":
            later = edits.index[
                (edits["visit_row"] == each["visit_row"]) & (edits["time"] > each["start"])
            ]
            text = replay.text(each["visit_row"], later[0] if len(later) else None) or ""
        spans = (word.span() for word in _WORD.finditer(text))
        start, end = next((span for span in spans if offset < span[1]), (offset, offset))
        found.append(
            {name: each[name] for name in ("start", "end", "window")} | {"from": start, "to": end}
        )
    return found


def _events(playback: Playback) -> pd.DataFrame:
    """The table behind the progression graph."""
    edits = playback.edits[playback.edits["offset"] >= 0]
    kinds = {"accept": "acceptance", "system": "engine's edit"}
    rows = [
        {
            "kind": kinds.get(each["origin"], "insertion" if each["inserted"] else "deletion"),
            "window": "target",
            "start": each["time"],
            "end": each["time"],
            "offset": each["offset"],
            "label": describe_edit(each),
        }
        for each in edits.to_dict("records")
    ]
    rows += [
        each | {"kind": "fixation", "label": f"Fixation of {each['end'] - each['start']:.0f} ms"}
        for each in playback.fixations.to_dict("records")
    ]
    rows += [each | {"kind": "pause"} for each in playback.pauses.to_dict("records")]
    table = pd.DataFrame(rows, columns=["kind", "window", "start", "end", "offset", "label"])
    table = table.rename(columns={"start": "start_ms", "end": "end_ms"})
    return table.sort_values("start_ms", kind="stable")
