from tests.analysis.stores import Page, Study, task
from tprlab import analysis
from tprlab.analysis.thresholds import at_each_value, sweep


def test_each_measure_at_each_value_of_its_threshold(tmp_path):
    page = Page().begin(0).open(1).type("a", 400).type("b", 800).type("c", 4_000)
    Study(tmp_path).add(
        "P01", [task("scratch", 1, 2)], page.type("d", 15_000).confirm(100_000).finish()
    )
    logs = []
    segments = analysis.load(tmp_path, each_log=logs.append).segments
    swept = sweep(logs[0], analysis.Settings())

    def figures(setting, measure):
        tables = [table for _, table in at_each_value(segments, swept, setting)]
        assert all(table[measure].isna().tolist() == [False, True] for table in tables)
        return [table[measure][0] for table in tables]

    assert figures("fdur_ms", "fdur_ms") == [5_200, 5_200, 20_200, 20_200, 120_200, 120_200]
    assert figures("kdur_ms", "kdur_ms") == [0, 800, 800, 4_800, 4_800, 19_800]
    assert figures("pause_ms", "pauses_with_ends") == [5, 4, 3, 3, 3, 2]
