"""How often someone may ask."""

import time

from koikoi.web.refusals import RefusedError


class Allowance:
    """`per_second` requests a second, of which `at_once` can be saved up."""

    def __init__(self, per_second: int, at_once: int) -> None:
        self._per_second = per_second
        self._at_once = at_once
        self._left = float(at_once)
        self._counted_at = time.monotonic()

    def spend(self) -> None:
        """Raises RefusedError if none is left."""
        now = time.monotonic()
        self._left = min(self._left + (now - self._counted_at) * self._per_second, self._at_once)
        self._counted_at = now
        if self._left < 1:
            limit = f"the limit of {self._per_second} a second"
            raise RefusedError(f"That is too many requests: over {limit}. Wait a moment.", 429)
        self._left -= 1
