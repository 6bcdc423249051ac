"""Builds a kernel state from a described position, for `Variant.score` and `koikoi score`."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from koikoi.kernel import codes, either_or
from koikoi.kernel.state import State
from koikoi.rules.card_names import exact_name, group_name
from koikoi.rules.cards import Cards, cards_in, mask_of, other_names
from koikoi.rules.named_piles import read_piles
from koikoi.rules.rulebook import Rulebook
from koikoi.util.errors import NotationError
from koikoi.util.messages import any_of, code, msg
from koikoi.util.text import fold, quote

T = TypeVar("T")


def assumed_state(
    rules: Rulebook,
    captured: Cards,
    *,
    opponent_captured: Sequence[Cards] = (),
    field: Cards = (),
    dealt_to_field: Cards = (),
    calls: int = 0,
    opponent_calls: Sequence[int] = (),
    round: int = 1,
    is_dealer: bool = False,
    cards_left: int = 0,
    total: int = 0,
    opponent_total: Sequence[int] = (),
    seat: int = 0,
    wins_in_a_row: int = 0,
    counted_as: str | None = None,
    counters: Mapping[str, int] | None = None,
    opponent_counters: Sequence[Mapping[str, int]] = (),
) -> State:
    """A state in which `seat` has this position. Raises NotationError.

    Each `opponent_` argument has one item for each other side, in turn order. A side without an
    item has no cards or calls, and has the last total in the list.
    """
    for name, values, least in (
        ("calls", [calls], 0),
        ("opponent_calls", opponent_calls, 0),
        ("round", [round], 1),
        ("cards_left", [cards_left], 0),
        ("wins_in_a_row", [wins_in_a_row], 0),
        ("total", [total], -codes.MAX_VALUE),
        ("opponent_total", opponent_total, -codes.MAX_VALUE),
    ):
        if not all(isinstance(n, int) and least <= n <= codes.MAX_VALUE for n in values):
            raise NotationError(
                msg(
                    "{name} must be a whole number from {least:,} to {most:,}",
                    name=code(name),
                    least=least,
                    most=codes.MAX_VALUE,
                )
            )
    check_seat(rules, "seat", seat)
    on_field, *piles = map(mask_of, read_piles(rules, round, field, captured, *opponent_captured))
    [dealt] = map(mask_of, read_piles(rules, round, dealt_to_field))
    check_in_deck(rules, sum(piles) | on_field | dealt)
    config, state = rules.config, State(rules.config)
    state.seat, state.side = seat, config.side_of[seat]

    def by_side(values: Sequence[T], filler: T) -> list[T]:
        """Values that start with the player's, in the order of the sides."""
        in_turn = dict(enumerate(values))
        return [in_turn.get((side - seat) % config.sides, filler) for side in range(config.sides)]

    state.captured = padded(by_side(piles, 0))
    state.calls = padded(by_side([calls, *opponent_calls], 0))
    state.streaks = padded(by_side([wins_in_a_row], 0))
    state.cards_left = padded([0] * seat + [cards_left])
    state.totals = padded(by_side([total, *opponent_total], [0, *opponent_total][-1]))
    state.field, state.dealt_field = on_field, dealt
    state.round, state.month = round, (round - 1) % codes.MONTHS
    state.dealer = seat if is_dealer else config.next_seat[seat]
    state.counters = rules.counters.given(by_side([counters or {}, *opponent_counters], {}))
    if counted_as is not None:
        state.reading = reading_of(rules, counted_as)
    else:
        state.reading = either_or.reading_to_stop_on(state, seat)
    return state


def padded(values: Sequence[int], filler: int = 0) -> list[int]:
    """Pad a list of values by seat or by side to the length of the kernel's arrays."""
    return [*values, *[filler] * (codes.MAX_SEATS - len(values))]


def check_seat(rules: Rulebook, key: str, seat: int) -> None:
    """Raise NotationError, which names `key`, if these rules have no such seat."""
    if not isinstance(seat, int) or seat not in range(rules.config.seats):
        problem = msg(
            "{key} must be a seat from 0 to {last}, not {value}",
            key=code(key),
            last=rules.config.seats - 1,
            value=code(repr(seat)),
        )
        raise NotationError(problem)


def check_in_deck(rules: Rulebook, cards: int) -> None:
    """Raise NotationError if these rules play without one of the cards."""
    if strays := cards_in(cards & ~rules.config.deck):
        raise NotationError(msg("{card} is not in the deck of these rules", card=strays[0]))


def reading_of(rules: Rulebook, kind: str) -> int:
    """The kernel's bit for counting the either-or card as this kind. Raises NotationError."""
    kinds = rules.sets.readings
    if not kinds or rules.config.takes_best_reading:
        raise NotationError(msg("under these rules, nobody chooses what a card counts as"))
    for bit, name in kinds.items():
        if name == other_names().get(fold(kind)):
            return bit
    card, choices = exact_name(rules.sets.either_or), any_of(map(group_name, kinds.values()))
    raise NotationError(
        msg("{card} counts as {kinds}, not {given}", card=card, kinds=choices, given=quote(kind))
    )
