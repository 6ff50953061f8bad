"""The methods, from the settings and models that were really used."""

from collections.abc import Iterator
from importlib import metadata

from ...analysis import ENTRIES, Results, describe
from ...analysis.exclusions import stated
from ...analysis.measures.wording import signatures
from ...analysis.statistics.findings import Findings
from ...analysis.statistics.methods import describe_statistics
from ...analysis.statistics.sentences import listed
from .blocks import Block, Code, Heading


def methods(results: Results, study: Findings) -> Iterator[Block]:
    yield Heading("Methods")
    segments = study.segments
    names = [
        each.outcome for each in study.comparisons if len(each.rows) and each.outcome in ENTRIES
    ]
    if segments["visits"].isna().all():
        measured = ["The figures of the imported table were taken as they stood."] * len(
            segments[:1]
        )
    else:
        # Fdur is defined by Tdur.
        names = sorted({*names, *["tdur_ms"] * ("fdur_ms" in names)}, key=list(ENTRIES).index)
        measured = [f"{ENTRIES[name].label}: {describe(name, results.settings)}" for name in names]
    causes = segments.loc[segments["excluded"], "excluded_by"].unique().tolist()
    counts = f"{segments['excluded'].sum():,} of {len(segments):,}"
    left_out = f"Segments left out: {counts}{f', for {listed(causes)}' * bool(causes)}."
    version = f"The data were analysed with tprlab {metadata.version('tprlab')}."
    yield " ".join([version, *measured, left_out, stated(results.settings)]).strip()
    yield describe_statistics(study)
    tests = results.opinions.tests
    if used := tests.loc[tests["study"] == study.study, "test"].unique().tolist():
        yield (
            "Questionnaires were explored on one mean for each participant and condition or "
            f"ranked option, with the {listed(used)} test{'s' * (len(used) > 1)}."
        )
    signed = signatures(segments)
    for row in signed[signed["measure"].isin(names)].to_dict("records"):
        yield Code(f"{ENTRIES[row['measure']].label}: {row['signature']}")
