"""The methods, from the settings and models that were really used."""

from collections.abc import Iterator
from importlib import metadata

import pandas as pd

from ...analysis import ENTRIES, FLAGS, Results, describe
from ...analysis.codebook import INFERRED_VISITS
from ...analysis.measures.wording import signatures
from ...analysis.statistics.findings import Findings
from ...analysis.statistics.methods import describe_statistics
from ...analysis.statistics.sentences import listed
from .blocks import Block, Code, Heading
from .effects import shown_measures


def methods(results: Results, study: Findings) -> Iterator[Block]:
    yield Heading("Methods")
    segments = study.segments
    names = [name for name in shown_measures(study) if name in ENTRIES]
    version = f"The data were analysed with tprlab {metadata.version('tprlab')}."
    if segments["visits"].isna().all():
        taken = " The figures of the imported table were taken as they stood." * bool(len(segments))
        yield f"{version}{taken} {_left_out(results, segments)}"
    else:
        yield f"{version} {_left_out(results, segments)}"
        # Fdur is defined by Tdur.
        names = sorted({*names, *["tdur_ms"] * ("fdur_ms" in names)}, key=list(ENTRIES).index)
        yield " ".join(f"{ENTRIES[n].label}: {describe(n, results.settings)}" for n in names)
        if results.sessions.loc[results.sessions["study"] == study.study, "inferred_visits"].any():
            yield INFERRED_VISITS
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


def _left_out(results: Results, segments: pd.DataFrame) -> str:
    """Each cause in words. A rule that met no segment is stated too, since it was applied."""
    removed = segments.loc[segments["excluded"], "excluded_by"].value_counts()
    causes = [
        f"{removed[name]:,} where {_as_clause(describe(name, results.settings))}"
        for name in FLAGS
        if name in removed
    ]
    for text, rule in {str(rule): rule for rule in results.settings.exclude}.items():
        reason = f" ({rule.reason})" * bool(rule.reason)
        causes.append(f"{removed.get(text, 0):,} by the rule “{text}”{reason}")
    if not causes:
        return "No segment was left out."
    return f"Segments left out: {removed.sum():,} of {len(segments):,}; {'; '.join(causes)}."


def _as_clause(sentence: str) -> str:
    """A name such as PET keeps its capitals."""
    start = sentence[0] if sentence[1].isupper() else sentence[0].lower()
    return start + sentence[1:].removesuffix(".")
