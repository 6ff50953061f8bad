"""What pages hold, read without a browser."""

import pandas as pd

from tests.analysis.questionnaires.test_rewording import folder  # noqa: F401
from tprlab.analysis import Settings
from tprlab.dashboards.datasets import list_datasets
from tprlab.dashboards.figures.style import thinned
from tprlab.dashboards.later import Later
from tprlab.dashboards.pages import answers
from tprlab.dashboards.routes import _figures
from tprlab.dashboards.selection import Selection
from tprlab.dashboards.snapshots import take
from tprlab.dashboards.view import View
from tprlab.texts.progress import silent


def test_each_wording_of_a_question_has_its_own_figure_to_download(folder):  # noqa: F811
    (dataset,) = list_datasets([folder])
    snapshot = take(dataset, Settings(), None, progress=silent)
    blocks = answers.draw(Selection(dataset, snapshot, Settings(), View(), Later()))
    figures = {each.label: each.table for each in _figures(blocks)}
    assert set(figures["after-ease"]["question_text"]) == {"Esay?"}
    assert set(figures["after-ease-wording-2"]["question_text"]) == {"Easy?"}


def test_thinning_keeps_one_point_of_each_spot_and_so_every_outlier():
    rows = pd.DataFrame({"x": [0, 0.1, 0.2, 5, 10, 10, 0], "y": [1, 1, 1, 1, 1, 1, 3]})
    assert thinned(rows, "x", "y", most=6, spots=10).index.tolist() == [0, 3, 4, 6]
    assert len(thinned(rows, "x", "y", most=7, spots=10)) == 7
    assert thinned(rows[:6], "x", "y", most=5, spots=10).index.tolist() == [0, 3, 4]
