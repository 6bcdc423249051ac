"""Shakes and bombs: the moves of a player who holds several cards of a month."""

from collections.abc import Iterator
from functools import cache

from koikoi import Card, CardSet, Move, Options, Position, msg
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
from koikoi_plugins.go_stop.options import bomb_doublings, has_two_card_bombs, watches_discards

WHOLE_MONTH = "same_month(hand, on_field) == 4"
# Moves and effects never change, so the common ones are made once. That keeps studies fast.
COUNT_SHAKES = {doublings: Add("shakes", doublings) for doublings in (1, 2)}
CAPTURES = {month: Capture(cards) for month, cards in MONTHS.items()}
PASSES = {held: GivePass(held - 1) for held in (2, 3, 4)}
FORGET_DISCARD = Reset(DISCARD)


def may_have_moves(options: Options) -> str:
    """A formula that is true wherever `moves_for` finds any."""
    three = "same_month(hand) >= 3"
    return f"{three} or {WHOLE_MONTH}" if has_two_card_bombs(options) else three


def moves_for(options: Options, table: Table) -> list[NewMove]:
    moves: list[NewMove] = []
    if _must_pass(options, table):
        return moves
    for month in table.hand.by_month(2 if has_two_card_bombs(options) else 3):
        held = tuple(month)
        on_field = len(table.field & MONTHS[held[0].month])
        if _is_bomb(options, len(held), on_field):
            moves.append(_bomb_move(*held))
            if options["bombs"]["compulsory"]:
                continue
        if not on_field and len(held) >= 3:
            moves += _shake_moves(*held)
    return moves


def may_bar_cards(options: Options) -> str | bool:
    """Where `playable_singly` may leave a card out."""
    if options["bombs"]["passes_first"]:
        return True
    return WHOLE_MONTH if options["bombs"]["compulsory"] else False


def playable_singly(options: Options, position: Position, playable: CardSet) -> CardSet:
    if _must_pass(options, position):
        return CardSet()
    for held in playable.by_month(2) if options["bombs"]["compulsory"] else ():
        first, *_ = held
        if _is_bomb(options, len(held), len(position.field & MONTHS[first.month])):
            playable -= held
    return playable


def shake(table: Table, move: Move) -> tuple[Effect, ...]:
    [card] = move.cards
    return _shake_of(card, *table.hand & MONTHS[card.month])


def bomb(options: Options, move: Move) -> list[Effect]:
    held = len(move.cards)
    effects = [CAPTURES[move.cards[0].month], PASSES[held]]
    if doublings := bomb_doublings(options, held):
        effects.append(COUNT_SHAKES[doublings])
    if held != 3 and watches_discards(options):  # only a three-card bomb gains by one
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


@cache
def _shake_moves(*held: Card) -> tuple[NewMove, ...]:
    return tuple(NewMove("shake", card, label=msg("Shake, and play")) for card in held)


@cache
def _bomb_move(*held: Card) -> NewMove:
    return NewMove("bomb", held, label=msg("Bomb the {flower}", flower=held[0].flower_name))


def _is_bomb(options: Options, held: int, on_field: int) -> bool:
    return held + on_field == 4 and bomb_doublings(options, held) is not None


def _must_pass(options: Options, position: Position) -> bool:
    return bool(options["bombs"]["passes_first"] and position.passes)
