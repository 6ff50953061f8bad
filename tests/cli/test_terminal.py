import io
import itertools
import logging
import sys

import pytest

from tests.studies import eventually
from tprlab.cli import terminal


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "monotonic", itertools.count(step=61).__next__)


def test_work_that_reports_nothing_still_shows_a_clock(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    with terminal.progress_bars():
        eventually(lambda: "Working, 0:03:03 so far" in screen.getvalue())


def test_a_log_file_gets_only_the_finished_bars(capsys):
    with terminal.progress_bars() as progress:
        progress("Reading [a]", 1, 2)
        progress("Reading [a]", 2, 2)
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert (printed.out, line[:11], line.split()[-2]) == ("", "Reading [a]", "100%")


def test_a_warning_is_printed_where_the_bars_were_so_that_they_do_not_erase_it(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    logger = logging.Logger("tprlab")
    with monkeypatch.context() as patch:
        patch.setattr(logging, "getLogger", lambda _: logger)
        terminal.show_study_news()
    with terminal.progress_bars():
        eventually(lambda: "Working" in screen.getvalue())
        logger.warning("The protocol has changed.")
    before = screen.getvalue().partition("The protocol has changed.")[0]
    assert "Working" not in before.rpartition("\x1b[2K")[2]
