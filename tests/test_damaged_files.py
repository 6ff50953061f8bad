"""A short run of benchmarks/fuzzing.py."""

import pytest

from tests.fuzzing import KINDS, QUICK, prepare, read_damaged


@pytest.mark.parametrize("name", KINDS)
def test_a_damaged_file_is_read_or_refused_with_a_message(tmp_path, name):
    sound = prepare(name, tmp_path / name)
    for seed in range(30 if name in QUICK else 3):
        assert isinstance(read_damaged(name, sound, seed), bool)
