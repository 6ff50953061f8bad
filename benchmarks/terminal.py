"""Running a command at a terminal, and timing what its user sees."""

import os
import pty
import re
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_READY = "Ctrl+C"
_REDRAWN_WITHIN_S = 0.5


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    """With those of its workers."""
    megabytes: float
    """Of its largest process."""
    news: list[tuple[float, str]]
    """Each line that was not on the screen already, and when it came."""

    @property
    def silence(self) -> float:
        return max(b - a for a, b in pairwise([0, *(at for at, _ in self.news), self.seconds]))


def run(command: Sequence[str], folder: Path) -> Run:
    """Until it ends or, if it is a server, until it has printed its links."""
    screen, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "120"}
    began, ready, news = time.perf_counter(), None, []
    process = subprocess.Popen(command, cwd=folder, env=environment, **streams)
    os.close(terminal)
    for at, line in _new_lines(screen):
        if not ready:
            news.append((at - began, line))
        if _READY in line:
            ready = at
            process.terminate()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = (ready or time.perf_counter()) - began
    process.returncode = os.waitstatus_to_exitcode(status)
    os.close(screen)
    if process.returncode and not ready:
        raise SystemExit("\n".join([f"{' '.join(command)} failed:", *(t for _, t in news[-20:])]))
    return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, news)


def _new_lines(screen: int) -> Iterator[tuple[float, str]]:
    """A bar that is only drawn again, just as it was, is no news."""
    drawn: dict[str, float] = {}
    with suppress(OSError):  # Which is how Linux says that the other end has closed.
        while chunk := os.read(screen, 65_536):
            now = time.perf_counter()
            for line in _ESCAPES.sub("", chunk.decode(errors="ignore")).splitlines():
                if line.strip() and now - drawn.get(line, 0) > _REDRAWN_WITHIN_S:
                    yield now, line
                drawn[line] = now
