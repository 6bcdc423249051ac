"""Writes a document as YAML text."""

from collections.abc import Mapping
from typing import Any

import yaml

from koikoi.config.nodes import Scalar
from koikoi.config.shaping import guess


class _Dumper(yaml.SafeDumper):
    """Writes YAML as people write it here, and so that our reader gets the same values back."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def _switch(self, on: bool) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:bool", "on" if on else "off")

    def _text(self, text: str) -> yaml.ScalarNode:
        style = "'" if guess(Scalar(text)) != text else None
        return self.represent_scalar(
            "tag:yaml.org,2002:str", text, style if text.isprintable() else '"'
        )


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
