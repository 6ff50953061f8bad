"""What recording costs and how exact it is: a crowd of post-editors, then one page on its own."""

import random
import time
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crowds import crowd, own_texts, print_times
from benchmarks.news import parser, read_pairs
from tests.browsing import Visitor, chromium, visiting
from tests.studies import assert_whole, eventually, stored_events

PE = {"target": "es", "conditions": {"c": {"preset": "PE"}}}
RECORD_NOTHING = """import("/editor/recorder.js").then(({ Recorder }) => {
    Recorder.prototype.record = () => 0;
})"""


def post_editors(rows: list[tuple[str, str, str]], count: int) -> None:
    texts = [rows[2 * n : 2 * n + 2] for n in range(count)]
    with TemporaryDirectory() as folder, own_texts(Path(folder), texts, **PE) as server:
        with crowd(server, count) as simulated:
            traffic = simulated.result()
        events = stored_events(server.path)
    assert_whole(events)
    sent = sum(each.events_sent for each in traffic)
    print(f"{count} simulated post-editors: {sent:,} events sent, {len(events):,} stored")
    print_times("Acknowledgement", [ms for each in traffic for ms in each.acknowledgement_ms])


def script_ms(visitor: Visitor) -> float:
    metrics = visitor.protocol.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ScriptDuration") * 1000


def type_keys(visitor: Visitor, keys: int) -> tuple[list[float], float]:
    """When each was sent, and the page's script time for each.

    The keys carry no time of their own: the browser stamps them as it would a keyboard's.
    """
    chance, sent = random.Random(1), []
    visitor.protocol.send("Performance.enable", {"timeDomain": "threadTicks"})
    before = script_ms(visitor)
    for _ in range(keys):
        time.sleep(chance.lognormvariate(-2.3, 0.6))
        sent.append(time.perf_counter() * 1000)
        visitor.key(chance.choice("aeioulmnrst "))
    return sent, (script_ms(visitor) - before) / keys


def one_page(row: tuple[str, str, str], keys: int) -> None:
    with (
        TemporaryDirectory() as folder,
        own_texts(Path(folder), [[row], [("Another source.", "Otra.", row[2])]], **PE) as server,
        chromium() as browser,
    ):
        with visiting(browser) as visitor:
            visitor.begin(server.links["S0"])
            sent, cost = type_keys(visitor, keys)
            visitor.confirm()
            eventually(lambda: stored_events(server.path, kind="confirm"))
        recorded = [event.time for event in stored_events(server.path, kind="edit")]
        with visiting(browser) as visitor:
            visitor.begin(server.links["S1"])
            visitor.page.evaluate(RECORD_NOTHING)
            _, unlogged = type_keys(visitor, keys)
    both = zip(pairwise(sent), pairwise(recorded), strict=True)
    print_times(
        "Recorded gap against the one sent", [abs(b - a - d + c) for (a, b), (c, d) in both]
    )
    print(
        f"Processor time of the page's script: {cost:.2f} ms a key, and {unlogged:.2f} ms if no "
        f"event is recorded, kept or sent. Logging: {cost - unlogged:.2f} ms"
    )


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--participants", type=int, default=200)
    options.add_argument("--keys", type=int, default=300)
    given = options.parse_args()
    # One Spanish translation stands in for the MT, and another for what it is corrected towards.
    both = zip(read_pairs(given.data, "spa"), read_pairs(given.data, "spa-MX"), strict=True)
    rows = [(one.source, one.target, other.target) for one, other in both if len(one.source) < 140]
    one_page(rows[1], given.keys)
    post_editors(rows, given.participants)


if __name__ == "__main__":
    main()
