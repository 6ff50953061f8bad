"""A short run of benchmarks/fuzzing.py."""

import pytest

from tests.fuzzing import KINDS, QUICK, prepare, read_damaged


@pytest.mark.parametrize("name", KINDS)
def test_a_damaged_file_is_read_or_refused_with_a_message(tmp_path, name):
    sound = prepare(name, tmp_path / name)
    seeds = range(20 if name in QUICK else 2)
    # Any exception but the one that is meant for the user comes through.
    read = [read_damaged(name, sound, seed, measure=False) for seed in seeds]
    assert name not in QUICK or set(read) == {True, False}
