"""The dashboard on a large study, and beside a running one, in Chromium.

    python -m benchmarks.dashboard large --events 5000000
    python -m benchmarks.dashboard running --typists 40

The large study is that of `benchmarks.analysis`. A time ends when every figure on the page is
drawn; the statistics, which fill in afterwards, are timed apart. Beside the running study, the
dashboard and its browser share the machine with the server, its engines and the typists.
"""

import statistics
import subprocess
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.analysis import apart, build
from benchmarks.crowds import crowd, own_texts, print_times
from benchmarks.news import MODEL, parser, read_pairs
from tests.browsing import chromium
from tests.dashboards.readers import LAPTOP
from tests.studies import TPRLAB, stored_events
from tprlab.dashboards.pages import PAGES
from tprlab.dashboards.view import View

DRAWN = """([view, absent]) => {
    const page = document.querySelector("[data-page]");
    return page?.dataset.view === view && !document.querySelector(absent);
}"""
FIRST_TEXT = """new MutationObserver(() => {
    if (document.querySelector("[data-page]")) window.firstText ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
UNDRAWN = ".plot:not([data-drawn])"


@contextmanager
def dashboard(browser: Browser, folder: Path, view: View) -> Iterator[tuple[Page, float, float]]:
    """The page, and the seconds until it was drawn: from the command, and from opening the link."""
    with browser.new_context(viewport=LAPTOP) as context:
        page, started = context.new_page(), time.perf_counter()
        page.set_default_timeout(600_000)
        page.add_init_script(FIRST_TEXT)
        command = [TPRLAB, "dashboard", str(folder)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                link = process.stdout.readline().split()[-1]
                printed = time.perf_counter()
                page.goto(link + view.link(), wait_until="commit")
                page.wait_for_function(DRAWN, arg=[view.link(), UNDRAWN])
                yield page, time.perf_counter() - started, time.perf_counter() - printed
            finally:
                process.terminate()


def go(page: Page, view: View) -> tuple[float, float]:
    """The milliseconds until the view is drawn, and until its statistics are too."""
    started, times = time.perf_counter(), []
    page.evaluate("search => dash_clientside.set_props('address', {search})", view.link())
    for absent in (UNDRAWN, f"{UNDRAWN}, .fitting"):
        page.wait_for_function(DRAWN, arg=[view.link(), absent])
        times.append(1000 * (time.perf_counter() - started))
    return times[0], times[1]


def large(browser: Browser, folder: Path, given: Namespace) -> None:
    if not (folder / "study.sqlite").exists():
        print(f"{apart(build, folder, given.events):,} events")
    for name in ("The first time", "Opened before", "Opened before"):
        with dashboard(browser, folder, View()) as (page, from_command, from_link):
            text = page.evaluate("firstText") / 1000
            print(
                f"{name}: {from_command:.2f} s from the command, {from_link:.2f} s from the link; "
                f"its text and tables {text:.2f} s from the link"
            )
            go(page, View(page="effort"))
            page.locator(".waiting").wait_for(state="detached")
    with dashboard(browser, folder, View()) as (page, _, _):
        print("\n| A filter on | Median | Longest | With statistics |\n|---|---|---|---|")
        for number, name in enumerate(PAGES):
            go(page, View(page=name))
            filters = [
                {"condition": ("pe", "itp")},
                {"document": ("cats",)},
                {"participant": ("P0",)},
                {"exclude": (f'{{"column": "fdur_ms", "above": {60_000 + number}}}',)},
            ]
            drawn, fitted = zip(
                *(go(page, View(page=name, **each)) for each in filters), strict=True
            )
            figures = statistics.median(drawn), max(drawn), max(fitted)
            print(f"| {name} | {' | '.join(f'{ms:,.0f} ms' for ms in figures)} |", flush=True)


def running(browser: Browser, folder: Path, given: Namespace) -> None:
    pairs, texts = iter(read_pairs(given.data)), []
    for _ in range(given.typists):
        texts.append([])
        while sum(len(target) for _, target, _ in texts[-1]) < given.characters:
            _, source, target = next(pairs)
            texts[-1].append((source, target, ""))
    settings = {"engines": {"t5": f"neural:{MODEL}"}, "conditions": {"c": {"preset": "ITP"}}}
    print(f"\n{given.typists} typists in ITP, from sending a request to its suggestion")
    for shown in given.pages:
        with own_texts(folder / shown, texts, **settings) as server, ExitStack() as stack:
            if shown != "none":
                stack.enter_context(dashboard(browser, folder / shown, View(page=shown)))
            with crowd(server, given.typists) as typists:
                typists.result()
            events = stored_events(server.path)
        first_done = min(e.time for e in events if e.kind == "finish" and e.step == 1)
        waits = [
            b.time - a.time for a, b in pairwise(events) if a.kind == "ask" and a.time < first_done
        ]
        print_times(f"Dashboard: {shown}", waits)


def main() -> None:
    parts = {"large": large, "running": running}
    options = parser(__doc__)
    options.add_argument("part", nargs="?", choices=list(parts), default="large")
    options.add_argument("--events", type=int, default=5_000_000)
    options.add_argument("--folder", type=Path, help="where to keep the study, to use it again")
    options.add_argument("--typists", type=int, default=40)
    options.add_argument("--characters", type=int, default=200, help="to type, for each")
    options.add_argument("--pages", nargs="+", default=["none", "monitor"], help="to have open")
    given = options.parse_args()
    with TemporaryDirectory() as temporary, chromium() as browser:
        parts[given.part](browser, given.folder or Path(temporary), given)


if __name__ == "__main__":
    main()
