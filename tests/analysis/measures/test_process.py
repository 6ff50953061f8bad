"""Each figure is worked out by hand from a scripted segment."""

import numpy as np
import pytest

from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.analysis.measures.pareto import pareto

ORIGINS = [f"final_from_{name}" for name in ("mt", "typed", "accepted", "pasted", "other")]
FATES = [
    f"suggestions_{name}" for name in ("shown", "right", "accepted", "typed_anyway", "removed")
]
PLACES = ["pauses_in_words", "pauses_between_words", "pauses_between_sentences"]


def opened(text=""):
    return Page().begin(0).open(1, text)


def accept(page, text, after=300):
    return page.key("acceptance", after).edit("accept", text)


def show(page, text, at, after=0, **columns):
    return page.event("ask").event("suggestion", after, offset=at, text=text, **columns)


def places():
    page = opened().type("L", 2000).type("e").type(" ", 1500).type("D", 1100).type("r. ")
    page.type("N", 1200).type("o", 3000).type(".").type(" ", 1300).type("É", 1400)
    return page.type("t", 1000).erase(1, 1700).confirm(4000)


def bursts():
    page = opened().type("abc").type("d", 2000).type("e", 2001).type("x", 200).erase().type("f")
    return page.key("text", 100).edit("type", "Z", at=0).confirm()


def ghost():
    page = opened().suggest("Le chat").type("L").suggest("e chat")
    accept(page, "e").suggest(" chien est")
    accept(page, " chien", 500).suggest("").erase(5).suggest("cha").type("c")
    page.suggest("hien").events[-1]["detail"] = {"options": ["hien", "hat est"]}
    return accept(page, "hat", 400).type(".").confirm()


def in_box():
    page = show(opened("Le chien dort."), "Le chien", 0, origin="box")
    page.key("acceptance", 700).event("caret", offset=3, end=3, origin="accept")
    show(page, "chien dort.", 3, origin="box").key("text", 100).edit("type", "f", at=3)
    show(page.edit("system", "auve dort.", at=4, remove=11), "auve dort.", 4)
    page.key("acceptance", 300).event("caret", offset=9, end=9, origin="accept")
    return page.confirm()


def moved_and_undone():
    page = opened("un deux").edit("cut", at=0, remove=3, after=100).type(" ").edit("paste", "un ")
    page.erase(3).edit("undo", "un ").edit("paste", "xy").edit("replace", "Y", remove=1)
    return page.confirm()


def typo_mended_later():
    page = opened().type("Lr chat").suggest(" dort")
    accept(page, " dort").key("text").edit("type", "e", at=1, remove=1)
    return page.confirm()


CASES = {
    "places": ("scratch", places(), [*PLACES, "pause_in_words_ms"], [2, 3, 4, 4700]),
    "bursts": ("scratch", bursts(), ["bursts", "burst_ms", "burst_length"], [4, 2400, 2]),
    "speed": ("scratch", bursts(), ["fluent_characters", "typing_speed_cpm"], [4, 480]),
    "composing": (
        "scratch",
        opened().type("a").compose("m", "ma").compose("n", "猫", after=1500).confirm(),
        ["bursts", "pauses_in_words", "final_from_typed"],
        [1, 2, 4],
    ),
    "fates": ("itp", ghost(), [*FATES, "time_to_accept_ms"], [5, 3, 3, 1, 1, 400]),
    "ghost origins": ("itp", ghost(), ORIGINS, [0, 3, 5, 0, 0]),
    "box fates": ("inline", in_box(), [*FATES, "time_to_accept_ms"], [3, 2, 2, 0, 0, 500]),
    "box origins": ("inline", in_box(), ORIGINS, [5, 1, 8, 0, 0]),
    "moved": ("pe", moved_and_undone(), [*ORIGINS, FATES[0]], [7, 1, 0, 1, 1, np.nan]),
    "typo": ("itp", typo_mended_later(), FATES, [1, 1, 1, 0, 0]),
    "unspaced": (
        "itp",
        opened().suggest("猫狗").compose("猫").suggest("在").compose("是").confirm(),
        FATES,
        [2, 1, 0, 1, 0],
    ),
    "changed after confirming": (
        "pe",
        opened("ab").type("c").confirm().open(1, "abc").erase(3).leave(),
        [*ORIGINS[:2], "visits", "revisits"],
        [2, 1, 2, 0],
    ),
    "lost": (
        "pe",
        opened("ab").edit("delete", at=0, remove=1, removed="x").type("c", 2000).confirm(),
        [ORIGINS[0], PLACES[0]],
        [np.nan, np.nan],
    ),
}


