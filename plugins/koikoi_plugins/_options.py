"""The bundled plugins' schemas of options, in brief."""

from typing import Any


def options(**properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": False, "properties": properties}


def switch(description: str, default: bool = False) -> dict[str, Any]:
    return {"description": description, "type": "boolean", "default": default}


def number(description: str, default: int, least: int = 1) -> dict[str, Any]:
    limits = {"minimum": least, "maximum": 1_000_000}
    return {"description": description, "type": "integer", **limits, "default": default}


def one_of(description: str, default: str, *others: str) -> dict[str, Any]:
    return {"description": description, "enum": [default, *others], "default": default}
