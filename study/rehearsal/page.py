"""A simulated browser page: it speaks to the server as the editor does, and keeps the time."""

import http.client
import json
import time
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from ...texts.errors import InputError
from ..events import MAX_BATCH

GATHER_MS = 1000

Json = dict[str, Any]


class RefusedError(InputError):
    pass


@dataclass
class Traffic:
    events_sent: int = 0
    failed_suggestions: int = 0
    suggestion_ms: list[float] = field(default_factory=list)
    failed_look_ups: int = 0
    look_up_ms: list[float] = field(default_factory=list)
    acknowledgement_ms: list[float] = field(default_factory=list)


class Page:
    def __init__(self, link: str, *, realtime: bool) -> None:
        address = urlsplit(link)
        self._connection = http.client.HTTPConnection(address.netloc)
        self._path = address.path
        self._realtime = realtime
        self._unsent: list[Json] = []
        self._load = 0
        self._started = time.perf_counter()
        self._wall = time.time() * 1000
        self._sent_at = 0.0
        self.traffic = Traffic()
        self.now = 0.0
        self.seq = 0
        self.where: Json = {}
        """The step, segment and visit that events are recorded in."""
        self.terms: dict[int, dict[str, str]] = {}
        """The participant's own, by shelf."""

    def ask(self, call: str, body: Json | None = None) -> Json:
        if self._realtime and self.now - self._sent_at > 60_000:
            self._connection.close()  # The server does not keep an idle connection for ever.
        self._connection.request("POST", f"{self._path}/{call}", json.dumps(body or {}).encode())
        response = self._connection.getresponse()
        answer = json.loads(response.read())
        if response.status != 200:
            raise RefusedError(f'The server refused "{call}" in the rehearsal: {answer["refused"]}')
        return answer

    def timed(self, call: str, body: Json) -> tuple[Json, float]:
        """The answer, and the milliseconds from sending to receipt."""
        start = time.perf_counter()
        answer = self.ask(call, body)
        return answer, (time.perf_counter() - start) * 1000

    def load(self) -> Json:
        """Start a new page load, with its own clock, and give the path that is left."""
        self.flush()
        path = self.ask("resume")
        self._load, self.seq, self.where = path["load"], 0, {}
        self._wall += self.now
        self._started, self.now, self._sent_at = time.perf_counter(), 0.0, 0.0
        return path

    def record(self, kind: str, **fields: Any) -> int:
        self.seq += 1
        times = {"time": round(self.now, 1), "wall": round(self._wall + self.now)}
        self._unsent.append({"seq": self.seq, "kind": kind, **times, **self.where, **fields})
        if len(self._unsent) >= MAX_BATCH // 4:
            self.flush()
        return self.seq

    def wait(self, ms: float) -> None:
        self.now += ms
        if self._realtime:
            if self.now - self._sent_at >= GATHER_MS:
                self.flush()
            time.sleep(max(0, self._started + self.now / 1000 - time.perf_counter()))

    def skip(self, seconds: float) -> None:
        """Let time pass that even a rehearsal in real time does not wait for."""
        self.now += seconds * 1000
        self._started -= seconds

    def flush(self) -> None:
        if self._unsent:
            _, ms = self.timed("events", {"load": self._load, "events": self._unsent})
            self.traffic.acknowledgement_ms.append(ms)
            self.traffic.events_sent += len(self._unsent)
            self._unsent, self._sent_at = [], self.now

    def close(self) -> None:
        self._connection.close()
