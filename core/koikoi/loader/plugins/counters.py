"""Checks the counters that a plugin keeps."""

from collections.abc import Mapping
from dataclasses import replace

from koikoi.hooks.loading import Plugin
from koikoi.kernel import codes
from koikoi.loader.layers.merge import Merged
from koikoi.rules.counters import Counter
from koikoi.rules.texts import is_text, language_code
from koikoi.util.messages import any_of, code, msg, translated
from koikoi.util.text import fold, quote

_CHOICES = {"holds": ("number", "cards"), "per": ("side", "table"), "lasts": ("deal", "match")}


def add_counters(plugin: Plugin, merged: Merged) -> None:
    """Put a plugin's counters into `merged`. Raises PluginError."""
    for counter in plugin.items("koikoi_counters", Counter) or ():
        if problem := _problem(counter, merged):
            hook = plugin.hooks["koikoi_counters"]
            raise hook.fault(
                msg("cannot add the counter {id}: {problem}", id=quote(counter.id), problem=problem)
            )
        least = 0 if counter.holds == "cards" else counter.least
        name, description = _text(counter.name), _text(counter.description)
        counter = replace(counter, least=least, name=name, description=description)
        merged.counters[fold(counter.id)] = counter


def _text(given: str | Mapping[str, str]) -> str:
    if isinstance(given, str):
        return given
    return translated({language_code(lang) or lang: words for lang, words in given.items()})


def _problem(counter: Counter, merged: Merged) -> str:
    if not (isinstance(counter.id, str) and is_text(counter.name) and is_text(counter.description)):
        return msg("its id, name and description must be text")
    if not counter.id.strip() or fold(counter.id) in merged.counters:
        return msg("it needs an id that no other counter has")
    for key, choices in _CHOICES.items():
        if getattr(counter, key) not in choices:
            return msg("{key} must be {allowed}", key=code(key), allowed=any_of(map(code, choices)))
    if type(counter.start) is not int or abs(counter.start) > codes.MAX_VALUE:
        return msg("start must be a whole number within ±{limit:,}", limit=codes.MAX_VALUE)
    if counter.holds == "cards" and counter.start:
        return msg("one that holds cards starts empty, so it takes no start")
    least = counter.start if counter.least is None else counter.least
    if type(least) is not int or not -codes.MAX_VALUE <= least <= counter.start:
        return msg("least must be a whole number, and no more than start")
    if len(merged.counters) == codes.MAX_COUNTERS:
        return msg("a variant has at most {n}", context="counters", n=codes.MAX_COUNTERS)
    return ""
