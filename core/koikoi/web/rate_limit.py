"""Limits how often a client may send requests or messages."""

import time

from koikoi.util.messages import msg
from koikoi.web.refusals import RefusedError


class RateLimit:
    """A token bucket, which gains `per_second` tokens a second and holds `at_once`."""

    def __init__(self, per_second: int, at_once: int) -> None:
        self._per_second = per_second
        self._at_once = at_once
        self._left = float(at_once)
        self._counted_at = time.monotonic()

    def spend(self) -> None:
        """Take a token. Raises RefusedError if none is left."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._per_second, self._at_once)
        self._counted_at = now
        if self._left < 1:
            words = msg(
                "That is too many requests: over the limit of {n} a second. Wait a moment.",
                n=self._per_second,
            )
            raise RefusedError(words, 429)
        self._left -= 1
