"""The same simulated work, logged by each tool, gives the figures worked out here."""

import random
from collections import Counter

import pytest

from tests.analysis.readers.logs import WRITERS, sentence, simulate
from tprlab import analysis
from tprlab.analysis.readers import session

MEASURES = ("tdur_ms", "kdur_ms", "insertions", "deletions")


def worked(seed):
    rng = random.Random(seed)
    return simulate(rng, [sentence(rng, words) for words in (5, 20, 9, 30, 4, 14)])


def expected(edits):
    figures = {name: Counter() for name in MEASURES}
    for last, edit in zip([None, *edits], edits, strict=False):
        gap = edit.time - (last.time if last else 0)
        typing = last is not None and last.segment == edit.segment and gap <= 5000
        amounts = gap, gap * typing, len(edit.inserted), len(edit.removed)
        for name, amount in zip(MEASURES, amounts, strict=True):
            figures[name][edit.segment] += amount
    return {name: list(counts.values()) for name, counts in figures.items()}


@pytest.mark.parametrize("kind", WRITERS)
def test_every_format_gives_the_same_figures(tmp_path, kind):
    write, suffix = WRITERS[kind]
    works = {f"P00{seed}_T01": worked(seed) for seed in range(3)}
    for name, work in works.items():
        write(tmp_path / f"{name}{suffix}", work)
    results = analysis.load(tmp_path)
    assert results.participants["participant"].tolist() == ["P000", "P001", "P002"]
    assert set(results.segments["flags"]) == {""}
    for name, work in works.items():
        rows = results.segments[results.segments["session"] == name]
        edits, finals = work.edits, work.finals
        if kind == "inputlog":
            edits, finals = [each._replace(segment=1) for each in edits], [" ".join(finals) + " "]
        assert rows[list(MEASURES)].to_dict("list") == expected(edits)
        assert rows["final_text"].tolist() == finals
        assert rows["keystrokes"].sum() == (0 if kind == "tprdb" else len(edits))


def test_formats_are_known_by_content_and_read_together_in_any_parts(tmp_path, monkeypatch):
    for number, (write, _) in enumerate(WRITERS.values()):
        write(tmp_path / f"P00{number}_T01.txt", worked(number))
    monkeypatch.setattr(session, "ROWS_AT_ONCE", 2000)
    sessions = analysis.load(tmp_path, only=["P001", "P002", "P004"]).sessions
    assert sessions.set_index("participant")["insertions"].to_dict() == {
        f"P00{number}": sum(expected(worked(number).edits)["insertions"]) for number in (1, 2, 4)
    }
