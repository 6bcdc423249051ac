"""A position that is given in so many words, as a state that the kernel can score."""

from collections.abc import Mapping

from koikoi.cards import Cards, cards_in, distinct_cards, mask_of, other_names
from koikoi.errors import NotationError
from koikoi.kernel import codes, scoring
from koikoi.kernel.state import State
from koikoi.rules.rulebook import Rulebook
from koikoi.text import fold, join_words, quote


def assumed_state(
    rules: Rulebook,
    captured: Cards,
    *,
    opponent_captured: Cards = (),
    field: Cards = (),
    dealt_to_field: Cards = (),
    calls: int = 0,
    opponent_calls: int = 0,
    round: int = 1,
    is_dealer: bool = False,
    cards_left: int = 0,
    total: int = 0,
    opponent_total: int = 0,
    counted_as: str | None = None,
    counters: Mapping[str, int] | None = None,
    opponent_counters: Mapping[str, int] | None = None,
) -> State:
    """Seat 0 in this position. The opponents' cards and calls are all the next seat's."""
    for name, value, least in (
        ("calls", calls, 0),
        ("opponent_calls", opponent_calls, 0),
        ("round", round, 1),
        ("cards_left", cards_left, 0),
        ("total", total, -codes.MAX_VALUE),
        ("opponent_total", opponent_total, -codes.MAX_VALUE),
    ):
        if not isinstance(value, int) or not least <= value <= codes.MAX_VALUE:
            limits = f"from {least:,} to {codes.MAX_VALUE:,}"
            raise NotationError(f"{name} must be a whole number {limits}")
    piles = distinct_cards(captured, opponent_captured, field) + distinct_cards(dealt_to_field)
    own, theirs, on_field, dealt = map(mask_of, piles)
    check_in_deck(rules, own | theirs | on_field | dealt)
    further = codes.MAX_SEATS - 2
    state = State(rules.tables)
    state.captured = [own, theirs] + [0] * further
    state.calls = [calls, opponent_calls] + [0] * further
    state.cards_left = [cards_left, 0] + [0] * further
    state.totals = [total, opponent_total] + [opponent_total] * further
    state.field, state.dealt_field = on_field, dealt
    state.round, state.month = round, (round - 1) % codes.MONTHS
    state.dealer = 0 if is_dealer else 1
    state.counters = rules.counters.given([counters or {}, opponent_counters or {}])
    if counted_as is not None:
        state.reading = reading_of(rules, counted_as)
    elif (own | theirs) & rules.tables.either_or_card:
        state.reading = scoring.best_reading(state, 0 if own & rules.tables.either_or_card else 1)
    return state


def check_in_deck(rules: Rulebook, cards: int) -> None:
    """Raise NotationError if these rules play without one of the cards."""
    if strays := cards_in(cards & ~rules.tables.deck):
        raise NotationError(f"{strays[0]} is not in the deck of these rules")


def reading_of(rules: Rulebook, kind: str) -> int:
    """The bit through which the either-or card counts as this kind. Raises NotationError."""
    readings = rules.sets.readings
    if not readings or rules.tables.takes_best_reading:
        raise NotationError("under these rules, nobody chooses what a card counts as")
    for bit, name in readings.items():
        if name == other_names().get(fold(kind)):
            return bit
    kinds = join_words(readings.values(), "or")
    raise NotationError(f"{rules.sets.either_or} counts as {kinds}, not {quote(kind)}")
