"""A running study: how far everyone is, the balance so far, latency and flags."""

import time
from collections import Counter
from typing import Any

import pandas as pd
from dash import html
from dash.development.base_component import Component

from ...analysis import latency
from ...study.store.participants import Participant
from ..blocks import Blocks, cards, nothing, remark, sheet, tiles, waiting
from ..datasets import Dataset
from ..figures.style import Look, marks_for
from ..roster import AT_WORK_S, Roster
from ..selection import Selection
from ..tables import Column, Table, text_columns
from ..units import COUNT, Unit
from ..view import View
from .exclusions import flags_sheet

STATUSES = {
    "invited": "invited",
    "started": "under way",
    "finished": "finished",
    "dropped": "dropped out",
    "withdrawn": "withdrew",
}
_MS = Unit("ms")


def draw(selection: Selection) -> Blocks:
    blocks = _progress(selection.dataset, selection.view, selection)
    return [*blocks, cards(*_latency(selection), flags_sheet(selection))]


def draw_early(dataset: Dataset, view: View) -> Blocks:
    return [*_progress(dataset, view, None), waiting("Analysing the logs for latency and flags…")]


def _progress(dataset: Dataset, view: View, selection: Selection | None) -> Blocks:
    roster = dataset.roster
    if roster is None:
        return [nothing("There is no running study to watch", "These are finished logs.")]
    look = Look(marks_for(roster.conditions), dataset.simulated)
    people = [each for each in roster.people if _passes(each, view)]
    translating = filter(roster.protocol.translates, roster.protocol.groups)
    counts = Counter(each.status for each in people)
    return [
        tiles({label: counts[status] for status, label in STATUSES.items()}),
        *_open_links(dataset, roster, look),
        _participants(dataset, roster, people, selection, look),
        *(_balance(roster, group, look) for group in translating),
    ]


def _passes(person: Participant, view: View) -> bool:
    has = {
        "participant": {person.id},
        "condition": {task.condition for task in person.tasks},
        "document": {task.document for task in person.tasks},
    }
    return all(has[name] & set(values) for name, values in view.filters.items())


def _open_links(dataset: Dataset, roster: Roster, look: Look) -> Blocks:
    rows = [
        {"group": each.group, "link": each.url, "actions": [_copying(each.url)]}
        for each in roster.links
        if each.participant is None and dataset.managed
    ]
    if not rows:
        return []
    groups = ["group"] if any(row["group"] for row in rows) else []
    columns = [*text_columns(*groups, "link"), Column("actions", "", kind="actions")]
    return [sheet("Open link", Table("open-links", pd.DataFrame(rows), columns, look))]


def _participants(
    dataset: Dataset,
    roster: Roster,
    people: list[Participant],
    selection: Selection | None,
    look: Look,
) -> Component:
    if not people:
        return sheet("Participants", remark("There is nobody to show yet."))
    links = {each.participant: each.url for each in roster.links}
    table = pd.DataFrame(
        {
            "participant": each.id,
            "group": each.group,
            "status": STATUSES[each.status],
            "steps": (min(each.step, len(each.schedule)), len(each.schedule)),
            "now": _now(each),
            "seen": ago(each.last_seen),
            "actions": _actions(each, links[each.id], dataset.key) if dataset.managed else [],
        }
        for each in people
    )
    columns = [
        *text_columns("participant", *["group"] * any(each.group for each in people), "status"),
        Column("steps", "Steps done", kind="progress"),
        Column("now", "Now at"),
        Column("seen", "Last sign of life"),
    ]
    if selection:
        waits = latency.summarize_waits(selection.waits, ["participant"]).set_index("participant")
        table = table.join(waits["p95_ms"], on="participant")
        table["flagged"] = table["participant"].map(_flagged(selection)).fillna(0)
        columns += [Column("p95_ms", "Latency", Unit("p95, ms"), latency.DEFINITION)] * bool(
            len(waits)
        )
        columns.append(Column("flagged", "Flagged", Unit("segments"), "Besides being unconfirmed."))
    columns += [Column("actions", "", kind="actions")] * dataset.managed
    drawn = Table("monitor", table, columns, look, ["participant", "status"])
    return sheet("Participants", drawn, className="sheet tall")


