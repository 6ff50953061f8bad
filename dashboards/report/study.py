"""What was done and by whom: the design as the data show it, the participants, the exclusions."""

from collections.abc import Iterator

import pandas as pd

from ...analysis import FLAGS, Results, describe
from ...analysis.measures import copy_typing
from ...analysis.statistics.crossing import Crossing
from ...analysis.statistics.findings import Findings
from ...analysis.statistics.sentences import listed
from ..units import counted
from .blocks import Block, Heading, Table, decimals, filled

MOST_ROWS = 24


def design(study: Findings) -> Iterator[Block]:
    yield Heading("Design")
    segments = study.segments[study.segments["condition"] != ""]
    if segments.empty:
        yield "No segment has a condition."
        return
    crossing = Crossing(segments, study.plan.conditions(segments))
    yield " ".join(_design_sentences(crossing))
    if study.plan.protocols and (about := study.plan.protocols[-1].about):
        yield f"The protocol says: {about}"
    if len(study.plan.protocols) > 1:
        yield f"Participants began with {len(study.plan.protocols)} versions of the protocol."
    for name, heading, where in (("document", "Document", "on each"), ("task", "Task", "at each")):
        known = segments[segments[name].notna() & (segments[name] != "")]
        if 1 < known[name].nunique() <= MOST_ROWS:
            counts = (
                known.groupby([name, "condition"])["participant"].nunique().unstack(fill_value=0)
            )
            caption = f"Participants in each condition, {where} {name}."
            yield _by_condition(
                f"design-{name}s", caption, counts, {heading: name}, crossing.conditions
            )


def _design_sentences(crossing: Crossing) -> Iterator[str]:
    rows, conditions = crossing.rows, crossing.conditions
    people = counted(len(crossing.participant.levels), "participant")
    yield f"The data are {counted(len(rows), crossing.noun)} by {people}, in {listed(conditions)}."
    met = (crossing.meetings(crossing.participant) > 0).sum(axis=1)
    if len(conditions) > 1:
        if (met == len(conditions)).all():
            yield "Each participant worked in every condition."
        elif crossing.within:
            yield f"Of them, {(met == len(conditions)).sum()} worked in every condition."
        else:
            yield "Each participant worked in one condition."
    documents = counted(crossing.documents, "document") if (rows["document"] != "").all() else ""
    if crossing.has_items:
        items = counted(len(crossing.item.levels), "distinct source segment")
        yield f"There are {items} (items){f' from {documents}' * bool(documents)}."
        if len(conditions) > 1:
            crossed = (crossing.meetings(crossing.item) > 0).all(axis=1)
            count = "All" if crossed.all() else crossed.sum() or "None"
            yield f"{count} of them met every condition."
    elif documents:
        yield f"They are from {documents}."
    pairs = rows[["source_language", "target_language"]].drop_duplicates().to_numpy()
    if pairs.astype(bool).all():
        yield f"Translation was from {listed([f'{one} into {other}' for one, other in pairs])}."


def _by_condition(
    name: str, caption: str, counts: pd.DataFrame, first: dict[str, str], conditions: list[str]
) -> Table:
    """A condition's column is marked, so that none is taken for one of the others."""
    data = counts.add_prefix("in ").reset_index()
    own = {f"In {each}": f"in {each}" for each in conditions if each in counts}
    return Table(name, caption, data, first | own)


def participants(results: Results, study: Findings) -> Iterator[Block]:
    yield Heading("Participants")
    counts = results.participant_counts
    counts = counts[(counts["study"] == study.study) & (counts["status"] != "imported")]
    if len(counts):
        columns = filled(counts, group="Group", status="Status", participants="Participants")
        yield Table("recruitment", "Everyone enrolled, by how far they came.", counts, columns)
    segments = study.segments
    if segments.empty:
        yield "Nobody has translated a segment yet."
        return
    kept = (~segments["excluded"]).groupby([segments["participant"], segments["condition"]]).sum()
    kept = kept.unstack(fill_value=0)
    caption = "The segments of each participant that are kept, and those left out."
    table = _by_condition("participants", caption, kept, {}, study.plan.conditions(segments))
    speed = copy_typing.SPEED
    about = results.participants.set_index("participant")[["group", speed.name]]
    data = table.data.join(about, on="participant")
    data["left_out"] = data["participant"].map(segments.groupby("participant")["excluded"].sum())
    columns = filled(data, participant="Participant", group="Group") | dict(table.columns)
    columns["Left out"] = "left_out"
    if data[speed.name].notna().any():
        columns[f"Copy typing ({speed.unit})"] = decimals(speed.name, 0)
    yield Table(table.name, caption, data, columns)


def exclusions(results: Results, study: Findings) -> Iterator[Block]:
    yield Heading("Exclusions and flags")
    segments = study.segments
    left_out = segments[segments["excluded"]]
    if left_out.empty:
        yield "No segment was left out."
    else:
        conditions = segments.groupby("condition")["excluded"].sum()
        where = listed([f"{count} in {name}" for name, count in conditions.items() if name])
        counts = f"{len(left_out):,} of {len(segments):,}"
        yield f"Segments left out: {counts}{f' ({where})' * bool(where)}."
        removed = left_out["excluded_by"].value_counts()
        rules = results.exclusions[["rule", "reason"]].drop_duplicates("rule")
        rules = rules.assign(removed=rules["rule"].map(removed)).dropna()
        columns = filled(rules, rule="Flag or rule", reason="Reason", removed="Segments")
        yield Table(
            "exclusions", "What was left out, each segment under its first cause.", rules, columns
        )
    raised = segments.loc[~segments["excluded"], "flags"].str.split().explode().value_counts()
    flags = pd.DataFrame(
        [
            (name, describe(name, results.settings), raised[name])
            for name in FLAGS
            if name in raised
        ],
        columns=["flag", "meaning", "segments"],
    )
    if len(flags):
        columns = filled(flags, flag="Flag", meaning="Meaning", segments="Segments")
        yield Table("flags", "Flags on segments that were kept.", flags, columns)
