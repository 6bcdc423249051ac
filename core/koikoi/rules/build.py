"""Builds a Variant from the validated document that the loader produces."""

from collections.abc import Mapping
from dataclasses import fields
from types import MappingProxyType
from typing import Any

from koikoi.rules.compiler import fill_config
from koikoi.rules.counters import Counters
from koikoi.rules.people import Handicap, SittingOut
from koikoi.rules.row_names import Named, RowNames
from koikoi.rules.rows import DealCheck, Modifier, Yaku, named, title_of
from koikoi.rules.rulebook import PluginInfo, Rulebook
from koikoi.rules.sets import SetNames
from koikoi.rules.texts import with_texts
from koikoi.rules.variant import Variant
from koikoi.util.text import fold

ROW_TYPES = {"deal_checks": DealCheck, "yaku": Yaku, "modifiers": Modifier}


def build_variant(
    rules: Mapping[str, Any],
    document: Mapping[str, Any],
    plugins: tuple[PluginInfo, ...],
    plugin_path: tuple[str, ...],
) -> Variant:
    """Compile `rules`, which has every key and the plugins' rows. `document` is what is saved."""
    rules = with_texts(rules)
    values = {f.name: _frozen(rules[f.name]) for f in fields(Variant) if f.name in rules}
    for key in ("doubling_threshold", "score_cap", "target_score", "rounds", "either_or_card"):
        values[key] = values[key] or None
    for key in ("team_hand_size", "par", "winnings_limit", "payment_cap"):
        values[key] = values[key] or None
    handicaps = {seat: Handicap(**one) for seat, one in rules["handicaps"].items()}
    values["handicaps"] = MappingProxyType(handicaps)
    values["sitting_out"] = SittingOut(**rules["sitting_out"])
    # When deal checks tie, the first wins. Sort them, so that a file's key order cannot matter.
    values["deal_checks"] = dict(sorted(values["deal_checks"].items()))
    for table, row_type in ROW_TYPES.items():
        rows = {
            row_id: row_type(row_id, **{("in_" if k == "in" else k): v for k, v in row.items()})
            for row_id, row in values[table].items()
            if row
        }
        values[table] = MappingProxyType(rows)
    book = Rulebook(
        sets=SetNames(rules["cards"], values["either_or_card"] or "", values["jokers"]),
        yaku_ids=tuple(values["yaku"]),
        modifier_ids=tuple(values["modifiers"]),
        check_ids=tuple(values["deal_checks"]),
        yaku_titles=tuple(map(title_of, values["yaku"].values())),
        modifier_titles=tuple(map(title_of, values["modifiers"].values())),
        check_titles=tuple(map(title_of, values["deal_checks"].values())),
        yaku_rows=dict.fromkeys(map(fold, rules["yaku"]), -1)
        | {fold(row_id): row for row, row_id in enumerate(values["yaku"])},
        yaku_names=RowNames(
            named(values["yaku"][row_id]) if row else Named.off("yaku", row_id)
            for row_id, row in rules["yaku"].items()
        ),
        plugins=plugins,
        plugin_path=plugin_path,
        counters=Counters(values["counters"].values()),
    )
    variant = Variant(**values, warnings=(), _document=document, _rulebook=book)
    fill_config(variant, book)
    return variant


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return MappingProxyType({key: _frozen(item) for key, item in value.items()})
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
