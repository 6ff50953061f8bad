"""The dashboard on the large study of `benchmarks.analysis`, in Chromium.

    python -m benchmarks.dashboard --events 5000000

A time ends when every figure on the page is drawn, also those out of sight. The statistics, which
fill in afterwards, are timed apart. `benchmarks.classroom --dashboard monitor` has the dashboard
beside a running study.
"""

import statistics
import subprocess
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.analysis import build
from benchmarks.bare_browser import Tab, bare_tab
from benchmarks.processes import apart
from tests.dashboards.readers import LAPTOP
from tests.places import TPRLAB
from tprlab.dashboards.pages import PAGES
from tprlab.dashboards.view import View

# The page's own clock, once the first frame without `absent` has been painted.
PAINTED = """(view, absent) => new Promise((resolve) => requestAnimationFrame(function look() {
    const page = document.querySelector("[data-page]");
    if (page?.dataset.view !== view || document.querySelector(absent)) requestAnimationFrame(look);
    else setTimeout(() => resolve(performance.now()));
}))"""
GO = """(search) => {
    const now = performance.now();
    dash_clientside.set_props("address", { search });
    return now;
}"""
UNDRAWN = ".plot:not([data-drawn])"
UNFINISHED = f"{UNDRAWN}, .waiting, [aria-busy=true]"
READING_S = 1


@contextmanager
def served(folder: Path) -> Iterator[str]:
    command = [TPRLAB, "dashboard", str(folder)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


@contextmanager
def opened(folder: Path, name: str) -> Iterator[Tab]:
    """The Overview, of a new server in a new browser."""
    with bare_tab(**LAPTOP) as tab:
        started = time.perf_counter()
        with served(folder) as link:
            to_link = time.perf_counter() - started
            tab.go(link + View().link())
            drawn, fitted = (
                tab.call(PAINTED, View().link(), absent) / 1000 for absent in (UNDRAWN, UNFINISHED)
            )
            print(f"| {name} | {to_link:.1f} s | {drawn:.1f} s | {fitted:.1f} s |", flush=True)
            yield tab


def go(tab: Tab, view: View) -> tuple[float, float]:
    """The milliseconds until the view is drawn, and until its statistics and long tables are."""
    time.sleep(READING_S)
    started = tab.call(GO, view.link())
    drawn = tab.call(PAINTED, view.link(), UNDRAWN)
    return drawn - started, tab.call(PAINTED, view.link(), UNFINISHED) - started


def time_filters(tab: Tab) -> None:
    print("\n| Page | Opening it | A filter: median | Longest | Until all is filled in |")
    print("|---|---|---|---|---|")
    for number, name in enumerate(PAGES):
        opening, _ = go(tab, View(page=name))
        filters = [
            {"condition": ("pe", "itp")},
            {"document": ("cats",)},
            {"participant": ("P0",)},
            {"exclude": (f'{{"column": "fdur_ms", "above": {60_000 + number}}}',)},
        ]
        drawn, filled = zip(*(go(tab, View(page=name, **each)) for each in filters), strict=True)
        figures = opening, statistics.median(drawn), max(drawn), max(filled)
        print(f"| {name} | {' | '.join(f'{ms:,.0f} ms' for ms in figures)} |", flush=True)


def main() -> None:
    options = ArgumentParser(description=__doc__)
    options.add_argument("--events", type=int, default=5_000_000)
    options.add_argument("--folder", type=Path, help="where to keep the study, to use it again")
    given = options.parse_args()
    with TemporaryDirectory() as temporary:
        folder = given.folder or Path(temporary)
        if not (folder / "study.sqlite").exists():
            print(f"{apart(build, folder, given.events):,} events")
        print("| | To the link | From there to the page | With statistics |\n|---|---|---|---|")
        for name in ("The first time", "Opened before", "Opened before"):
            with opened(folder, name) as tab:
                go(tab, View(page="effort"))  # Until the emulated KSR is worked out.
        with opened(folder, "Opened before") as tab:
            time_filters(tab)


if __name__ == "__main__":
    main()
