"""Studies for the dashboard's tests."""

import shutil
from pathlib import Path

from tests.analysis.stores import Page, Study, task
from tprlab.study.assignment.schedule import Stage
from tprlab.texts.segments import Segment

SAMPLE = Path(__file__).parents[2] / "sample_logs" / "demo"
MARKUP = '<img src=x onerror="throw 1"> <b>%{x}</b>'

# Model-written.
ARABIC = [
    ("The cat is sick.", "القطة مريضة اليوم.", "القط مريض اليوم."),
    ("Wi-Fi is free here.", "Wi-Fi مجاني في هذا المكان.", "Wi-Fi حر في هذا المكان."),
    ("We stay at home.", "نحن نبقى في البيت.", "نحن نبقى في المنزل."),
]
FORM = {
    "items": [
        {
            "id": "easy",
            "type": "likert",
            "text": "كانت المهمة سهلة",
            "options": ["لا", "ربما", "نعم"],
        },
        {"id": "remarks", "type": "text", "text": "ملاحظاتك"},
    ]
}


def sample(folder):
    return Path(shutil.copytree(SAMPLE, folder / "demo"))


def arabic(folder, participants=4):
    """From scratch and post-editing, crossed with the two halves of the work."""
    segments = [Segment(source, (reference,), {}) for source, reference, _ in ARABIC]
    mt = {source: mt for source, _, mt in ARABIC}
    study = Study(folder / "arabic", target="ar", segments=segments, mt=mt, forms={"after": FORM})
    for number in range(participants):
        add_translator(study, number)
    return study


def add_translator(study, number):
    conditions = ["scratch", "pe"][:: 1 if number % 2 else -1]
    documents = ["cats", "dogs"][:: 1 if number % 4 < 2 else -1]
    page, schedule = Page(), []
    for condition, document in zip(conditions, documents, strict=True):
        stage = task(condition, document=document)
        page.begin(len(schedule))
        for place, (_, reference, mt) in enumerate(ARABIC, start=1):
            pace = 110 + 37 * ((number * place + len(schedule)) % 5)
            page.open(place, mt if condition == "pe" else "", after=300)
            if condition == "pe":
                page.edit("delete", remove=len(mt) - 4, after=9 * pace)
            page.type(reference[len(page.text) :] + "!" * (number == place), pace).confirm(
                12 * pace
            )
        page.finish().begin(len(schedule) + 1)
        page.submit("after", {"easy": 1 + (number + len(schedule)) % 3, "remarks": f"جيد {MARKUP}"})
        page.finish()
        schedule += [stage, Stage(kind="form", form="after", task=stage.task)]
    study.add(f"P{number + 1:02}", schedule, page)
