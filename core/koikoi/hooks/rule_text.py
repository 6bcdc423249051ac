"""A plugin's paragraphs and tables for the rule sheet."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from koikoi.hooks import specs
from koikoi.hooks.loading import Plugin
from koikoi.hooks.sheet_parts import Paragraph, RuleTable
from koikoi.hooks.validation import parameters_of
from koikoi.rules.plugin_code import PluginCode, summary_of
from koikoi.rules.variant import Variant
from koikoi.util.messages import Text, msg, translated
from koikoi.util.text import fold, quote, suggest

HOOK = "koikoi_rule_text"
# The keys whose rows each have a sentence, which `modifiers.ID` and the like stand for
_TABLES = ("yaku", "modifiers", "deal_checks", "counters")
_WITH_NO_SENTENCE = (
    *("name", "description", "source", "notes", "game", "call", "eleventh_month"),
    *("yaku", "descriptions", "plugins", "warnings"),
)
REPLACEABLE = [
    spec.name
    for spec in fields(Variant)
    if spec.name[0] != "_" and spec.name not in _WITH_NO_SENTENCE
]


@dataclass(frozen=True, eq=False)
class Passage:
    """A checked `Paragraph`. The keys that it `replaces` are folded."""

    text: str
    replaces: frozenset[str] = frozenset()


@dataclass(frozen=True)
class TextTable:
    """A table on a rule sheet, all of whose cells are text."""

    title: str
    headings: list[str]
    rows: list[list[str]]


def rule_text(plugin: Plugin, variant: Variant) -> list[str]:
    """The paragraphs among a plugin's `sheet_parts`."""
    parts = sheet_parts(plugin, variant)
    return [part.text for part in parts if isinstance(part, Passage) and part.text]


def sheet_parts(plugin: Plugin, variant: Variant) -> list[Passage | TextTable]:
    """What its `koikoi_rule_text` returns, or by default its docstrings. Raises PluginError."""
    if HOOK not in plugin.hooks:
        return [*map(Passage, _docstrings(plugin))]
    hook, answer = plugin.hooks[HOOK], plugin.call(HOOK, variant=variant)
    parts: list[Passage | TextTable] = []
    for part in answer if _is_several(answer) else ["" if answer is None else answer]:
        if isinstance(part, RuleTable):
            parts.append(_table(part, hook))
        elif isinstance(part, Paragraph):
            # One with no words still takes koikoi's own sentence away.
            parts.append(Passage(_text(part.text, hook), _keys(part.replaces, variant, hook)))
        elif text := _text(part, hook):
            parts.append(Passage(text))
    return parts


def _text(text: Any, hook: PluginCode) -> str:
    if isinstance(text, Mapping) and text and all(map(_is_text, (*text, *text.values()))):
        text = translated({lang: _on_one_line(words) for lang, words in text.items()})
    if not _is_text(text):
        raise hook.wrong(text, msg("text, or a mapping from languages to text"))
    return _on_one_line(text)


def _keys(replaces: Any, variant: Variant, hook: PluginCode) -> frozenset[str]:
    keys = list(replaces) if _is_several(replaces) else [replaces]
    if not all(map(_is_text, keys)):
        raise hook.wrong(replaces, msg("a key or a list of keys as what a Paragraph replaces"))
    # The document also has the rows that are switched off.
    document = variant.to_document()
    rows = (f"{t}.{row}" for t in _TABLES for row in (*getattr(variant, t), *document.get(t, ())))
    known = {fold(key): key for key in (*REPLACEABLE, *rows)}
    for key in keys:
        if fold(key) not in known:
            problem = msg(
                "returned a Paragraph that replaces {key}, which is not a key with a sentence on "
                "the rule sheet. {hint}",
                key=quote(key),
                hint=suggest(key, known.values()),
            )
            raise hook.fault(problem)
    return frozenset(map(fold, keys))


def _table(table: RuleTable, hook: PluginCode) -> TextTable:
    if not (_is_several(table.headings) and (headings := list(table.headings))):
        raise hook.wrong(table.headings, msg("a list of one or more headings in a RuleTable"))
    rows = []
    for row in table.rows if _is_several(table.rows) else [table.rows]:
        if not _is_several(row) or len(cells := list(row)) != len(headings):
            expected = msg(
                "a list of {n} cell for each row of this RuleTable",
                "a list of {n} cells for each row of this RuleTable",
                n=len(headings),
            )
            raise hook.wrong(row, expected)
        rows.append([str(cell) if type(cell) is int else _text(cell, hook) for cell in cells])
    return TextTable(_text(table.title, hook), [_text(one, hook) for one in headings], rows)


def _is_several(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _on_one_line(text: str) -> str:
    return text if isinstance(text, Text) else " ".join(text.split())


def _docstrings(plugin: Plugin) -> list[str]:
    """Those of the module and of the hooks that run in play, which are the ones given history."""
    in_play = [name for name in plugin.hooks if "history" in parameters_of(getattr(specs, name))]
    rules = [plugin.hooks[name].function for name in in_play]
    # In the author's own order, since one sentence may lean on the one before
    rules.sort(key=lambda rule: rule.__code__.co_firstlineno if inspect.isfunction(rule) else 0)
    return list(filter(None, map(summary_of, [plugin.module, *rules])))
