"""Limits on what one link can send, far above what a person produces."""

import time
from dataclasses import dataclass, field

MAX_REQUEST_BYTES = 2_000_000
MAX_RECORDED_BYTES = 500_000_000
"""For one participant. An hour of typing with suggestions comes to about 10 MB."""


@dataclass
class RateLimit:
    """A token bucket for each link. It is asked only about valid links, which bounds its size."""

    per_second: float
    burst: float
    _buckets: dict[str, tuple[float, float]] = field(default_factory=dict)

    def allows(self, link: str) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.get(link, (self.burst, now))
        tokens = min(self.burst, tokens + (now - then) * self.per_second)
        allowed = tokens >= 1
        self._buckets[link] = tokens - allowed, now
        return allowed


@dataclass
class Limits:
    """Suggestions have their own, so that asking for too many never holds up the log."""

    batches: RateLimit = field(default_factory=lambda: RateLimit(per_second=20, burst=500))
    suggestions: RateLimit = field(default_factory=lambda: RateLimit(per_second=100, burst=2_000))
    pages: RateLimit = field(default_factory=lambda: RateLimit(per_second=2, burst=200))
    assistant: RateLimit = field(default_factory=lambda: RateLimit(per_second=0.2, burst=30))
    sign_ups: RateLimit = field(default_factory=lambda: RateLimit(per_second=5, burst=1_000))
