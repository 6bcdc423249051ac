"""Writes a document as YAML text."""

import math
import re
from collections.abc import Mapping
from typing import Any

import yaml

from koikoi.loader.nodes import Scalar
from koikoi.loader.schema.coercion import guess
from koikoi.util.text import STRAY

# What some YAML reader takes for a number or a switch (`0o17`, `1e300`, `y`), or what looks like
# a key or a comment run into the text
_NEEDS_QUOTES = re.compile(r"^[-+.\d]\S*$|^[yYnN]$|[#＃：]|\w *(?::(?!//)|=(?!=))")


class _Dumper(yaml.SafeDumper):
    """Writes YAML as people write it here, and so that our reader gets the same values back."""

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


def to_yaml(document: Mapping[str, Any]) -> str:
    """A document as YAML text."""
    parts = (
        yaml.dump(
            {key: value},
            Dumper=_Dumper,
            allow_unicode=True,
            sort_keys=False,
            default_flow_style=None if isinstance(value, dict | list) else False,
            width=100,
        )
        for key, value in document.items()
    )
    return "".join(parts)


def to_flow(value: Any) -> str:
    """Any value as YAML on one line, fit to stand in brackets or out of them."""
    listed = yaml.dump(
        [value],
        Dumper=_Dumper,
        allow_unicode=True,
        sort_keys=False,
        default_flow_style=True,
        width=math.inf,
    )
    return listed.strip()[1:-1]
