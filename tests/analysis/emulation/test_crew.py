import os
import time
from pathlib import Path

import pandas as pd
import pytest

from tests.studies import T5
from tprlab import analysis, engines
from tprlab.analysis.emulation import crew, run
from tprlab.analysis.emulation.task import Emulation, UsedEngine
from tprlab.study.protocol.conditions import Condition
from tprlab.study.typist import ideal_keystrokes
from tprlab.texts.progress import silent

PAIRS = tuple((f"We have {count} books.", f"On a {count} bouquins.") for count in range(2, 6))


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


@pytest.fixture
def helped(monkeypatch):
    """All but the first task are left to a helper."""
    first = crew.Crew._next

    def helpers_next(self):
        if not self._helpers:
            return first(self)
        task, result = self._returned.get(timeout=300)
        assert result
        return task, result

    monkeypatch.setattr(crew, "WORTH_A_HELPER_S", 0)
    monkeypatch.setattr(crew.Crew, "_next", helpers_next)
    monkeypatch.setattr(run, "all_cores", lambda: 2)


def test_a_corpus_gives_the_same_in_several_processes(helped, monkeypatch, tmp_path):
    monkeypatch.setattr("tprlab.analysis.emulation.journal.cache_root", lambda: tmp_path)
    options = {"source": "en", "target": "fr", "learn": True, "thresholds": 0.9}
    alone, shared = (analysis.emulate(PAIRS, T5, jobs=jobs, **options) for jobs in (1, 2))
    pd.testing.assert_frame_equal(alone.segments, shared.segments)
    pd.testing.assert_frame_equal(alone.active, shared.active)


def test_a_helper_puts_a_studys_engine_back_as_it_stood(helped, tmp_path):
    engine = engines.load(T5, source="en", target="fr").fork()
    used = UsedEngine(T5, engine.identity, "en", "fr", tmp_path)
    condition = Condition.model_validate({"preset": "itp", "learning": "own"})
    tasks, expected = {}, {}
    for row, (source, final) in enumerate(PAIRS):
        tasks[row] = Emulation(source, final, condition, None, used, PAIRS[:row])
        expected[row] = ideal_keystrokes(final, condition, None, engine.open(source))
        engine.learn(source, final)
    assert expected[0] > expected[3]
    assert run.emulate_all(tasks, use_engines=True, progress=silent) == (expected, [])
