"""A variant, a score or a deal in one line."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from koikoi.cards import Cards
from koikoi.config.loading import load_variant
from koikoi.errors import NotationError
from koikoi.game.layout import Midway, deal_midway, fresh_deal
from koikoi.game.match import Match, joined_midway
from koikoi.game.record import Record
from koikoi.hooks.discovery import StrPath
from koikoi.rules.result import Scoresheet
from koikoi.rules.variant import Variant


def variant_with(
    plugin: StrPath,
    options: Mapping[str, Any] | None = None,
    *,
    base: StrPath | Variant = "standard",
    overrides: Mapping[str, object] | None = None,
    mods: Iterable[StrPath] = (),
) -> Variant:
    """`base` with a plugin switched on. Give an installed plugin's name, or a `.py` file.

    For several plugins at once, give one such variant as the `base` of the next.
    """
    is_file = os.fspath(plugin).endswith(".py")
    name = Path(plugin).stem if is_file else os.fspath(plugin)
    settings = {"plugins": {name: dict(options or {})}, **(overrides or {})}
    return load_variant(
        base, mods=mods, overrides=settings, plugin_path=[plugin] if is_file else []
    )


def score(
    plugin: StrPath,
    captured: Cards,
    options: Mapping[str, Any] | None = None,
    *,
    base: StrPath | Variant = "standard",
    **position: Any,
) -> Scoresheet:
    """Score cards under `base` with a plugin. `position` is as for `Variant.score`."""
    return variant_with(plugin, options, base=base).score(captured, **position)


def deal(
    variant: Variant,
    *,
    hand: Cards = (),
    opponent_hand: Cards = (),
    field: Cards = (),
    stock: Cards = (),
    hands: Sequence[Cards] = (),
    dealer: int = 0,
    captured: Sequence[Cards] = (),
    calls: Sequence[int] = (),
    totals: Sequence[int] = (),
    round: int = 1,
    cards_left: int | None = None,
    seat: int | None = None,
    counters: Mapping[str, int] | Sequence[Mapping[str, int]] = (),
) -> Match:
    """A match whose first deal has the named cards. Seat 0 holds `hand`, and by default deals.

    `hands` has some cards for each seat, in place of `hand` and `opponent_hand`. `stock` is the
    top of the stock, in drawing order. The piles are filled up with cards of other months where
    there are any, and so that no deal check matches on their account.

    Any argument from `captured` on starts in mid-round instead, at the turn of `seat`, who holds
    `cards_left` cards. `counters` are seat 0's, or a list by seat. The field
    is then just as named, and the match has no record.
    """
    if hands and (hand or opponent_hand):
        raise NotationError("give hands, or hand and opponent_hand, and not both")
    hands = hands or (hand, opponent_hand)
    counted = [counters] if isinstance(counters, Mapping) else counters
    midway = Midway(captured, calls, totals, round, cards_left, seat, counted)
    if midway != Midway():
        return joined_midway(deal_midway(variant, hands, field, stock, dealer, midway))
    referee = fresh_deal(variant, hands, field, stock, dealer)
    final = referee.ended[-1].result.totals if referee.is_over else None
    return Match.resume(Record(variant, tuple(referee.deals), totals=final, seed=0))