def revised():
    page = Page().begin(0).open(1, after=500).type("ab", 1000).confirm(500)
    page.open(2).type("c", 12_000).confirm(1000).open(3).leave(25_000)
    page.open(1, "ab").confirm(2000).open(3).type("d", 500).confirm(500)
    return page.open(1, "ab").erase(1, 3000).confirm(1000).finish(100)


def steady(gap):
    page = opened()
    for _ in range(25):
        page.type("w", 2 * gap).type("or ", gap)
    return page.type("x", 6 * gap).type("y", 6 * gap + 1).type("z", 2 * gap + 1).confirm(7 * gap)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    study = Study(tmp_path_factory.mktemp("process"))
    for name, (condition, page, _, _) in CASES.items():
        study.add(name, [task(condition)], page)
    study.add("revised", [task("open")], revised())
    for name, gap in (("quick", 100), ("slow", 400)):
        study.add(name, [task("scratch")], steady(gap))
    return analysis.load(study.folder, emulate=False)


def of(table, participant):
    return table[table["participant"] == participant]


@pytest.mark.parametrize("name", CASES)
def test_a_scripted_segment(results, name):
    _, _, columns, expected = CASES[name]
    found = of(results.segments, name).iloc[0][columns].tolist()
    assert found == pytest.approx(expected, nan_ok=True)


def test_the_places_and_the_origins_add_up(results):
    kept = results.segments[~results.segments["excluded"]]
    assert kept[PLACES].sum(axis=1).tolist() == kept["pauses_with_ends"].tolist()
    assert kept[ORIGINS].sum(axis=1).tolist() == kept["characters"].tolist()


def test_phases_revisits_and_words_an_hour(results):
    session = of(results.sessions, "revised").iloc[0]
    assert session[["orientation_ms", "drafting_ms", "revision_ms"]].tolist() == [
        1500,
        42_500,
        4100,
    ]
    assert session["words_per_hour"] == pytest.approx(8 / 47.5 * 3600)
    revisits = of(results.segments, "revised")[["revisits", "revisit_ms"]]
    assert revisits.to_numpy().tolist() == [[2, 6000], [0, 0], [1, 1000]]
    assert np.isnan(of(results.sessions, "quick").iloc[0]["drafting_ms"])


def test_the_pareto_table_weighs_gaps_by_their_length(results):
    table = pareto(results.gap_lengths, of(results.segments, "revised"))
    columns = ["gap_form", "from_ms", "gaps", "gaps_ms", "cumulative_share"]
    assert table[columns].to_numpy().tolist() == [
        ["between_edits", 0, 1, 1000, 1],
        ["with_ends", 0, 9, 10_500, 10.5 / 47.5],
        ["with_ends", 10_000, 1, 12_000, 22.5 / 47.5],
        ["with_ends", 20_000, 1, 25_000, 1],
    ]


@pytest.mark.parametrize(("name", "gap"), [("quick", 100), ("slow", 400)])
def test_own_thresholds_make_quick_and_slow_typists_alike(results, name, gap):
    own = of(results.participants, name).iloc[0]
    assert own[["hesitation_above_ms", "own_pause_above_ms"]].tolist() == [2 * gap, 6 * gap]
    columns = ["hesitations_between_edits", "own_pauses_between_edits", "own_pauses_with_ends"]
    assert of(results.segments, name).iloc[0][columns].tolist() == [3, 1, 2]


def test_too_little_typing_sets_no_threshold(results):
    assert np.isnan(of(results.segments, "places").iloc[0]["own_pauses_with_ends"])


def test_a_ratio_without_its_parts_is_averaged(results):
    rows = results.segments.iloc[:2].assign(ter=[0.2, 0.5], ter_edits=np.nan, condition="pe")
    summary = analysis.summarize(rows, measures=["ter"]).iloc[0]
    assert summary[["pooled", "mean_of_participants", "segments"]].tolist() == [0.35, 0.35, 2]
