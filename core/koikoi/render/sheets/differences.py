"""Differences between two variants, in the terms of the rules."""

from typing import Any

from koikoi.analysis.diff import Change
from koikoi.rules.rows import Modifier, Yaku, title_of
from koikoi.rules.variant import Variant
from koikoi.words.options import OptionWords, value_in_words
from koikoi.words.rows import RowWords, setting_in_words, tags_in_words


def change_in_words(change: Change, first: Variant, second: Variant) -> str:
    """One line, such as `Three Brights: 5 -> 6`."""
    if change.key == "plugins":
        return _plugin_change(change, first, second)
    sides = ((change.before, RowWords(first)), (change.after, RowWords(second)))
    before, after = (_side(change, value, words) for value, words in sides)
    if change.key == "cards":
        return f"The {change.subject.replace('-', ' ')} counts as: {before} -> {after}"
    if not change.subject:
        return f"{change.key.replace('_', ' ').capitalize()}: {before} -> {after}"
    title = title_of(change.after or change.before)
    if change.before is None:
        return f"{title}: added ({after})"
    if change.after is None:
        return f"{title}: removed (was {before})"
    aspects = {
        "needs": " needs",
        "when": " counts",
        "replaces": " replaces",
        "alone": " may stand alone",
    }
    aspect = aspects.get(change.aspect, "") if change.key == "yaku" else ""
    return f"{title}{aspect}: {before} -> {after}"


def _plugin_change(change: Change, first: Variant, second: Variant) -> str:
    if not change.subject:
        return f"Order of plugins: {', '.join(change.before)} -> {', '.join(change.after)}"
    words = OptionWords(first if change.after is None else second, change.subject)
    if option := change.aspect:
        before, after = (
            value_in_words(options[option]) if option in options else "not set"
            for options in (change.before, change.after)
        )
        return f"Plugin {change.subject}: {words.label(option)}: {before} -> {after}"
    on = f"on ({'; '.join(options)})" if (options := words.in_force()) else "on"
    before, after = ("off", on) if change.before is None else (on, "off")
    return f"Plugin {change.subject}: {before} -> {after}"


def _side(change: Change, value: Any, words: RowWords) -> str:
    if value is None:
        return "off"
    if change.key == "cards":
        return tags_in_words(value)
    if isinstance(value, Yaku):
        return _yaku_side(value, change.aspect, words)
    if change.subject:
        return words.modifier(value) if isinstance(value, Modifier) else words.deal_check(value)
    if change.key == "may_call":
        return (
            f"if {words.formulas.condition(value)}"
            if isinstance(value, str)
            else words.formulas.condition(value)
        )
    return words.formulas.amount(value) if change.key == "stop_minimum" else setting_in_words(value)


def _yaku_side(yaku: Yaku, aspect: str, words: RowWords) -> str:
    conditions = words.conditions(yaku)
    points = words.formulas.amount(yaku.points)
    return {
        "points": points,
        "needs": words.needs(yaku.needs),
        "when": conditions
        if conditions == "never"
        else f"if {conditions}"
        if conditions
        else "always",
        "replaces": words.replaced(yaku) or "nothing",
        "alone": "yes" if yaku.alone else "no",
    }.get(aspect) or f"{words.yaku_points(yaku)}: {words.yaku(yaku).removesuffix('.')}"
