"""A classroom in ITP: simulated typists on different sentences, and a real browser among them.

The server, its engines, the typists and the browser all share this machine's cores. The figures
are for the time in which every typist is still at work.
"""

import random
import time
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crowds import crowd, own_texts, print_times
from benchmarks.dashboard import served
from benchmarks.news import MODEL, parser, read_pairs
from tests.browsing import Visitor, chromium, visiting
from tests.dashboards.readers import reading
from tests.studies import stored_events

KEY_TO_PAINT = """() => {
    window.painted = [];
    let pressed;
    document.addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    new MutationObserver(([{ target }]) => {
        const since = pressed;
        if (target.hasAttribute("data-awaiting") || since === undefined) return;
        pressed = undefined;
        // A message sent from an animation frame arrives once that frame has been painted.
        const channel = new MessageChannel();
        channel.port1.onmessage = () => painted.push(performance.now() - since);
        requestAnimationFrame(() => channel.port2.postMessage(null));
    }).observe(document.body, { subtree: true, attributeFilter: ["data-awaiting"] });
}"""


def type_along(visitor: Visitor, references: list[str], seconds: float) -> list[float]:
    """Type at human speed, and never before the last suggestion has shown, so that all count."""
    chance, end = random.Random(1), time.monotonic() + seconds
    visitor.page.evaluate(KEY_TO_PAINT)
    for reference in references:
        for character in reference:
            visitor.key(character)
            time.sleep(chance.uniform(0.15, 0.3))
            visitor.settle()
            if time.monotonic() > end:
                return visitor.page.evaluate("painted")
        visitor.confirm()
    return visitor.page.evaluate("painted")


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--typists", type=int, default=40)
    options.add_argument("--preset", default="ITP", help="ITP or AITP")
    options.add_argument("--learning", default="off", help="off, own or shared")
    options.add_argument("--characters", type=int, default=400, help="to type, for each")
    options.add_argument("--dashboard", metavar="PAGE", help="a page to have open, such as monitor")
    given = options.parse_args()

    pairs, texts = iter(read_pairs(given.data)), []
    for _ in range(given.typists + 1):
        texts.append([])
        while sum(len(target) for _, target, _ in texts[-1]) < given.characters:
            _, source, target = next(pairs)
            texts[-1].append((source, target, ""))
    conditions = {"c": {"preset": given.preset, "learning": given.learning}}
    settings = {"engines": {"t5": f"neural:{MODEL}"}, "conditions": conditions}

    with (
        TemporaryDirectory() as folder,
        own_texts(Path(folder), texts, **settings) as server,
        chromium() as browser,
        visiting(browser) as visitor,
        ExitStack() as stack,
    ):
        if given.dashboard:
            link = stack.enter_context(served(Path(folder)))
            stack.enter_context(reading(browser, link)).open(page=given.dashboard)
        visitor.begin(server.links[f"S{given.typists}"])
        with crowd(server, given.typists) as typists:
            painted = type_along(visitor, [target for _, target, _ in texts[-1]], seconds=60)
            traffic = typists.result()
        events = stored_events(server.path)

    simulated = [event for event in events if event.participant != f"S{given.typists}"]
    first_done = min(e.time for e in simulated if e.kind == "finish" and e.step == 1)
    asked = pairwise(simulated)
    waits = [b.time - a.time for a, b in asked if a.kind == "ask" and a.time < first_done]
    seconds = first_done / 1000
    print(
        f"{given.typists} typists, {len(waits) / seconds:.0f} requests a second for {seconds:.0f} s"
    )
    print_times("Suggestion, sending to receipt", waits)
    print_times("The same, until the last is done", [ms for t in traffic for ms in t.suggestion_ms])
    print_times("Chromium, key to paint", painted)
    print_times("Acknowledgement", [ms for each in traffic for ms in each.acknowledgement_ms])
    print(f"Failed suggestions: {sum(each.failed_suggestions for each in traffic)}")


if __name__ == "__main__":
    main()
