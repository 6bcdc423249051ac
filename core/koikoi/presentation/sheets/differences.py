"""Differences between two variants, in the terms of the rules."""

from typing import Any

from koikoi.lint.diff import Change, differences
from koikoi.lint.idle_mods import why_unfelt
from koikoi.lint.idle_plugins import PluginUse
from koikoi.lint.idle_rows import why_idle
from koikoi.loader.layers.merged_row import TABLES
from koikoi.presentation.words.card_sets import tags_in_words, whole_set
from koikoi.presentation.words.options import OptionWords
from koikoi.presentation.words.people import handicap_in_words, handicap_of, sitting_out_in_words
from koikoi.presentation.words.phrases import NOTHING, YES_OR_NO, credited, labelled, with_full_stop
from koikoi.presentation.words.scoring import RowWords, counter_in_words
from koikoi.presentation.words.settings import ALWAYS, NEVER, TOPICS, SettingWords
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.rows import Yaku, conditions_of, title_of
from koikoi.rules.variant import Variant
from koikoi.util.messages import code, joined, listed, msg, tagged

_ADDED, _NOT_PLAYED = msg("added", context="a rule"), msg("not played", context="a rule")
_ON, _OFF = msg("on", context="a plugin"), msg("off", context="a plugin")


def felt_changes(parent: Variant, variant: Variant) -> list[str]:
    """The changes that affect play, for the top of a rule sheet. The details are further down."""
    lines = []
    for change in differences(parent, variant):
        if change.key == "counters" or why_unfelt(change, parent, variant):
            continue
        if change.key in TABLES and (change.after is None or why_idle(change.after, variant)):
            lines.append(labelled(title_of(change.before or change.after), _NOT_PLAYED))
        elif change.key in TABLES and change.before is None:
            lines.append(labelled(title_of(change.after), _ADDED))
        elif change.key in ("modifiers", "deal_checks"):
            changed = msg("{name}, changed", name=title_of(change.after))
            lines.append(labelled(changed, RowWords(variant).rule(change.after)))
        elif change.key != "plugins" or change.aspect:
            lines.append(change_in_words(change, parent, variant, "→"))
        elif change.after is None:
            lines.append(labelled(_plugin(change), _NOT_PLAYED))
        elif not PluginUse(variant, change.subject).is_idle:
            lines.append(labelled(_plugin(change), _ADDED))
    return [with_full_stop(line) for line in dict.fromkeys(lines)]


def change_in_words(change: Change, first: Variant, second: Variant, arrow: str = "->") -> str:
    """One line, such as `Three Brights: 5 -> 6`. What changed is a span with the tag `subject`."""
    before, after = (
        _side(change, value, variant)
        for value, variant in ((change.before, first), (change.after, second))
    )
    if change.key != "plugins" and change.subject and change.before is None:
        told: str = msg("added ({rule})", rule=after)
    elif change.key != "plugins" and change.subject and change.after is None:
        told = msg("removed (was {rule})", rule=before)
    else:
        told = joined((before, after), f" {arrow} ")
    return labelled(tagged(_subject(change, second), subject=change.key), told)


def _plugin(change: Change) -> str:
    return msg("Plugin {plugin}", plugin=rule_name(change.subject))


def _subject(change: Change, second: Variant) -> str:
    if change.key == "handicaps":
        return handicap_of(change.aspect, second)
    if not change.subject:
        return msg("Order of plugins") if change.key == "plugins" else TOPICS[change.key]
    row = change.after or change.before
    match change.key:
        case "plugins" if change.aspect:
            label = OptionWords(second, change.subject).label(change.aspect, *change.within)
            return credited(_plugin(change), label)
        case "plugins":
            return _plugin(change)
        case "cards":
            return msg("{Card} counts as", card=whole_set(change.subject))
        case "counters":
            return msg("Counter {counter}", counter=row.title)
        case "yaku" if change.aspect:
            return aspects_of(title_of(row))[change.aspect]
    return title_of(row)


def aspects_of(yaku: str) -> dict[str, str]:
    """The subject of a line for each part of a yaku that can change."""
    return {
        "points": yaku,
        **dict.fromkeys(("needs", "months"), msg("{yaku} needs", yaku=yaku)),
        "for_each": msg("{yaku} is paid", yaku=yaku),
        "when": msg("{yaku} counts", yaku=yaku),
        "replaces": msg("{yaku} replaces", yaku=yaku),
        "alone": msg("{yaku} may stand alone", yaku=yaku),
        "prompts": msg("{yaku} lets you stop or call", yaku=yaku),
    }


def _side(change: Change, value: Any, variant: Variant) -> str:
    """How one of the two variants has what changed."""
    if change.key == "plugins":
        return _plugin_side(change, value, variant)
    if change.key == "handicaps":
        return handicap_in_words(value)
    if change.key == "sitting_out":
        return sitting_out_in_words(variant.sitting_out)[change.aspect]
    if not change.subject:
        return SettingWords(variant)[change.key]
    if value is None:
        return ""
    if change.key == "cards":
        return tags_in_words(value)
    if change.key == "counters":
        return counter_in_words(value, SettingWords(variant).side)
    if isinstance(value, Yaku):
        return _yaku_side(value, change.aspect, RowWords(variant))
    return RowWords(variant).rule(value)


def _plugin_side(change: Change, value: Any, variant: Variant) -> str:
    if not change.subject:
        return listed(map(code, value))
    if value is None:
        return _OFF
    words = OptionWords(variant, change.subject)
    if change.aspect:
        return words.value(change.aspect, *change.within)
    if options := words.in_force(whole_tables=False):
        return msg("on ({options})", options=joined(options, msg("; ", context="between options")))
    return _ON


def _yaku_side(yaku: Yaku, aspect: str, words: RowWords) -> str:
    when = NEVER if 0 in conditions_of(yaku) else ALWAYS
    if when is ALWAYS and (condition := words.conditions(yaku)):
        when = msg("if {condition}", condition=condition)
    return {
        "points": words.formulas.amount(yaku.points),
        "needs": words.cards_for(yaku),
        "months": words.cards_for(yaku),
        "for_each": msg("for each such set") if yaku.for_each else msg("once", context="is paid"),
        "prompts": YES_OR_NO[yaku.prompts],
        "when": when,
        "replaces": words.replaced(yaku) or NOTHING,
        "alone": YES_OR_NO[yaku.alone],
    }.get(aspect) or labelled(words.worth(yaku), words.rule(yaku))
