"""A plugin's paragraphs for the rule sheet."""

import inspect
from collections.abc import Iterable, Mapping

from koikoi.hooks import specs
from koikoi.hooks.loading import Plugin
from koikoi.hooks.validation import parameters_of
from koikoi.rules.plugin_code import summary_of
from koikoi.rules.variant import Variant
from koikoi.util.messages import Text, msg, translated

HOOK = "koikoi_rule_text"


def rule_text(plugin: Plugin, variant: Variant) -> list[str]:
    """What its `koikoi_rule_text` returns, or by default its docstrings. Raises PluginError."""
    if HOOK not in plugin.hooks:
        return _docstrings(plugin)
    answer = plugin.call(HOOK, variant=variant)
    is_several = isinstance(answer, Iterable) and not isinstance(answer, str | Mapping)
    paragraphs = []
    for text in answer if is_several else ["" if answer is None else answer]:
        if isinstance(text, Mapping) and text and all(map(_is_text, (*text, *text.values()))):
            text = translated({lang: _on_one_line(words) for lang, words in text.items()})
        if not _is_text(text):
            expected = msg("text, or a mapping from languages to text")
            raise plugin.hooks[HOOK].wrong(text, expected)
        paragraphs.append(_on_one_line(text))
    return list(filter(None, paragraphs))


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
