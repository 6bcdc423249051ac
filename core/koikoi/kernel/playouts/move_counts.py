"""Bounds the counts of plugins' moves, since a plugin may invent names without end."""

from collections import defaultdict
from collections.abc import Iterable

MOST_NAMES = 20  # for each plugin

# A plugin, the word "move" or "answer", and the name of one, whichever cards go with it
MoveName = tuple[str, str, str]


def kept_names(names: Iterable[MoveName]) -> list[MoveName]:
    """The names to go on counting: each plugin's shortest, with its moves before its answers.

    A name that is kept from a whole study is also kept from any part of it. So its counts are
    exact, however the study was cut up.
    """
    by_plugin = defaultdict(list)
    for one in sorted(names, key=lambda one: (one[1] != "move", len(one[2]), one[2])):
        by_plugin[one[0]].append(one)
    return [one for plugin in sorted(by_plugin) for one in by_plugin[plugin][:MOST_NAMES]]
