"""Finds a wild card that a plugin has left out of `koikoi_wild_cards`.

Its `koikoi_captures` is called only when a listed card is played or on the field, so an unlisted
one would be wild only now and then. The hook may rely on that, so failures here are ignored.
"""

import random
from collections.abc import Callable

from koikoi.hooks.direct_calls import Hook
from koikoi.kernel import captures
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.state import State
from koikoi.rules.cards import BIT_OF, card_at, cards_in
from koikoi.util.errors import PluginError
from koikoi.util.messages import all_of, msg

# Calls a hook with a card and its choices so far, and gives the new choices
Ask = Callable[[Hook, Snapshot, int, tuple[int, ...]], tuple[int, ...]]
_FIELDS_FOR_EACH_CARD = 12


def check_added_captures(ask: Ask, hook: Hook, facts: Snapshot, card: int, added: set[int]) -> None:
    """Raise PluginError if a capture that the hook has just added needs no listed card."""
    if strays := {cards for cards in added if cards and not cards & hook.wild_cards}:
        bare = State(hook.book.config)
        bare.assume(facts)
        bare.field &= ~hook.wild_cards
        usual, offered = _choices(ask, hook, bare, card)
        if strays := strays & offered - usual:
            problem = msg(
                "lets {card} take {cards}, and koikoi_wild_cards lists neither, "
                "so that would hold only now and then. List every wild card.",
                card=card_at(card),
                cards=all_of(cards_in(min(strays))),
            )
            raise hook.code.fault(problem)


def check_each_card(ask: Ask, hook: Hook) -> None:
    """Try each unlisted card on fields with no listed one. Raises PluginError if a few stand out.

    If most do, the hook simply takes any card that it is asked about to be wild.
    """
    config, rng = hook.book.config, random.Random(0)
    others = [BIT_OF[card.id] for card in cards_in(config.deck & ~config.jokers & ~hook.wild_cards)]
    state, wild = State(config), 0
    state.stock_top = config.dealt_size
    for card in others:
        for number in range(_FIELDS_FOR_EACH_CARD):
            lying = rng.sample(others, min(len(others), 8))
            state.field = state.dealt_field = sum(lying) & ~card
            state.last_played, state.last_turned = (card, 0) if number % 2 else (0, card)
            usual, offered = _choices(ask, hook, state, card)
            wild |= card * (offered != usual)
    if 0 < wild.bit_count() <= len(others) // 4:
        problem = msg(
            "changes what {cards} may take, and koikoi_wild_cards lists no such card, "
            "so that would hold only now and then. List every wild card.",
            cards=all_of(cards_in(wild)),
        )
        raise hook.code.fault(problem)


def _choices(ask: Ask, hook: Hook, state: State, card: int) -> tuple[set[int], set[int]]:
    """What a card may take by its month, and what the hook makes of that."""
    usual = captures.usual_captures(state, card)
    try:
        return {*usual}, {*ask(hook, state.facts(state.seat), card, usual)}
    except PluginError:
        return {*usual}, {*usual}
