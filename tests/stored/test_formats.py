"""A study of each released format opens with the figures that its release gave.

Each folder holds a store of simulated participants and tables that were written from it then.
Neither is ever recorded again.
"""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from tprlab import analysis
from tprlab.study.store import database, designs

FOLDERS = sorted(Path(__file__).parent.glob("format-*"))


def test_every_format_has_a_study():
    assert [each.name for each in FOLDERS] == [f"format-{n + 1}" for n in range(database.FORMAT)]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_stored_study_gives_the_same_figures(folder, tmp_path):
    store = tmp_path / "stored" / database.REHEARSAL_FILE
    store.parent.mkdir()
    shutil.copyfile(folder / store.name, store)
    analysis.load(store.parent, emulate=False).write(tmp_path, statistics=False)

    tables = sorted(folder.glob("*.csv"))
    assert tables
    for table in tables:
        then = pd.read_csv(table)
        now = pd.read_csv(tmp_path / table.name)[then.columns]
        pd.testing.assert_frame_equal(now, then, rtol=1e-9, obj=table.name)
    with database.reading(store) as db:
        assert designs.read_design(db, designs.latest_version(db)).engines
