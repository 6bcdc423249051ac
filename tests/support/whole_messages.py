"""Fails any test during which koikoi's own code tests, splits, glues or rewrites a message.

A message is a `str`, so all of that would work, and give English to every reader.
"""

import sys
from pathlib import Path

import koikoi
import koikoi_plugins
from koikoi.util import messages

_SOURCES = tuple(str(Path(package.__file__).parent) for package in (koikoi, koikoi_plugins))
_METHODS = """
    __add__ __contains__ __format__ __getitem__ __mod__ capitalize casefold center endswith find
    format index ljust lower lstrip partition removeprefix removesuffix replace rjust rpartition
    rsplit rstrip split splitlines startswith strip title upper
"""


def _guarded(name, method):
    def guarded(message, *arguments, **options):
        file = sys._getframe(1).f_code.co_filename
        if file.startswith(_SOURCES) and file != messages.__file__:
            raise AssertionError(f"{name} is applied to the message {str(message)!r}")
        return method(message, *arguments, **options)

    return guarded


def install():
    # An author's own text is left alone, since a name may well be folded or sorted.
    for kind in set(messages.Text.__subclasses__()) - {messages.Translated}:
        for name in _METHODS.split():
            setattr(kind, name, _guarded(name, getattr(str, name)))
        kind.__radd__ = _guarded("+", lambda message, other: str.__add__(other, message))
