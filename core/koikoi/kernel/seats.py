"""Questions about the other seats: the rivals' cards, calls and totals, and the turns to come."""

from koikoi.kernel import codes
from koikoi.kernel.config import Config
from koikoi.kernel.facts import Facts
from koikoi.kernel.state import State


def is_rival(facts: Facts, side: int, other: int) -> bool:
    """Whether `other` counts as an opponent. While a share is priced, only its payer does."""
    return other != side and (facts.payer == codes.NOBODY or facts.payer == other)


def all_captured(config: Config, facts: Facts) -> int:
    """The cards of every pile."""
    cards = 0
    for side in range(config.sides):
        cards |= facts.captured[side]
    return cards


def rival_cards(config: Config, facts: Facts, side: int) -> int:
    """All that the other sides have captured."""
    cards = 0
    for other in range(config.sides):
        if is_rival(facts, side, other):
            cards |= facts.captured[other]
    return cards


def rival_calls(config: Config, facts: Facts, side: int) -> int:
    """The other sides' calls, added up."""
    calls = 0
    for other in range(config.sides):
        if is_rival(facts, side, other):
            calls += facts.calls[other]
    return calls


def rival_total(config: Config, facts: Facts, side: int) -> int:
    """The highest of the other sides' totals."""
    total = -codes.MAX_VALUE
    for other in range(config.sides):
        if is_rival(facts, side, other):
            total = max(total, facts.totals[other])
    return total


def leader(state: State) -> int:
    """The side that has the highest total all to itself, or NOBODY."""
    for side in range(state.config.sides):
        if state.totals[side] > rival_total(state.config, state, side):
            return side
    return codes.NOBODY


def latest_caller(state: State, sides_left_out: int) -> int:
    """The side that called last, or NOBODY."""
    latest: int = codes.NOBODY
    turn = 0
    for side in range(state.config.sides):
        if state.called_in[side] > turn and not sides_left_out >> side & 1:
            latest, turn = side, state.called_in[side]
    return latest


def first_caller(state: State, sides_left_out: int) -> int:
    """The side whose first call came earliest, or NOBODY."""
    first: int = codes.NOBODY
    for side in range(state.config.sides):
        turn = 0 if sides_left_out >> side & 1 else state.first_called_in[side]
        if turn and (first == codes.NOBODY or turn < state.first_called_in[first]):
            first = side
    return first


def first_seat(config: Config, facts: Facts, side: int) -> int:
    """The seat of a side that plays first in this deal. It stands for a side that is not moving."""
    seat = facts.dealer
    while config.side_of[seat] != side:
        seat = config.next_seat[seat]
    return seat


def turns_to_come(config: Config, facts: Facts) -> int:
    """How many turns follow that of `facts.seat`, if nobody stops.

    While anyone has a hand card or a pass, a player with neither still turns the stock.
    """
    last = config.deck_size - facts.stock_top if config.plays_out_stock else 0
    seat = facts.seat
    for turn in range(1, config.seats + 1):
        seat = config.next_seat[seat]
        if plays := facts.cards_left[seat] + facts.passes[seat]:
            last = max(last, turn + (plays - 1) * config.seats)
    return last


def turns_left(state: State) -> int:
    """How many of the turns to come are those of the side that is moving."""
    return turns_to_come(state.config, state) // state.config.sides
