"""Reading only who has changed, from memory or from the disk, gives what reading everyone does."""

import zipfile

import pandas as pd
import pytest

from tests.analysis.stores import Page
from tests.dashboards import studies
from tprlab.analysis import Settings, sources
from tprlab.analysis.readers.store import recording
from tprlab.dashboards import cache
from tprlab.dashboards.datasets import list_datasets
from tprlab.dashboards.snapshots import take
from tprlab.dashboards.watching import Watcher
from tprlab.study.withdrawal import withdraw
from tprlab.texts.progress import silent


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "LEAST_BYTES", 0)
    return studies.arabic(tmp_path, participants=3)


def look(study):
    (dataset,) = list_datasets([study.folder])
    return dataset


def tables(study, earlier=None):
    return take(look(study), Settings(), earlier, progress=silent).tables


def test_only_those_who_changed_are_read_again(study, monkeypatch):
    cache.save(look(study), Settings(), tables(study))
    study.record("P02", Page(load=2).begin(0).open(1, studies.ARABIC[0][1]).type("؟").confirm(900))
    studies.add_translator(study, 3)
    whole = tables(study)

    read, real = [], recording.event_columns
    monkeypatch.setattr(
        recording, "event_columns", lambda db, name: read.append(name) or real(db, name)
    )
    patched = tables(study, cache.restore(look(study), Settings()))
    assert read == ["P02", "P04"]
    for name, table in whole.by_name.items():
        if name not in ("exclusions", "participant_counts"):  # Pages take these from elsewhere.
            pd.testing.assert_frame_equal(patched.by_name[name], table, obj=name)


def test_a_commit_is_noticed_though_the_files_look_the_same(study, monkeypatch):
    monkeypatch.setattr(sources, "_stamp", lambda file: (1, 1))
    watcher = Watcher([study.folder], Settings())
    studies.add_translator(study, 3)
    watcher.look()
    assert list(watcher.datasets[0].stamps) == ["P01", "P02", "P03", "P04"]


def test_a_withdrawal_erases_the_cache(study):
    cache.save(look(study), Settings(), tables(study))
    assert cache.cache_file(look(study)).stat().st_mode & 0o077 == 0
    withdraw(study.path, "P02")
    assert [path.name for path in study.folder.iterdir()] == ["study.sqlite"]


def test_an_analysis_from_before_a_withdrawal_is_neither_kept_nor_shown(study):
    watcher = Watcher([study.folder], Settings())
    (before,) = watcher.datasets
    watch = watcher.watch(before, Settings())
    snapshot = take(before, Settings(), None, progress=silent)
    withdraw(study.path, "P02")
    watch.snapshot = snapshot
    cache.save(before, Settings(), snapshot.tables)
    assert list(study.folder.glob("cache/*")) == []
    assert watch.snapshot_for(look(study)) is None
    assert set(tables(study, snapshot.tables).by_name["swept"]["participant"]) == {"P01", "P03"}


def test_a_cache_that_does_not_fit_counts_as_none(study, monkeypatch):
    dataset = look(study)
    cache.save(dataset, Settings(), tables(study))
    assert cache.restore(dataset, Settings())
    assert cache.restore(dataset, Settings(pause_ms=300)) is None
    with monkeypatch.context() as patch:
        patch.setattr(cache, "_program", lambda: "another version")
        assert cache.restore(dataset, Settings()) is None
    file = cache.cache_file(dataset)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("more", "no table")
    assert cache.restore(dataset, Settings()) is None
    file.write_bytes(file.read_bytes()[:1000])
    assert cache.restore(dataset, Settings()) is None
