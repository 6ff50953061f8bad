"""The findings of an emulation as one page that needs no network."""

from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, StrictUndefined
from plotly.offline import get_plotlyjs

from ..analysis.emulation.findings import Findings
from .emulation_tables import introduction, readable_tables
from .figures import emulation
from .figures.style import Figure


def write_page(findings: Findings, out: str | Path) -> Path:
    template = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    page = environment.from_string(template).render(
        introduction=introduction(findings),
        notes=findings.notes,
        settings=findings.settings,
        tables=readable_tables(findings),
        figures=dict(_figures(findings)),
        plotly=get_plotlyjs(),
    )
    file = Path(out, "emulation.html")
    file.write_text(page, encoding="utf-8")
    return file


def _figures(findings: Findings) -> Iterator[tuple[str, list[Figure]]]:
    """By the title of the table that they go with."""
    yield "Displays", [emulation.ksr_by_display(findings.displays)]
    if len(curve := findings.learning_curve):
        draws = emulation.learning_curve, emulation.learning_gain
        yield "Learning curve", [draw(curve, "ksr", "KSR") for draw in draws]
    if len(active := findings.active):
        measures = ("bleu", "BLEU"), ("ter", "TER")
        figures = [emulation.quality_against_effort(active, *measure) for measure in measures]
        yield "Active interaction", figures
