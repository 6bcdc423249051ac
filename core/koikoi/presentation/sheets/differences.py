"""Differences between two variants, in the terms of the rules."""

from typing import Any

from koikoi.lint.diff import Change, differences
from koikoi.lint.idle_mods import why_unfelt
from koikoi.lint.idle_plugins import PluginUse
from koikoi.lint.idle_rows import why_idle
from koikoi.loader.layers.merged_row import TABLES
from koikoi.presentation.words.options import OptionWords, value_in_words
from koikoi.presentation.words.scoring import RowWords, counter_in_words, tags_in_words
from koikoi.presentation.words.settings import TOPICS, SettingWords
from koikoi.rules.rows import Yaku, title_of
from koikoi.rules.variant import Variant

# What follows a yaku's name, for each part of it that can change
_ASPECTS = {
    "points": "",
    "needs": " needs",
    "months": " needs",
    "for_each": " is paid",
    "when": " counts",
    "replaces": " replaces",
    "alone": " may stand alone",
    "prompts": " lets you stop or call",
}


def felt_changes(parent: Variant, variant: Variant) -> list[str]:
    """The changes that affect play, for the top of a rule sheet. The details are further down."""
    lines = []
    for change in differences(parent, variant):
        if change.key == "counters" or why_unfelt(change, parent, variant):
            continue
        if change.key in TABLES and (change.after is None or why_idle(change.after, variant)):
            lines.append(f"{title_of(change.before)}: not played")
        elif change.key in TABLES and change.before is None:
            lines.append(f"{title_of(change.after)}: added")
        elif change.key in ("modifiers", "deal_checks"):
            lines.append(
                f"{title_of(change.after)}, changed: {RowWords(variant).rule(change.after)}"
            )
        elif change.key != "plugins" or change.aspect:
            lines.append(change_in_words(change, parent, variant, "→"))
        elif change.after is None:
            lines.append(f"Plugin {change.subject}: not played")
        elif not PluginUse(variant, change.subject).is_idle:
            lines.append(f"Plugin {change.subject}: added")
    return [f"{line}." for line in dict.fromkeys(lines)]


def change_in_words(change: Change, first: Variant, second: Variant, arrow: str = "->") -> str:
    """One line, such as `Three Brights: 5 -> 6`."""
    if change.key == "plugins":
        return _plugin_change(change, first, second, arrow)
    if not change.subject:
        before, after = (SettingWords(variant)[change.key] for variant in (first, second))
        return f"{TOPICS[change.key]}: {before} {arrow} {after}"
    sides = ((change.before, RowWords(first)), (change.after, RowWords(second)))
    before, after = (_side(change, value, words) for value, words in sides)
    if change.key == "cards":
        return f"The {change.subject.replace('-', ' ')} counts as: {before} {arrow} {after}"
    row = change.after or change.before
    title = f"Counter {row.title}" if change.key == "counters" else title_of(row)
    if change.before is None:
        return f"{title}: added ({after})"
    if change.after is None:
        return f"{title}: removed (was {before})"
    aspect = _ASPECTS[change.aspect] if change.key == "yaku" else ""
    return f"{title}{aspect}: {before} {arrow} {after}"


def _plugin_change(change: Change, first: Variant, second: Variant, arrow: str) -> str:
    if not change.subject:
        return f"Order of plugins: {', '.join(change.before)} {arrow} {', '.join(change.after)}"
    words = OptionWords(first if change.after is None else second, change.subject)
    if option := change.aspect:
        before, after = (
            value_in_words(options[option]) if option in options else "not set"
            for options in (change.before, change.after)
        )
        return f"Plugin {change.subject}: {words.label(option)}: {before} {arrow} {after}"
    on = f"on ({'; '.join(options)})" if (options := words.in_force()) else "on"
    before, after = ("off", on) if change.before is None else (on, "off")
    return f"Plugin {change.subject}: {before} {arrow} {after}"


def _side(change: Change, value: Any, words: RowWords) -> str:
    if value is None:
        return "off"
    if change.key == "cards":
        return tags_in_words(value)
    if change.key == "counters":
        return counter_in_words(value, SettingWords(words.variant).side)
    if isinstance(value, Yaku):
        return _yaku_side(value, change.aspect, words)
    return words.rule(value)


def _yaku_side(yaku: Yaku, aspect: str, words: RowWords) -> str:
    conditions = words.conditions(yaku)
    points = words.formulas.amount(yaku.points)
    return {
        "points": points,
        "needs": words.cards_for(yaku),
        "months": words.cards_for(yaku),
        "for_each": "for each such set" if yaku.for_each else "once",
        "prompts": "yes" if yaku.prompts else "no",
        "when": {"": "always", "never": "never"}.get(conditions, f"if {conditions}"),
        "replaces": words.replaced(yaku) or "nothing",
        "alone": "yes" if yaku.alone else "no",
    }.get(aspect) or f"{words.yaku_points(yaku)}: {words.rule(yaku)}"
