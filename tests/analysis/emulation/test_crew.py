import os
import time
from pathlib import Path

import pytest

from tprlab.analysis.emulation import crew


class Squaring:
    """Here it holds on to its second task until a helper has taken one."""

    def __init__(self, sign, fault):
        self.home, self.sign, self.fault = os.getpid(), sign, fault

    def __call__(self, number):
        if os.getpid() != self.home:
            self.sign.write_text(str(os.getpid()))
            if self.fault == "dies":
                os._exit(1)
        deadline = time.monotonic() + 60
        while number and not self.sign.exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        return number**2, os.getpid()


@pytest.mark.parametrize(("fault", "processes"), [(None, 2), ("dies", 1)])
def test_helpers_share_the_work_and_none_is_lost_or_left(tmp_path, monkeypatch, fault, processes):
    monkeypatch.setattr(crew, "WORTH_A_HELPER_S", 0)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    with crew.Crew(Squaring(tmp_path / "sign", fault), 2) as team:
        results = sorted(team.run(range(6)))
        assert [result for _, (result, _) in team.run([7])] == [49]
    assert [(task, result) for task, (result, _) in results] == [(n, n * n) for n in range(6)]
    assert len({pid for _, (_, pid) in results}) == processes
    assert not Path("/proc", (tmp_path / "sign").read_text()).exists()


def test_quick_work_starts_no_process(monkeypatch):
    monkeypatch.setattr(crew, "Worker", None)
    with crew.Crew(abs, 8) as team:
        assert list(team.run([-1, -2])) == [(-1, 1), (-2, 2)]
