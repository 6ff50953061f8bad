"""Small studies for tests: writing one, serving it, and reading back what it stored."""

import csv
import json
import re
import socket
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import yaml

from tests.places import TPRLAB
from tprlab.study.network import links
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.server.running import serving
from tprlab.study.store import database

T5 = "neural:google-t5/t5-small"

CATS = [
    ("The cat is sick.", "Le chat est malade.", "Le chat est mauvais."),
    ("The dog sleeps in the garden.", "Le chien dort dans le jardin.", "Le chien dort au parc."),
]
RAIN = [
    ("It rains every day.", "Il pleut tous les jours.", "Il pleut chaque jour."),
    ("We stay at home.", "Nous restons à la maison.", "Nous restons chez maison."),
]


def write_study(folder, documents=None, **settings):
    """A study of post-editing from a column of MT, which needs no engine, unless told otherwise."""
    folder.mkdir(parents=True, exist_ok=True)
    documents = documents or {"cats": CATS}
    for name, rows in documents.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("source", "reference", "mt"), *rows])
    protocol = {
        "title": "A test",
        "source": "en",
        "target": "fr",
        "conditions": ["PE"],
        "documents": {name: f"{name}.csv" for name in documents},
    }
    text = yaml.safe_dump(protocol | settings, allow_unicode=True, sort_keys=False)
    (folder / "protocol.yaml").write_text(text, encoding="utf-8")
    return folder


@contextmanager
def served(folder, invitations=None, port=0):
    """The study running in this process. `links` has the open link under None."""
    path = folder / "study.sqlite"
    with serving(read_protocol(folder), path, invitations=invitations, port=port):
        with database.reading(path) as db:
            found = {link.participant: link.url for link in links(db)}
            address = database.address(db)
        yield SimpleNamespace(folder=folder, path=path, address=address, links=found)


class ServeCommand:
    """`tprlab serve` in a process of its own, always on the same port."""

    def __init__(self, folder, *options):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.command = [TPRLAB, "serve", str(folder), "--port", str(self.port), *options]
        self.path = folder / "study.sqlite"
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl+C" in line:
                break
        self.links = dict(re.findall(r"^(\w+|Open link) .*?(http\S+)$", self.printed, re.M))
        assert self.process.poll() is None, self.printed

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        """Stop it as a service manager would, and give all that it printed."""
        self.process.terminate()
        return self.printed + self.process.communicate()[0]


def tprlab(*arguments, **options):
    command = [TPRLAB, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def stored_events(path, participant=None, kind=None):
    """Read with SQLite alone, so that the product's own reader is not its own judge."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        db.row_factory = sqlite3.Row
        rows = db.execute("SELECT * FROM events ORDER BY participant, load, seq").fetchall()
    return [
        SimpleNamespace(**(dict(row) | {"detail": json.loads(row["detail"] or "{}")}))
        for row in rows
        if participant in (None, row["participant"]) and kind in (None, row["kind"])
    ]


def replayed_visits(events):
    """For each visit that was ended: the text that its edits give, and the one that it reports."""
    texts, pairs = {}, []
    for event in events:
        visit = event.participant, event.load, event.visit
        if event.kind == "open":
            texts[visit] = event.text
        elif event.kind == "edit":
            text, end = texts[visit], event.offset + len(event.removed)
            assert text[event.offset : end] == event.removed
            texts[visit] = text[: event.offset] + event.inserted + text[end:]
        elif event.kind in ("confirm", "leave"):
            pairs.append((texts[visit], event.text))
    return pairs


def assert_whole(events):
    """No event is missing, and every visit replays to its text."""
    loads = {}
    for event in events:
        loads.setdefault((event.participant, event.load), []).append(event.seq)
    for numbers in loads.values():
        assert numbers == list(range(1, len(numbers) + 1))
    pairs = replayed_visits(events)
    assert pairs
    assert [replayed for replayed, _ in pairs] == [reported for _, reported in pairs]


def eventually(check, seconds=20):
    """Wait until `check` gives something true, and give that."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result
