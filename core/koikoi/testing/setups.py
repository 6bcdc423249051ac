"""A variant, a score or a deal in one line."""

import os
import random
from collections.abc import Mapping
from pathlib import Path
from statistics import mode
from typing import Any

from koikoi.cards import DECK, Card, Cards, distinct_cards
from koikoi.config.loading import load_variant
from koikoi.errors import NotationError
from koikoi.game.match import Match
from koikoi.game.record import Deal, Record
from koikoi.game.referee import Referee
from koikoi.hooks.discovery import StrPath
from koikoi.rules.result import Scoresheet
from koikoi.rules.variant import Variant

_FILLINGS_TO_TRY = 200


def variant_with(
    plugin: StrPath,
    options: Mapping[str, Any] | None = None,
    *,
    base: StrPath = "standard",
    overrides: Mapping[str, object] | None = None,
) -> Variant:
    """`base` with a plugin switched on. Give an installed plugin's name, or a `.py` file."""
    is_file = os.fspath(plugin).endswith(".py")
    name = Path(plugin).stem if is_file else os.fspath(plugin)
    settings = {"plugins": {name: dict(options or {})}, **(overrides or {})}
    return load_variant(base, overrides=settings, plugin_path=[plugin] if is_file else [])


def score(
    plugin: StrPath,
    captured: Cards,
    options: Mapping[str, Any] | None = None,
    *,
    base: StrPath = "standard",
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
) -> Match:
    """A match whose first deal has the named cards. Seat 0 deals, and holds `hand`.

    `stock` is the top of the stock, in drawing order. The piles are filled up with cards of
    other months where there are any, and so that no deal check matches on their account.
    """
    named = distinct_cards(hand, opponent_hand, field, stock)
    sizes = [variant.hand_size, variant.hand_size, variant.field_size]
    sizes.append(len(DECK) - sum(sizes))
    for pile, cards, size in zip(
        ("hand", "opponent_hand", "field", "stock"), named, sizes, strict=True
    ):
        if len(cards) > size:
            raise NotationError(f"{pile} has {len(cards)} cards, and this variant deals it {size}")
    rng = random.Random(0)
    tried = []
    for attempt in range(_FILLINGS_TO_TRY):
        first, second, middle, rest = _filled(named, sizes, rng, attempt < _FILLINGS_TO_TRY // 2)
        tried.append(referee := Referee(variant, 0))
        referee.deal_given(Deal(0, (first, second), middle, rest))
        if not (referee.needs_deal or referee.is_over):
            break
    else:
        # The named cards themselves end the deal. Their ending is the one that most fillings get.
        usual = mode(one.state.check for one in tried)
        referee = next(one for one in tried if one.state.check == usual)
    totals = tuple(referee.state.totals) if referee.is_over else None
    return Match.resume(Record(variant, tuple(referee.deals), totals=totals, seed=0))


def _filled(
    named: list[tuple[Card, ...]], sizes: list[int], rng: random.Random, keep_hands_clear: bool
) -> list[tuple[Card, ...]]:
    used = {card for pile in named for card in pile}
    months = {card.month for card in used}
    spare = [card for card in DECK if card not in used]
    rng.shuffle(spare)
    spare.sort(key=lambda card: card.month in months)
    piles = list(named)
    # The field first: a stray card there would change what the named cards capture.
    for place in (2, 0, 1, 3):
        wanted = sizes[place] - len(piles[place])
        piles[place], spare = (*piles[place], *spare[:wanted]), spare[wanted:]
        if not keep_hands_clear:
            rng.shuffle(spare)
    return piles
