"""Writes a document as YAML text."""

import math
import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import yaml

from koikoi.loader.nodes import Scalar
from koikoi.loader.schema.coercion import guess
from koikoi.util.text import STRAY

# Matches text that some YAML parser takes for a number or a boolean (`0o17`, `1e300`, `y`), or that
# seems to have a key or a comment in it.
_NEEDS_QUOTES = re.compile(r"^[-+.\d]\S*$|^[yYnN]$|[#＃：]|\w *(?::(?!//)|=(?!=))")


class _Dumper(yaml.SafeDumper):
    """Writes YAML in the style of the bundled files, such that our parser reads it back alike."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def _switch(self, on: bool) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:bool", "on" if on else "off")

    def _text(self, text: str) -> yaml.ScalarNode:
        style = None
        if not text.isprintable() or STRAY.search(text):
            style = '"'
        elif guess(Scalar(text)) != text or _NEEDS_QUOTES.search(text):
            style = "'"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        # PyYAML escapes all of Unicode or next to none, and would leave a direction override raw.
        unicode = self.allow_unicode
        self.allow_unicode = not STRAY.search(text)
        super().write_double_quoted(text, split)
        self.allow_unicode = unicode


_Dumper.add_representer(bool, _Dumper._switch)
_Dumper.add_representer(str, _Dumper._text)


_dump = partial(yaml.dump, Dumper=_Dumper, allow_unicode=True, sort_keys=False)


def to_yaml(document: Mapping[str, Any]) -> str:
    """A document as YAML text. The innermost lists and mappings are written in brackets."""
    text = ""
    for key, value in document.items():
        style = None if isinstance(value, dict | list) else False
        text += str(_dump({key: value}, default_flow_style=style, width=100))
    return text


def to_flow(value: Any) -> str:
    """Any value as YAML on one line, valid both inside brackets and outside them."""
    return str(_dump([value], default_flow_style=True, width=math.inf)).strip()[1:-1]
