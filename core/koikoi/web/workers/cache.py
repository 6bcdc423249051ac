"""A worker's cache, which drops the least recently used values. No job depends on a hit."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_ENTRIES = 500
_entries: dict[Hashable, tuple[float, Any]] = {}  # the least recently used first


def put(key: Hashable, value: object) -> None:
    _entries.pop(key, None)
    _entries[key] = time.monotonic(), value
    if len(_entries) > _MOST_ENTRIES:
        del _entries[next(iter(_entries))]


def get(key: Hashable) -> Any:
    """The cached value, or None."""
    if key not in _entries:
        return None
    put(key, value := _entries[key][1])
    return value


def get_or_create(key: Hashable, create: Callable[[], T]) -> T:
    value: T = get(key) or create()
    put(key, value)
    return value


def sweep(idle_seconds: float) -> int:
    """Drop the entries that have been unused for `idle_seconds`, and return how many they were."""
    now = time.monotonic()
    idle = [key for key, (used_at, _) in _entries.items() if now - used_at >= idle_seconds]
    for key in idle:
        del _entries[key]
    return len(idle)
