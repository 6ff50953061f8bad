"""The report as one file, with its tables and R script inside it."""

import base64
import io
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from plotly.io.json import to_json_plotly
from plotly.offline import get_plotlyjs

from ...analysis import Results
from ...analysis.csv_files import write_csv
from ...analysis.folders import replacing
from ...analysis.statistics.findings import Findings
from ...texts.errors import InputError
from ..figures.style import Look, marks_for
from . import aids, answers, effects, methods, primary, review, revising, study
from .blocks import Block, Heading, Table
from .latex import latex
from .refit import SCRIPT, refit_files

RECORD = "report.json"


def check_target(out: Path) -> None:
    """So that a slip cannot put a report in the place of a log or a store."""
    if out.suffix.lower() not in (".html", ".htm") or out.is_dir():
        raise InputError(f"{out} is not the name of an HTML file. Give one such as report.html.")


def write_report(results: Results, out: str | Path, tables: str | Path | None = None) -> None:
    """`tables` is a folder that also gets the files that the report holds."""
    out = Path(out)
    check_target(out)
    blocks = [block for each in results.findings.values() for block in _blocks(results, each)]
    blocks = [block for block in blocks if not isinstance(block, Table) or len(block.data)]
    contents = refit_files(results)
    stems = []
    for number, table in enumerate((b for b in blocks if isinstance(b, Table)), start=1):
        stems.append(stem := f"table-{number:02}-{table.name}")
        contents[f"{stem}.tex"] = latex(
            table, stem.removeprefix("table-"), simulated=results.simulated
        )
        contents[f"{stem}.csv"] = table.data.assign(simulated=results.simulated)

    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".writing-", dir=out.parent) as draft:
        files = _write_files(results, contents, Path(tables or draft))
        page = Path(draft, "report.html")
        page.write_text(_page(results, blocks, stems, files), encoding="utf-8")
        page.replace(out)


def _blocks(results: Results, found: Findings) -> Iterator[Block]:
    look = Look(marks_for(found.plan.all_conditions(found.segments)), results.simulated)
    yield Heading(_title(found), 1)
    reviews = review.review(results.reviews.get(found.study), results.simulated)
    if found.plan.only_reviews:
        yield from filter(None, [found.plan.protocols[-1].about])
        yield from reviews
        yield from answers.questionnaires(results, found, look)
        return
    yield from effects.summary(found, look)
    yield from study.design(found)
    yield from study.participants(results, found)
    yield from study.exclusions(results, found)
    yield from primary.primary(found, look)
    yield from effects.exploratory(found, look)
    yield from aids.aids(results, found)
    yield from revising.revising(found)
    yield from reviews
    yield from answers.questionnaires(results, found, look)
    yield from methods.methods(results, found)


def _title(found: Findings) -> str:
    return found.plan.protocols[-1].title if found.plan.protocols else found.study


def _write_files(
    results: Results, contents: Mapping[str, str | pd.DataFrame], out: Path
) -> dict[str, bytes]:
    with replacing(out, RECORD) as folder:
        folder.record = results.record()
        for name, content in contents.items():
            if isinstance(content, str):
                folder.file(name).write_text(content, encoding="utf-8")
            else:
                write_csv(content, folder.file(name))
    return {file.name: file.read_bytes() for file in folder.files}


def _page(results: Results, blocks: list[Block], stems: list[str], files: dict[str, bytes]) -> str:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in files.items():
            # With no time stamp, the same data give the same report.
            packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["plotly"] = to_json_plotly
    environment.filters["address"] = _address
    return environment.get_template("page.html").render(
        title=", ".join(map(_title, results.findings.values())),
        version=metadata.version("tprlab"),
        simulated=results.simulated,
        notes=results.notes,
        blocks=[(type(block).__name__, block) for block in blocks],
        stems=stems,
        files=files,
        archive=archive.getvalue(),
        script=SCRIPT if SCRIPT in files else "",
        plotly=get_plotlyjs(),
    )


def _address(content: bytes) -> str:
    return f"data:application/octet-stream;base64,{base64.b64encode(content).decode()}"
