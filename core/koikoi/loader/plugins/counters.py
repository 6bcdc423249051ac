"""Checks the counters that a plugin keeps."""

from koikoi.hooks.loading import Plugin
from koikoi.kernel import codes
from koikoi.loader.layers.merge import Merged
from koikoi.rules.counters import Counter
from koikoi.util.text import fold, join_words, quote

_CHOICES = {"per": ("side", "table"), "lasts": ("deal", "match")}


def add_counters(plugin: Plugin, merged: Merged) -> None:
    """Put a plugin's counters into `merged`. Raises PluginError."""
    for counter in plugin.items("koikoi_counters", Counter) or ():
        if problem := _problem(counter, merged):
            hook = plugin.hooks["koikoi_counters"]
            raise hook.fault(f"cannot add the counter {quote(str(counter.id))}: {problem}")
        merged.counters[fold(counter.id)] = counter


def _problem(counter: Counter, merged: Merged) -> str:
    if not all(isinstance(text, str) for text in (counter.id, counter.name, counter.description)):
        return "its id, name and description must be text"
    if not counter.id.strip() or fold(counter.id) in merged.counters:
        return "it needs an id that no other counter has"
    for key, choices in _CHOICES.items():
        if getattr(counter, key) not in choices:
            return f"{key} must be {join_words(choices, 'or')}"
    if type(counter.start) is not int or abs(counter.start) > codes.MAX_VALUE:
        return f"start must be a whole number within ±{codes.MAX_VALUE:,}"
    least = counter.least
    if least is not None and not (
        type(least) is int and -codes.MAX_VALUE <= least <= counter.start
    ):
        return "least must be a whole number, and no more than start"
    if len(merged.counters) == codes.MAX_COUNTERS:
        return f"a variant has at most {codes.MAX_COUNTERS}"
    return ""
