import pytest

from tests.analysis.stores import EPOCH, Page, Study, measured, task
from tprlab import analysis
from tprlab.analysis import Settings


def with_gaps(*gaps, time=0.0):
    """A visit with these gaps between its opening, its edits and its end."""
    page = Page(time=time).open(1)
    for gap in gaps[:-1]:
        page.type("a", gap)
    return page.confirm(gaps[-1])


def test_a_worked_segment(tmp_path):
    page = Page().begin(0).open(1, after=700).type("L", 3000).type("e ", 200).type("c", 1500)
    page.type("ha", 100).type("t", 6000).confirm(2000)
    row = measured(tmp_path, page)
    expected = {
        "visits": 1,
        "tdur_ms": 13100,
        "fdur_ms": 13100,
        "kdur_ms": 2100,
        "fdur_per_source_word_ms": 13100 / 4,
        "production_units": 3,
        "pauses_between_edits": 2,
        "pause_between_edits_ms": 7500,
        "pause_to_word_ratio_between_edits": 1,
        "pause_ratio_between_edits": 7500 / 13100,
        "average_pause_ratio_between_edits": 3750 / 6550,
        "pauses_with_ends": 4,
        "pause_with_ends_ms": 12500,
        "pause_to_word_ratio_with_ends": 2,
        "pause_ratio_with_ends": 12500 / 13100,
        "average_pause_ratio_with_ends": 3125 / 6550,
        "away_ms": 0,
        "waiting_ms": 0,
    }
    assert row[list(expected)].to_dict() == pytest.approx(expected)


# At each of these starts, subtracting the floats misses at least one threshold by a hair.
@pytest.mark.parametrize("start", [1048.3, 7192.7, 62144.1])
@pytest.mark.parametrize(
    ("gap", "pauses", "kdur", "fdur"),
    [
        (1000, 0, 1000, 1000),
        (1000.1, 1, 1000.1, 1000.1),
        (5000, 1, 5000, 5000),
        (5000.1, 1, 0, 5000.1),
        (199_999.9, 1, 0, 199_999.9),
        (200_000, 1, 0, 0),
    ],
)
def test_thresholds(tmp_path, start, gap, pauses, kdur, fdur):
    row = measured(tmp_path, with_gaps(0, gap, 0, time=start))
    figures = row[["tdur_ms", "pauses_between_edits", "production_units", "kdur_ms", "fdur_ms"]]
    assert figures.tolist() == [gap, pauses, pauses + 1, kdur, fdur]


def test_thresholds_are_settings(tmp_path):
    settings = Settings(pause_ms=300, kdur_ms=400, fdur_ms=600)
    row = measured(tmp_path, with_gaps(10, 300, 400, 500, 600, 20), settings=settings)
    assert row[["pauses_with_ends", "kdur_ms", "fdur_ms"]].tolist() == [3, 700, 1230]


def test_a_segment_confirmed_unchanged_has_its_time(tmp_path):
    row = measured(tmp_path, Page().open(1, "Le chat est mal.").confirm(4000), condition="pe")
    assert row[["tdur_ms", "kdur_ms", "production_units", "ksr"]].tolist() == [4000, 0, 0, 0]
    assert row[["pauses_with_ends", "pauses_between_edits"]].tolist() == [1, 0]
    assert row.isna()["average_pause_ratio_between_edits"]


def test_revisits_are_summed_and_no_gap_spans_two(tmp_path):
    page = Page().open(2).leave(50).open(1).type("ab", 100).confirm(100)
    page.open(2).type("x", 100).confirm(100).open(1, "ab").type("cd", 200).confirm(300)
    Study(tmp_path).add("P01", [task("scratch")], page)
    table = analysis.load(tmp_path).segments
    columns = ["segment", "position", "visits", "tdur_ms", "kdur_ms", "production_units"]
    assert table[columns].to_numpy().tolist() == [[1, 2, 2, 1000, 300, 2], [2, 1, 2, 250, 0, 1]]
    assert table["final_text"].tolist() == ["abcd", "x"]


