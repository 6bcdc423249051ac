"""What a worker keeps from one job to the next. Any worker can do without it."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_THINGS = 500
_things: dict[Hashable, tuple[float, Any]] = {}  # from the longest unused


def put(key: Hashable, thing: object) -> None:
    _things.pop(key, None)
    _things[key] = time.monotonic(), thing
    if len(_things) > _MOST_THINGS:
        del _things[next(iter(_things))]


def get(key: Hashable) -> Any:
    """The thing, or None if it is not there."""
    if key not in _things:
        return None
    put(key, thing := _things[key][1])
    return thing


def kept(key: Hashable, make: Callable[[], T]) -> T:
    """The thing, which is made if it is not there."""
    thing: T = get(key) or make()
    put(key, thing)
    return thing


def sweep(idle_seconds: float) -> int:
    """Drop what has lain unused for so long, and say how many things that was."""
    now = time.monotonic()
    idle = [key for key, (used_at, _) in _things.items() if now - used_at >= idle_seconds]
    for key in idle:
        del _things[key]
    return len(idle)
