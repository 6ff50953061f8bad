"""Figures worked out by hand from events with round times."""

import numpy as np
import pytest

from tests.analysis import stores
from tests.analysis.stores import Page, task
from tests.studies import write_study
from tprlab import analysis
from tprlab.study.protocol.reading import read_protocol
from tprlab.study.store import database, designs

ROWS = [
    ("The cats see a cat and a dog.", "", "Les matous voient un chat et un chien."),
    ("It rains.", "", "Il pleut."),
]


@pytest.fixture
def study(tmp_path):
    made = stores.Study(tmp_path)
    (tmp_path / "terms.csv").write_text(
        "source,target,forbidden\ncat,chat; félin,matou\ndog,chien,\n"
    )
    aided = {
        "preset": "PE",
        "terms": True,
        "concordance": "terms.csv",
        "assistant": "llm:http://localhost",
    }
    write_study(
        tmp_path, {"cats": ROWS}, glossary="terms.csv", conditions={"PE": {}, "aided": aided}
    )
    made.path.unlink()
    database.create(made.path, simulated=False)
    with database.writing(made.path) as db:
        designs.add_design(db, read_protocol(tmp_path))
    return made


def results_of(study, page, condition="aided"):
    study.add("P01", [task(condition, 1, 2)], page)
    return analysis.load(study.folder)


def test_the_clock_of_a_gap_stops_in_an_aid(study):
    page = Page().open(1).type("ab", after=300)
    page.key("command", 200).event("focus", origin="concordance")
    page.event("key", 1_000, field="concordance", origin="text")
    page.event("key", 0, field="concordance", origin="modifier")
    page.event("query", 500, field="concordance", text="cat")
    page.event("result", 40, field="concordance", origin="shown", ref=page.seq)
    result = page.seq
    page.event("mouse", 6_460, field="concordance", origin="click").event("focus", origin="box")
    page.edit("concordance", "chat", ref=result).type("s", after=400).confirm(2_000)
    results = results_of(study, page)

    expected = {
        "tdur_ms": 11_200,
        "fdur_ms": 11_200,
        "aid_ms": 8_000,
        "look_up_ms": 8_000,
        "assistant_ms": 0,
        "kdur_ms": 300 + 200 + 400,
        "pauses_with_ends": 1,
        "pause_with_ends_ms": 2_000,
        "production_units": 2,
        "keystrokes": 4,
        "aid_keystrokes": 1,
        "mouse_actions": 0,
        "aid_clicks": 1,
        "look_ups": 1,
        "final_from_typed": 3,
        "final_from_look_up": 4,
    }
    first = results.segments.iloc[0]
    assert first[list(expected)].to_dict() == expected
    assert np.isnan(first["look_ups_options"])
    query = results.queries.iloc[0]
    assert query[["at_ms", "answer_ms", "applied_text"]].tolist() == [2_300, 40, "chat"]


def test_a_long_talk_counts_in_fdur_but_leaving_the_desk_does_not(study):
    page = Page().open(1).event("focus", 1_000, origin="assistant")
    for _ in range(3):
        page.event("key", 100_000, field="assistant", origin="text")
    page.event("query", field="assistant", text="?").event("focus", 250_000, origin="away")
    page.event("focus", 5_000, origin="box").type("a", after=1_000).confirm(1_000)
    first = results_of(study, page).segments.iloc[0]
    assert first[["tdur_ms", "assistant_ms", "fdur_ms"]].tolist() == [558_000, 550_000, 308_000]
    assert first["assistant_waiting_ms"] == 257_000
    assert "long_absence" in first["flags"]


def test_what_is_pasted_from_an_aid_is_that_aids(study):
    page = (
        Page().open(1).event("copy", field="assistant", text="Un chat\n").edit("paste", "Un chat")
    )
    page.event("copy", text="cat").edit("paste", "cat").confirm(9_000)
    first = results_of(study, page).segments.iloc[0]
    assert first[["final_from_assistant", "final_from_pasted"]].tolist() == [7, 3]


def test_terms_are_counted_also_where_they_are_not_shown(study):
    page = Page().open(1).edit("type", "Les félins voient un matou.").confirm(9_000)
    results = results_of(study, page.open(2, "Il pleut.").confirm(9_000), "PE")
    names = ["source_terms", "terms_approved", "terms_preferred", "terms_forbidden", "look_ups"]
    assert results.segments[names].to_numpy().tolist() == [[3, 1, 0, 1, 0], [0, 0, 0, 0, 0]]
    assert results.sessions[["term_rate", "mt_term_rate"]].iloc[0].tolist() == [1 / 3, 2 / 3]
    tables = results.tables(statistics=False)
    assert tables["term_uses"]["term_form"].tolist() == ["félins", "matou", ""]
    by_term = tables["by_term"][["glossary_term", "term_rate"]]
    assert by_term.to_numpy().tolist() == [["dog", 0], ["cat", 0.5]]
    undefined = tables["codebook"].query("definition.str.contains('own texts')")
    assert set(undefined["tables"]) == {"segments"}


def test_a_study_without_aids_has_no_figures_for_them(tmp_path):
    first = stores.measured(tmp_path, Page().open(1).type("a").confirm(9_000))
    assert first[["look_ups", "aid_ms", "source_terms"]].isna().all()
