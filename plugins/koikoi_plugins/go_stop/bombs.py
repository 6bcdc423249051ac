"""Shakes and bombs: the moves of a player who holds several cards of a month."""

from collections.abc import Iterator
from functools import cache, lru_cache

from koikoi import Card, CardSet, Move, Position, msg
from koikoi.effects import (
    Add,
    AddCards,
    Capture,
    Effect,
    GivePass,
    NewMove,
    Play,
    Reset,
    Show,
    Table,
)
from koikoi_plugins._cards import MONTHS
from koikoi_plugins.go_stop.events import DISCARD
from koikoi_plugins.go_stop.house import House

WHOLE_MONTH = "same_month(hand, on_field) == 4"
# Moves and effects never change, so the common ones are made once. That keeps studies fast.
COUNT_SHAKES = {doublings: Add("shakes", doublings) for doublings in (1, 2)}
CAPTURES = {month: Capture(cards) for month, cards in MONTHS.items()}
PASSES = {held: GivePass(held - 1) for held in (2, 3, 4)}
FORGET_DISCARD = Reset(DISCARD)


def may_have_moves(house: House) -> str:
    """A formula that is true wherever `moves_for` finds any."""
    three = "same_month(hand) >= 3"
    return f"{three} or {WHOLE_MONTH}" if 2 in house.bombs else three


def moves_for(house: House, table: Table) -> list[NewMove]:
    moves: list[NewMove] = []
    if house.passes_first and table.passes:
        return moves
    for first, *others in table.hand.by_month(2 if 2 in house.bombs else 3):
        moves += _moves_with(house, len(table.field & MONTHS[first.month]), first, *others)
    return moves


def may_bar_cards(house: House) -> str | bool:
    """Where `playable_singly` may leave a card out."""
    return house.passes_first or (house.must_bomb and WHOLE_MONTH)


def playable_singly(house: House, position: Position, playable: CardSet) -> CardSet:
    if house.passes_first and position.passes:
        return CardSet()
    for held in playable.by_month(2) if house.must_bomb else ():
        first, *_ = held
        if _is_bomb(house, len(held), len(position.field & MONTHS[first.month])):
            playable -= held
    return playable


def shake(table: Table, move: Move) -> tuple[Effect, ...]:
    [card] = move.cards
    return _shake_of(card, *table.hand & MONTHS[card.month])


def bomb(house: House, move: Move) -> list[Effect]:
    held = len(move.cards)
    effects = [CAPTURES[move.cards[0].month], PASSES[held]]
    if doublings := house.bombs[held]:
        effects.append(COUNT_SHAKES[doublings])
    if held != 3 and house.watches_discards:  # only a three-card bomb gains by one
        effects.append(FORGET_DISCARD)
    return effects


def note_discard(table: Table) -> Iterator[Effect]:
    """Remember for one turn a played card that matched nothing."""
    yield FORGET_DISCARD
    if table.played and table.played in table.field:
        yield AddCards(DISCARD, table.played)


@cache
def _shake_of(played: Card, *held: Card) -> tuple[Effect, ...]:
    return Show(held), COUNT_SHAKES[1], Play(played)


@lru_cache(maxsize=1024)
def _moves_with(house: House, on_field: int, *held: Card) -> tuple[NewMove, ...]:
    """For the hand's cards of one month, of which the field has `on_field`."""
    bombs = []
    if _is_bomb(house, len(held), on_field):
        label = msg("Bomb the {flower}", flower=held[0].flower_name)
        bombs.append(NewMove("bomb", held, label=label))
    if on_field or len(held) < 3 or (bombs and house.must_bomb):
        return tuple(bombs)
    return *bombs, *(NewMove("shake", card, label=msg("Shake, and play")) for card in held)


def _is_bomb(house: House, held: int, on_field: int) -> bool:
    return held + on_field == 4 and held in house.bombs