def _flagged(selection: Selection) -> pd.Series:
    """The segment that someone has open is unconfirmed, which is no cause for alarm."""
    segments = selection.segments
    return segments.loc[~segments["flags"].isin(["", "unconfirmed"]), "participant"].value_counts()


def _now(person: Participant) -> str:
    if person.status != "started":
        return ""
    stage = person.schedule[person.step]
    if stage.kind == "task" and stage.task:
        return (
            f"{stage.task.document} in {stage.task.condition}{' (practice)' * stage.task.practice}"
        )
    if person.next_sitting:
        return time.strftime(
            "next sitting from %Y-%m-%d %H:%M", time.localtime(person.next_sitting)
        )
    return f"form {stage.form}" if stage.kind == "form" else stage.kind


def ago(moment: float | None) -> str:
    if moment is None:
        return ""
    seconds = time.time() - moment
    if seconds < 10:
        return "just now"
    if seconds < AT_WORK_S:
        return f"{seconds // 10 * 10:.0f} s ago"
    if seconds < 3600:
        return f"{seconds // 60:.0f} min ago"
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def _copying(link: str) -> dict[str, Any]:
    return {"label": "Copy link", "link": link}


def _actions(person: Participant, link: str, key: str) -> list[dict[str, Any]]:
    def asking(label: str, action: str, question: str) -> dict[str, Any]:
        request = {"action": action, "data": key, "participant": person.id}
        return {"label": label, "question": question, "request": request}

    if person.status == "withdrawn":
        return []
    drop = (
        f"Mark {person.id} as a dropout, and offer their slot to someone else? Their data is kept."
    )
    erase = f"Erase all that {person.id} did, and close their link? This cannot be undone."
    freeing = [asking("Free slot", "drop", drop)] * (person.status in ("invited", "started"))
    return [*freeing, _copying(link), asking("Withdraw", "withdraw", erase)]


def _balance(roster: Roster, group: str, look: Look) -> Component:
    done = roster.balance(group, "finished")
    planned = roster.balance(group, "invited", "started", "finished")
    title = f"Balance in {group}" if group else "Balance"
    conditions = [name for name in look.marks if name in planned.conditions]
    if not conditions:
        return sheet(title, remark("Nobody holds a slot yet."))
    tables = []
    for name, counts, goals in (
        ("document", done.by_text, planned.by_text),
        ("position", done.by_position, planned.by_position),
    ):
        met = sorted({met for _, met in goals}, key=lambda text: (len(text), text))
        cells = {
            f"in {condition}": [(counts[condition, each], goals[condition, each]) for each in met]
            for condition in conditions
        }
        columns = [Column(f"in {each}", each, kind="progress") for each in conditions]
        rows = pd.DataFrame({name: met} | cells)
        tables.append(Table(f"balance-{name}", rows, [*text_columns(name), *columns], look, [name]))
    verdict = "Those who have finished, of all who hold a slot."
    if uneven := done.uneven(conditions):
        verdict += f" So far the conditions are uneven over {' and '.join(uneven)}."
    elif done.conditions:
        verdict += " So far the conditions are even."
    return sheet(title, remark(verdict), html.Div(tables, className="beside"))


def _latency(selection: Selection) -> Blocks:
    if selection.waits.empty:
        return []
    summary = latency.summarize_waits(selection.waits, ["condition"])
    columns = [
        *text_columns("condition"),
        Column("waits", "Suggestions", COUNT),
        Column("median_ms", "Median", _MS),
        Column("p95_ms", "p95", _MS),
        Column("longest_ms", "Longest", _MS),
    ]
    rows = selection.in_order(summary, "condition")
    table = Table("latency", rows, columns, selection.look(), ["condition"])
    return [sheet("Suggestion latency", table, remark(latency.DEFINITION))]
