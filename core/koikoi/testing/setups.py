"""A variant, a score, a deal or its result in one line."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from koikoi.game.deal_layout import FINISHES, Finish, Midway, deal_midway, fresh_deal
from koikoi.game.match import Match, joined_midway
from koikoi.game.record import Record
from koikoi.hooks.discovery import StrPath
from koikoi.loader.loading import load_variant
from koikoi.rules.cards import Cards
from koikoi.rules.moves import Move
from koikoi.rules.result import Result, Scoresheet
from koikoi.rules.variant import Variant, rulebook
from koikoi.testing.moves import play
from koikoi.util.errors import ArgumentError, NotationError
from koikoi.util.messages import any_of

Plugins = StrPath | Sequence[StrPath] | Mapping[Any, Mapping[str, Any] | None]


def variant_with(
    plugin: Plugins,
    options: Mapping[str, Any] | None = None,
    *,
    base: StrPath | Variant = "standard",
    overrides: Mapping[str, object] | None = None,
    mods: Iterable[StrPath] = (),
) -> Variant:
    """`base` with a plugin switched on. Give an installed plugin's name, or a `.py` file.

    For several at once, give a list of them, or a mapping from each to its options. For more
    seats, give the mod `three-players`, `four-players` or `teams`.
    """
    if isinstance(plugin, str | os.PathLike):
        plugin = {plugin: options}
    elif options:
        raise ArgumentError("give several plugins' options as a mapping: {plugin: options}")
    wanted = plugin if isinstance(plugin, Mapping) else dict.fromkeys(plugin)
    files = [one for one in wanted if os.fspath(one).endswith(".py")]
    plugins = {
        Path(one).stem if one in files else os.fspath(one): dict(its_options or {})
        for one, its_options in wanted.items()
    }
    settings = {"plugins": plugins, **(overrides or {})}
    return load_variant(base, mods=mods, overrides=settings, plugin_path=files)


def score(
    plugin: Plugins,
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
    counters: Mapping[str, Any] | Sequence[Mapping[str, Any]] = (),
    passes: Sequence[int] = (),
    wins_in_a_row: Sequence[int] = (),
    callers: Sequence[int] = (),
    dealt_hands: Sequence[Cards] = (),
    dealt_to_field: Cards = (),
    ending: Finish | None = None,
) -> Match:
    """A match whose first deal has the named cards. Seat 0 holds `hand`, and by default deals.

    `hands` has some cards for each seat, in place of `hand` and `opponent_hand`. `stock` is the
    top of the stock, in drawing order. The piles are filled up with cards of other months where
    there are any, and so that no deal check matches on their account.

    Any argument from `captured` on starts in mid-round instead, at the turn of `seat`, who holds
    `cards_left` cards. `counters` are seat 0's, or a list by side. Each of a seat's `passes`
    stands for one of its cards. `callers` has the seat of each call, in order. The field is then
    just as named, and the match has no record. The deal checks and `koikoi_after_deal` run only if
    `dealt_hands` or `dealt_to_field` is given. `ending` ends the round there, as in `finish`.
    """
    rulebook(variant)  # which refuses anything but a Variant
    if hands and (hand or opponent_hand):
        raise NotationError("give hands, or hand and opponent_hand, and not both")
    if ending not in (None, *FINISHES):
        raise NotationError(f"ending must be 'stop' or 'exhausted', not {ending!r}")
    hands = hands or (hand, opponent_hand)
    counted = [counters] if isinstance(counters, Mapping) else counters
    so_far = captured, calls, totals, round, cards_left, seat, counted, passes, wins_in_a_row
    midway = Midway(*so_far, callers, dealt_hands, dealt_to_field, ending)
    if midway != Midway():
        return joined_midway(deal_midway(variant, hands, field, stock, dealer, midway))
    referee = fresh_deal(variant, hands, field, stock, dealer)
    final = referee.ended[-1].result.totals if referee.is_over else None
    return Match.resume(Record(variant, referee.deals(), totals=final, seed=0))


def finish(
    variant: Variant, ending: Move | str = "exhausted", *moves: Move | str, **layout: Any
) -> Result:
    """The result of a deal that ends with these piles. `layout` is as for `deal`.

    `ending` is `exhausted`, `stop`, or a move with which `seat` begins its last turn. Any other
    `moves` follow it, such as the answers to a plugin's questions.
    """
    if ending in FINISHES:
        match = deal(variant, ending=ending, **layout)
    else:
        layout.setdefault("cards_left", 1)
        match, moves = deal(variant, **layout), (ending, *moves)
    play(match, *moves)
    if not match.results:
        choices = str(any_of(map(str, match.legal_moves)))
        raise AssertionError(f"the deal is not over: seat {match.seat} is to {choices}")
    return match.results[0]
