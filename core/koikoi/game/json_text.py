"""Formats the JSON of records and scorebooks."""

import json
from typing import Any

from koikoi.util.text import printable


class RawJson(str):
    """Text that is already JSON, which `json_text` inserts unchanged."""


def without_none(document: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in document.items() if value is not None}


def json_text(value: Any, depth: int = 0) -> str:
    """JSON with a line for each rule and each part of a deal, and not one for each card."""
    if isinstance(value, RawJson):
        return value
    inner = "  " * (depth + 1)
    if isinstance(value, dict) and value and depth < 3:
        lines = [f"{inner}{json_text(k)}: {json_text(v, depth + 1)}" for k, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{inner[2:]}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict | RawJson) and depth % 2:
        lines = [inner + json_text(item, depth + 1) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{inner[2:]}]"
    text = json.dumps(value, ensure_ascii=False)
    if text.isprintable():
        return text
    # Japanese stays readable, and control characters are escaped.
    return "".join(c if printable(c) == c else json.dumps(c)[1:-1] for c in text)
