"""How pick and revise was used, and what automatic post-editing changed."""

from collections.abc import Iterator

from ...analysis import ENTRIES
from ...analysis.statistics.findings import Findings
from .blocks import Block, Heading, Table, decimals

_CYCLES = (
    *("picks", "cycles", "cycles_chosen", "cycles_typed", "cycles_kept"),
    *("cycles_suggested_pick", "cycles_suggested_option"),
)


def revising(study: Findings) -> Iterator[Block]:
    kept = study.segments[~study.segments["excluded"]]
    if len(rows := kept[kept["cycles"].notna()]):
        groups = rows.groupby("condition")
        totals = groups[list(_CYCLES)].sum().astype(int).assign(segments=groups.size())
        columns = {"Condition": "condition", "Segments": "segments"}
        columns |= {ENTRIES[name].label: name for name in _CYCLES}
        caption = (
            "Phrases picked, and cycles of translating again: in all, by how the phrase was "
            "revised, and those that followed the engine's suggestion."
        )
        yield Heading("Pick and revise")
        yield Table("pick-and-revise", caption, totals.reset_index(), columns)
    if len(rows := kept[kept["ape_changed"].notna()]):
        groups = rows.groupby("condition")
        sums = groups[["ape_changed", "raw_hter_edits", "hter_edits", "hter_length"]].sum()
        totals = sums.assign(
            segments=groups.size(),
            ape_changed=sums["ape_changed"].astype(int),
            raw_hter=sums["raw_hter_edits"] / sums["hter_length"],
            hter=sums["hter_edits"] / sums["hter_length"],
        )
        columns = {"Condition": "condition", "Segments": "segments", "Changed": "ape_changed"}
        columns |= {ENTRIES[name].label: decimals(name, 3) for name in ("raw_hter", "hter")}
        caption = (
            "Segments whose MT was changed before participants saw it, and the distance to their "
            "final texts from the MT before that and after."
        )
        yield Heading("Automatic post-editing")
        yield Table("automatic-post-editing", caption, totals.reset_index(), columns)
