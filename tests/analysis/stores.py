"""Studies built through the store, with events written as the editor would send them."""

from tprlab import analysis
from tprlab.study.assignment.schedule import Stage
from tprlab.study.design import Design, FrozenEngine, Task
from tprlab.study.events import MAX_BATCH, Batch, Event
from tprlab.study.protocol.model import Protocol
from tprlab.study.store import database, designs, log, participants
from tprlab.texts.segments import Segment

EPOCH = 1_700_000_000_000
SEGMENTS = [
    Segment("The cat is sick.", ("Le chat est malade.",), {"level": "easy", "ter": "0.5"}),
    Segment("It sleeps.", ("Il dort.", "Elle dort bien."), {"level": "hard", "ter": "-0.25"}),
    Segment("Good night.", (), {"level": "easy", "ter": ""}),
]
MT = {
    "The cat is sick.": "Le chat est mal.",
    "It sleeps.": "Il dort.",
    "Good night.": "Bonne nuit.",
}
CONDITIONS = {
    "scratch": {"engine": "toy"},
    "pe": {"engine": "toy"},
    "itp": {"engine": "toy"},
    "open": {"preset": "scratch", "outside_resources": True},
    "learns": {"preset": "itp", "engine": "toy", "learning": "shared"},
    "inline": {"preset": "itp", "engine": "toy", "start": "mt"},
}


def task(condition, first=1, last=3, *, document="cats", practice=False, kind="task", form=None):
    run = Task(document=document, condition=condition, first=first, last=last, practice=practice)
    return Stage(kind=kind, task=run, form=form)


class Study:
    def __init__(
        self, folder, *, simulated=False, forms=None, target="fr", segments=SEGMENTS, mt=MT
    ):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.path = folder / (database.REHEARSAL_FILE if simulated else database.STUDY_FILE)
        protocol = {
            "title": "Cats",
            "source": "en",
            "target": target,
            "engines": {"toy": "toy:"},
            "conditions": CONDITIONS,
            "documents": {"cats": "cats.tsv", "dogs": "dogs.tsv"},
            "forms": forms or {},
        }
        design = Design(
            protocol=Protocol.model_validate(protocol),
            written="",
            documents={target: {"cats": segments, "dogs": segments}},
            engines={target: {"toy": FrozenEngine(spec="toy:", identity="toy 1", mt=mt)}},
        )
        database.create(self.path, simulated=simulated)
        with database.writing(self.path) as db:
            designs.add_design(db, design)

    def enrol(self, name, *schedule, consents=True, recruitment_id=None):
        with database.writing(self.path) as db:
            participants.add(db, name, "", 0, 1, list(schedule))
            if consents:
                participants.record_consent(db, name, recruitment_id)

    def record(self, name, *pages):
        with database.writing(self.path) as db, database.transaction(db):
            for page in pages:
                events = [Event(**event) for event in page.events]
                for start in range(0, len(events), MAX_BATCH):
                    batch = Batch(load=page.load, events=events[start : start + MAX_BATCH])
                    log.append(db, name, batch, 0)

    def add(self, name, schedule, *pages):
        self.enrol(name, *schedule)
        self.record(name, *pages)
        return self

    def withdraw(self, name):
        with database.writing(self.path) as db:
            participants.erase(db, name)


class Page:
    """One page load. Each call first lets `after` milliseconds pass."""

    def __init__(self, load=1, *, wall=EPOCH, time=0.0, step=0):
        self.load, self.time, self.lag, self.step = load, time, wall - time, step
        self.events, self.seq = [], 0
        self.segment = self.visit = None
        self.text = ""

    def event(self, kind, after=0, **columns):
        self.time += after
        self.seq += 1
        place = {"step": self.step, "segment": self.segment, "visit": self.visit}
        clock = {"seq": self.seq, "time": self.time, "wall": self.time + self.lag}
        self.events.append(clock | {"kind": kind} | place | columns)
        return self

    def lose(self, count=1):
        del self.events[-count:]
        return self

    def shift_wall_clock(self, ms):
        self.lag += ms
        return self

    def begin(self, step, after=0):
        self.step = step
        return self.event("begin", after)

    def finish(self, after=0):
        return self.event("finish", after)

    def open(self, segment, text="", after=0):
        self.segment, self.visit, self.text = segment, self.seq + 1, text
        return self.event("open", after, text=text)

    def close(self, kind, after, **columns):
        self.event(kind, after, **{"text": self.text} | columns)
        self.segment = self.visit = None
        return self

    def confirm(self, after=0, **columns):
        return self.key("confirm", after).close("confirm", 0, **columns)

    def leave(self, after=0):
        return self.close("leave", after, origin="move")

    def key(self, role, after=0):
        return self.event("key", after, origin=role)

    def edit(self, origin, inserted="", *, remove=0, at=None, after=0, **columns):
        """Replace `remove` characters at `at`, or else the last ones."""
        at = len(self.text) - remove if at is None else at
        removed = self.text[at : at + remove]
        self.text = self.text[:at] + inserted + self.text[at + remove :]
        change = {"offset": at, "removed": removed, "inserted": inserted}
        return self.event("edit", after, origin=origin, **change | columns)

    def type(self, text, after=100):
        for character in text:
            self.key("text", after).edit("type", character)
        return self

    def erase(self, count=1, after=100):
        for _ in range(count):
            self.key("erase", after).edit("delete", remove=1)
        return self

    def compose(self, *states, over=0, after=100):
        """An IME's states at the end of the text, the first replacing `over` characters."""
        ref = self.seq + 1
        for state in states:
            self.key("composition", after).edit("compose", state, remove=over, ref=ref)
            over = len(state)
        return self

    def suggest(self, text, after=0):
        """Ask for a suggestion in answer to the last event, and get it."""
        ref, caret = self.seq, len(self.text)
        self.event("ask", offset=caret)
        return self.event("suggestion", after, offset=caret, text=text, ref=ref)

    def submit(self, form, answers, **columns):
        return self.event("submit", field=form, detail={"answers": answers}, **columns)


def measured(folder, *pages, condition="scratch", settings=None):
    """The first segment of a study that has only these pages of one participant."""
    Study(folder).add("P01", [task(condition)], *pages)
    return analysis.load(folder, settings=settings, emulate=False).segments.iloc[0]
