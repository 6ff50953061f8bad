"""The dashboard on the large study of `benchmarks.analysis`, in Chromium.

    python -m benchmarks.dashboard --events 5000000

A time ends when every figure on the page is drawn, also those out of sight. The statistics, which
fill in afterwards, are timed apart. `benchmarks.classroom --dashboard monitor` has the dashboard
beside a running study.
"""

import shutil
import statistics
import subprocess
import time
import urllib.request
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.analysis import apart, build
from tests.browsing import chromium
from tests.dashboards.readers import LAPTOP
from tests.studies import TPRLAB
from tprlab.dashboards.pages import PAGES
from tprlab.dashboards.view import View

DRAWN = """([view, absent]) => {
    const page = document.querySelector("[data-page]");
    return page?.dataset.view === view && !document.querySelector(absent);
}"""
UNDRAWN = ".plot:not([data-drawn])"
FIRST_FIGURES = """() => [...document.querySelectorAll(".cards figure")].map(
    (figure) => performance.getEntriesByName(figure.dataset.figure)[0].startTime / 1000,
)"""
SETTLING_S, LOOKING_S = 3, 6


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
def dashboard(browser: Browser, folder: Path, view: View) -> Iterator[tuple[Page, float]]:
    """The page, and the seconds from opening the link until it was drawn."""
    with browser.new_context(viewport=LAPTOP) as context:
        page = context.new_page()
        page.set_default_timeout(600_000)
        with served(folder) as link:
            printed = time.perf_counter()
            page.goto(link + view.link(), wait_until="commit")
            page.wait_for_function(DRAWN, arg=[view.link(), UNDRAWN])
            yield page, time.perf_counter() - printed


def open_unwatched(folder: Path) -> tuple[float, float]:
    """The seconds from the command to its link, and from the link until the page was drawn.

    Under a debugger such as Playwright, V8 parses Plotly several times over, which no user waits
    for. So this browser is new and left alone, and the page's own marks are read afterwards.
    """
    with sync_playwright() as playwright, TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [
            shutil.which("chromium") or playwright.chromium.executable_path,
            *("--headless", "--no-sandbox", "--no-proxy-server", "--disable-background-networking"),
            *("--remote-debugging-port=0", f"--user-data-dir={profile}", "--window-size=1366,768"),
            "about:blank",
        ]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            try:
                time.sleep(SETTLING_S)
                port = Path(profile, "DevToolsActivePort").read_text().split()[0]
                address, started = f"http://127.0.0.1:{port}", time.perf_counter()
                with served(folder) as link:
                    to_link = time.perf_counter() - started
                    new_tab = urllib.request.Request(f"{address}/json/new?{link}", method="PUT")
                    urllib.request.urlopen(new_tab).close()
                    time.sleep(LOOKING_S)
                    pages = playwright.chromium.connect_over_cdp(address).contexts[0].pages
                    (page,) = (each for each in pages if each.url.startswith(link))
                    page.wait_for_function(DRAWN, arg=[View().link(), UNDRAWN])
                    return to_link, max(page.evaluate(FIRST_FIGURES))
            finally:
                process.terminate()


def go(page: Page, view: View) -> tuple[float, float]:
    """The milliseconds until the view is drawn, and until its statistics are too."""
    page.locator("[aria-busy=true]").first.wait_for(state="detached")
    started, times = time.perf_counter(), []
    page.evaluate("search => dash_clientside.set_props('address', {search})", view.link())
    for absent in (UNDRAWN, f"{UNDRAWN}, .fitting"):
        page.wait_for_function(DRAWN, arg=[view.link(), absent])
        times.append(1000 * (time.perf_counter() - started))
    return times[0], times[1]


def time_openings(folder: Path) -> None:
    with chromium() as browser:
        for name in ("The first time", "Opened before"):
            with dashboard(browser, folder, View()) as (page, seconds):
                print(f"{name}, under Playwright: {seconds:.2f} s from the link", flush=True)
                go(page, View(page="effort"))
                page.locator(".waiting").wait_for(state="detached")
    for _ in range(3):
        to_link, to_page = open_unwatched(folder)
        print(f"Opened before: {to_link:.2f} s to the link, and {to_page:.2f} s from the link")


def time_filters(folder: Path) -> None:
    with chromium() as browser, dashboard(browser, folder, View()) as (page, _):
        print("\n| Page | Opening it | A filter: median | Longest | With statistics |")
        print("|---|---|---|---|---|")
        for number, name in enumerate(PAGES):
            opening, _ = go(page, View(page=name))
            filters = [
                {"condition": ("pe", "itp")},
                {"document": ("cats",)},
                {"participant": ("P0",)},
                {"exclude": (f'{{"column": "fdur_ms", "above": {60_000 + number}}}',)},
            ]
            drawn, fitted = zip(
                *(go(page, View(page=name, **each)) for each in filters), strict=True
            )
            figures = opening, statistics.median(drawn), max(drawn), max(fitted)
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
        time_openings(folder)
        time_filters(folder)


if __name__ == "__main__":
    main()
