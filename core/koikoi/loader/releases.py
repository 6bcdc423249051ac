"""Which release of koikoi a document needs. The schema says when each key and value came."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from koikoi.kernel import codes
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.schema.validation import Json, defaults, published
from koikoi.rules import formula
from koikoi.rules.variant import FORMULA_KEYS

FIRST_RELEASE = "1.0"
# What no key or value of the schema stands for
_DESCRIBED_FORMULAS = _LATER_STEPS = _FORMULAS_IN_CHECKS = "1.1"


def _number(release: str) -> tuple[int, ...]:
    """Formats change only with the first two numbers."""
    return tuple(int(part) for part in re.findall(r"[0-9]{1,9}", release)[:2])


@cache
def _this_release() -> str:
    from importlib.metadata import version

    return ".".join(map(str, _number(version("koikoi"))))


def too_new(required: object) -> str:
    """Why this release cannot open a file that requires another. Empty if it can."""
    needed = _number(str(required or ""))
    if needed <= _number(_this_release()):
        return ""
    return f"needs koikoi {'.'.join(map(str, needed))}, and this is {_this_release()}"


def later_keys() -> set[str]:
    """The top-level keys that the first release lacks."""
    return {
        key for key, part in published("variant").root["properties"].items() if "x-since" in part
    }


def for_oldest_release(document: Mapping[str, Any]) -> dict[str, Any]:
    """A built document less the later keys at their defaults, and with `requires` if any stay."""
    unset = {key: value for key, value in defaults().items() if key in later_keys()}
    kept = {key: v for key, v in document.items() if key not in unset or v != unset[key]}
    needed = max([FIRST_RELEASE, *_releases_used(kept)], key=_number)
    return (
        kept if needed == FIRST_RELEASE else {"format": kept["format"], "requires": needed} | kept
    )


def _releases_used(document: Mapping[str, Any]) -> Iterator[str]:
    root = published("variant").root
    yield from _of_keys(document, root["properties"])
    for key in FORMULA_KEYS:
        if isinstance(document.get(key), Mapping):
            yield _DESCRIBED_FORMULAS
        yield from _of_formula(document.get(key))
    for table, noun in TABLES.items():
        for row in filter(None, document[table].values()):
            yield from _of_keys(row, root["definitions"][noun.replace(" ", "_")]["properties"])
            if table == "deal_checks" and isinstance(row.get("points"), str):
                yield _FORMULAS_IN_CHECKS
            conditions = row["when"].values() if isinstance(row.get("when"), Mapping) else ()
            for value in (*conditions, *map(row.get, ("when", "points", "add", "times"))):
                yield from _of_formula(value)


def _of_keys(values: Mapping[str, Any], parts: Mapping[str, Json]) -> Iterator[str]:
    for key, value in values.items():
        yield parts[key].get("x-since", FIRST_RELEASE)
        word = "off" if value is False else str(value)
        yield parts[key].get("x-values-since", {}).get(word, FIRST_RELEASE)


def _of_formula(value: object) -> Iterator[str]:
    steps = formula.parse(value) if isinstance(value, str) else ()
    if any(step.op in (codes.OP_POWER, codes.OP_CARD_POINTS) for step in steps):
        yield _LATER_STEPS
