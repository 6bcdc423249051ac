"""Reads the moves and answers that a plugin offers, and where in its code each was made."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

from koikoi.hooks.direct_calls import Hook
from koikoi.kernel import bits, masks, seats
from koikoi.kernel.offers import Offer
from koikoi.kernel.state import State
from koikoi.rules.effects import NewMove
from koikoi.rules.moves import offered_move
from koikoi.util.messages import as_text, msg, verbatim
from koikoi.util.text import fold, quote


@lru_cache(maxsize=1024)
def _name_of(written: str) -> str:
    """A move's name as a record has it, or "" if it is no word."""
    name = fold(written)
    return name if re.fullmatch(r"\w[\w-]*", name) else ""


def offers_of(
    hook: Hook, state: State, seat: int, moves: Iterable[NewMove], earlier: tuple[Offer, ...] = ()
) -> tuple[Offer, ...]:
    """Validate the moves, and add them to `earlier`. No two may be written alike in a record."""
    offers = list(earlier)
    in_sight = state.hands[seat] | state.field | seats.all_captured(state.config, state)
    for other in range(state.config.seats):
        in_sight |= state.shown[other]
    for move in moves:
        offer = hook.recall(move) or hook.remember(move, _offer_of(hook, move))
        cards = offer.cards
        if hidden := cards & ~in_sight:
            # Naming it would give it away, even in an error.
            problem = msg(
                "offered {move} with {n} of the cards that seat {seat} cannot see",
                move=verbatim(offer.name),
                n=bits.count(hidden),
                seat=seat,
            )
            raise offer.site.error(problem)
        for twin in offers:
            if twin.cards == cards and twin.name == offer.name:
                raise offer.site.error(_repeated(offer, twin.site.plugin))
        offers.append(offer)
    return tuple(offers)


def _offer_of(hook: Hook, move: NewMove) -> Offer:
    site, name = hook.site_of(move), _name_of(str(move.name))
    if not name:
        written = quote(move.name)
        raise site.error(msg("named a move {name}: use a word, such as bomb", name=written))
    label = as_text(move.label) or name.replace("-", " ").capitalize()
    flags = bool(move.free), bool(move.required), bool(move.secret)
    return Offer(site, name, masks.mask_of(move.cards), label, *flags)


def _repeated(offer: Offer, first_by: str) -> str:
    move = verbatim(offered_move(offer))
    if first_by == offer.site.plugin:
        return msg("offered {move} twice: give each a name or cards", move=move)
    return msg(
        "offered {move} as {plugin} did: give each a name or cards",
        move=move,
        plugin=verbatim(first_by),
    )