def test_a_crashed_visit_ends_at_its_last_event_and_task_time_spans_the_reload(tmp_path):
    first = Page(1, time=500).begin(0).open(1).type("ab", 100).key("navigation", 50)
    second = Page(2, wall=EPOCH + 10_000, time=30).begin(0).open(1, "ab", 20).type("c", 100)
    Study(tmp_path).add("P01", [task("scratch", 1, 1)], first, second.confirm(100).finish(80))
    results = analysis.load(tmp_path)
    assert results.segments.loc[0, ["tdur_ms", "kdur_ms", "flags"]].tolist() == [450, 100, ""]
    assert results.sessions.loc[0, ["task_ms", "visits_ms"]].tolist() == [10_300, 450]


@pytest.mark.parametrize(
    ("leap", "added"), [(3_600_000, 3_600_000), (5000, 5000), (4999, 0), (-3_600_000, 0)]
)
def test_sleep_lengthens_its_gap_and_corrections_do_not(tmp_path, leap, added):
    page = Page().open(1).type("ab", 100).shift_wall_clock(leap).type("cd", 100).confirm(100)
    row = measured(tmp_path, page)
    assert row["tdur_ms"] == 500 + added
    assert row["kdur_ms"] == (200 if added else 300)
    assert row["fdur_ms"] == (400 if added > 200_000 else 500 + added)


def test_times_out_of_order_make_no_negative_gap(tmp_path):
    page = Page(time=100).open(1).type("a", -3).type("b", 503).type("c", -2).confirm(102)
    assert measured(tmp_path, page)[["tdur_ms", "kdur_ms"]].tolist() == [600, 500]


def test_the_engines_writing_is_no_edit(tmp_path):
    page = Page().open(1).type("a", 100).edit("system", "bcd", after=900).type("e", 900).confirm()
    row = measured(tmp_path, page, condition="inline")
    assert row[["pauses_between_edits", "insertions", "flags"]].tolist() == [1, 2, ""]


def test_time_away_is_counted_in_visits_only(tmp_path):
    page = Page().event("focus", origin="hidden").open(1, after=9000)
    page.event("focus", 300, origin="box").event("focus", 100, origin="page")
    page.event("focus", 100, origin="away").event("focus", 1000, origin="hidden")
    page.event("focus", 2000, origin="box").type("a").event("focus", 10, origin="away")
    page.leave(40).event("focus", 7000, origin="box").open(1, "a").confirm(500)
    assert measured(tmp_path, page)["away_ms"] == 300 + 3000 + 40


def test_overlapping_waits_count_once(tmp_path):
    page = Page().open(1).event("ask").type("a", 100).suggest("b", 50)
    page.type("b", 100).event("ask").event("dismiss", 30)
    page.type("c", 100).event("ask").event("failure", 20, origin="engine")
    page.type("d", 100).event("ask").confirm(7)
    row = measured(tmp_path, page, condition="itp")
    assert row[["waiting_ms", "tdur_ms"]].tolist() == [207, 507]


@pytest.mark.parametrize(("share", "own", "waiting"), [(0.5, 2, 1), (1, 3, 0)])
def test_pauses_mostly_spent_waiting_are_counted_apart(tmp_path, share, own, waiting):
    page = Page().open(1).type("a", 0).suggest("x", 1001).type("b", 999)
    page.suggest("x", 1000).type("c", 1000).suggest("x", 10).type("d", 1990).confirm()
    row = measured(tmp_path, page, condition="itp", settings=Settings(waiting_share=share))
    assert row[["pauses_with_ends", "waiting_pauses_with_ends"]].tolist() == [own, waiting]
    assert row[["pause_with_ends_ms", "production_units"]].tolist() == [own * 2000, 4]
