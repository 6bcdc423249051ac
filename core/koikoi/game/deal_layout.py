"""Lays out a deal around a few named cards, for examples and tests."""

import random
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from statistics import mode
from typing import Literal, get_args

from koikoi.game.places import pile_name
from koikoi.game.record import Deal
from koikoi.game.referee import Referee
from koikoi.kernel import calls, codes, dealing, either_or, midway, scoring
from koikoi.kernel.state import State
from koikoi.rules.assumed_state import check_in_deck, check_seat, padded
from koikoi.rules.cards import BIT_OF, Card, Cards, mask_of
from koikoi.rules.named_piles import read_piles
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import IllegalMoveError, NotationError
from koikoi.util.messages import code, msg

_FILLINGS_TO_TRY = 200
Piles = list[tuple[Card, ...]]
Finish = Literal["stop", "exhausted"]
FINISHES: tuple[Finish, ...] = get_args(Finish)


@dataclass(frozen=True)
class Midway:
    """The position of a round in progress. Lists are by seat, and may omit the last seats."""

    captured: Sequence[Cards] = ()
    calls: Sequence[int] = ()
    totals: Sequence[int] = ()
    round: int = 1
    cards_left: int | None = None  # in the hand of the seat to move
    seat: int | None = None
    counters: Sequence[Mapping[str, int]] = ()
    passes: Sequence[int] = ()
    wins_in_a_row: Sequence[int] = ()
    callers: Sequence[int] = ()  # the seat of each call, in order
    dealt_hands: Sequence[Cards] = ()
    dealt_to_field: Cards = ()
    ending: Finish | None = None  # how the round ends, with no further turn


def fresh_deal(
    variant: Variant, hands: Sequence[Cards], field: Cards, stock: Cards, dealer: int
) -> Referee:
    """A first deal with the named cards. The other cards are chosen to match no deal check."""
    check_seat(rulebook(variant), "dealer", dealer)
    named = read_piles(rulebook(variant), 1, *_by_seat("hands", hands, variant), field, stock)
    return _dealt(Referee(variant, dealer), named, variant.field_size)


def deal_midway(
    variant: Variant, hands: Sequence[Cards], field: Cards, stock: Cards, dealer: int, at: Midway
) -> Referee:
    """A round in progress. The field has only the named cards, and the hands are filled up."""
    book, players = rulebook(variant), variant.players
    seat = dealer if at.seat is None else at.seat
    check_seat(book, "dealer", dealer)
    check_seat(book, "seat", seat)
    if at.ending == "exhausted":
        seat = (dealer - 1) % players
    piles = _by_seat("captured", at.captured, variant)
    named = read_piles(book, at.round, *_by_seat("hands", hands, variant), field, stock, *piles)
    named, captured = named[: players + 2], named[players + 2 :]
    if len(at.passes) > players or not all(0 <= n <= codes.DECK_SIZE for n in at.passes):
        raise NotationError(msg("passes must have a count for each of the {n} seats", n=players))
    passes = padded(at.passes)
    # The number of turns that the seat to move has left. Each pass counts as one.
    left = 0 if at.ending else variant.hand_size
    left = left if at.cards_left is None else at.cards_left + passes[seat]
    # Those who come before the mover have had this turn.
    have_moved = [
        (other - dealer) % players < (seat - dealer) % players for other in range(players)
    ]
    sizes = [max(left - have_moved[other] - passes[other], 0) for other in range(players)]
    sizes.append(len(named[players]))
    *dealt, middle, rest = _filled(variant, named, sizes, captured, random.Random(0), True)

    referee = _before_deal(variant, dealer, at)
    state = referee.state.refereed_copy()
    facts = state.facts(seat)
    facts.round, facts.month, facts.dealer = at.round, (at.round - 1) % codes.MONTHS, dealer
    facts.field = facts.dealt_field = mask_of(middle)
    opening = referee.state
    if at.dealt_hands or at.dealt_to_field:
        opened = _as_dealt(referee, at)
        if opened.ended:
            return opened
        opening = opened.state
        facts.dealt_field, facts.totals = opening.dealt_field, opening.totals
        facts.declared, facts.log = opening.declared, opening.log
        facts.counters = _counters_since(opening, state.counters)
    sides = book.config.sides
    facts.captured = padded([sum(map(mask_of, captured[side::sides])) for side in range(sides)])
    facts.calls, facts.passes = _calls(at, variant), passes
    rounds_of_turns = max(variant.hand_size - left - bool(at.ending), 0)
    past = rounds_of_turns * players + (seat - dealer) % players
    while any(facts.calls) and past < max(sides, len(at.callers)):
        past += players  # each call was made in some earlier turn
    # Laying it out counts a turn for each side. A round that ends has had the mover's turn too.
    facts.turns = past - sides + bool(at.ending)
    dealing.lay_midway(state, facts, list(map(mask_of, dealt)), [BIT_OF[c.id] for c in rest])
    midway.keep_payments(state, opening)
    midway.order_calls(state, list(at.callers))
    _go_on(state, at.ending)
    referee.open_deal(state, Deal(dealer, tuple(dealt), middle, rest))
    return referee


def _before_deal(variant: Variant, dealer: int, at: Midway) -> Referee:
    """A match that has come to this round, with its totals, streaks and counters."""
    referee, sides = Referee(variant, dealer), rulebook(variant).config.sides
    state = referee.state
    midway.skip_to_round(state, at.round)
    state.totals = _by_side("totals", at.totals, variant.starting_totals, variant)
    state.streaks = _by_side("wins_in_a_row", at.wins_in_a_row, padded([]), variant)
    if any(at.counters[sides:]):
        raise NotationError(msg("counters go by side, and there are only {n} sides", n=sides))
    state.counters = rulebook(variant).counters.given(at.counters[:sides])
    return referee


def _as_dealt(before: Referee, at: Midway) -> Referee:
    """The round as it began, for what its deal checks and `koikoi_after_deal` leave behind."""
    hands = _by_seat("dealt_hands", at.dealt_hands, before.variant)
    named = read_piles(before.book, at.round, *hands, at.dealt_to_field, ())
    return _dealt(before, named, len(named[-2]))


def _counters_since(opening: State, given: tuple[int, ...]) -> tuple[int, ...]:
    """Counters that last the match went into the deal. Any others that are given came after it."""
    starts, lasting = opening.config.counter_starts, opening.config.lasting_places
    return tuple(
        opening.counters[place] if place in lasting or value == starts[place] else value
        for place, value in enumerate(given)
    )


def _calls(at: Midway, variant: Variant) -> list[int]:
    if not at.callers:
        return _by_side("calls", at.calls, padded([]), variant)
    book, counts = rulebook(variant), padded([])
    for caller in at.callers:
        check_seat(book, "callers", caller)
        counts[book.config.side_of[caller]] += 1
    if any(at.calls) and _by_side("calls", at.calls, counts, variant) != counts:
        raise NotationError(msg("callers lists every call, so leave out the counts of calls"))
    return counts


def _go_on(state: State, ending: Finish | None) -> None:
    """Begin the turn of the seat to move, or end the round there."""
    seat = state.seat
    if ending is None:
        midway.begin_turn(state)
        return
    if ending == "stop":
        state.reading = either_or.reading_to_stop_on(state, seat)
        scoring.count_yaku(state, seat)
        if calls.bar_to_stopping(state, seat):
            raise IllegalMoveError(msg("seat {seat} may not stop with these cards", seat=seat))
    midway.end_round(state, ending == "stop")


def _dealt(before: Referee, named: Piles, field_size: int) -> Referee:
    """Deal the named hands, field and stock, filled up so that the other cards match no check."""
    variant, given = before.variant, mask_of(card for pile in named for card in pile)
    sizes = [variant.hand_size] * variant.players + [field_size]
    rng = random.Random(0)
    tried = []
    for attempt in range(_FILLINGS_TO_TRY):
        keep_hands_clear = attempt < _FILLINGS_TO_TRY // 2
        *dealt, middle, rest = _filled(variant, named, sizes, [], rng, keep_hands_clear)
        tried.append(referee := copy(before))
        referee.deal_given(Deal(before.state.next_dealer, tuple(dealt), middle, rest))
        if not (referee.ended or any(cards & ~given for *_, cards in referee.state.declared)):
            return referee
    # The named cards themselves match a deal check, or nearly. Return the deal that owes the least
    # to the others, or else one with the most common outcome.
    if played_on := [one for one in tried if not one.ended]:
        return min(played_on, key=lambda one: sum(points for *_, points, _ in one.state.declared))
    usual = mode(one.state.check for one in tried)
    return next(one for one in tried if one.state.check == usual)


def _by_seat(name: str, piles: Sequence[Cards], variant: Variant) -> list[Cards]:
    seats = variant.players
    if isinstance(piles, str) or len(piles) > seats:
        raise NotationError(
            msg("{key} must list some cards for each of the {n} seats", key=code(name), n=seats)
        )
    return [*piles, *[()] * (seats - len(piles))]


def _by_side(
    name: str, values: Sequence[int], defaults: Sequence[int], variant: Variant
) -> list[int]:
    seats, sides = variant.players, rulebook(variant).config.sides
    if len(values) > seats or any(abs(value) > codes.MAX_VALUE for value in values):
        raise NotationError(
            msg("{key} must have a number for each of the {n} seats", key=code(name), n=seats)
        )
    if any(value != values[seat % sides] for seat, value in enumerate(values)):
        raise NotationError(
            msg("partners share their {key}, so their entries must be equal", key=code(name))
        )
    return padded([*values, *defaults[len(values) :]][:sides])


def _filled(
    variant: Variant,
    named: Piles,
    sizes: list[int],
    captured: Piles,
    rng: random.Random,
    keep_hands_clear: bool,
) -> Piles:
    """Fill each hand, the field and the stock, preferring months that no named card has.

    Jokers that are not named go to the bottom of the stock.
    """
    used = {card for pile in (*named, *captured) for card in pile}
    months = {card.month for pile in named for card in pile}
    check_in_deck(rulebook(variant), mask_of(used))
    spare = [card for card in variant.deck if card.month and card not in used]
    jokers = [card for card in variant.deck if not card.month and card not in used]
    rng.shuffle(spare)
    spare.sort(key=lambda card: card.month in months)
    piles, field = list(named), len(sizes) - 1
    # The field first: a stray card there would change what the named cards capture.
    for place in (field, *range(field)):
        wanted = sizes[place] - len(piles[place])
        if not 0 <= wanted <= len(spare):
            raise _misfit(pile_name(place, field), len(piles[place]), sizes[place])
        piles[place], spare = (*piles[place], *spare[:wanted]), spare[wanted:]
        if not keep_hands_clear:
            rng.shuffle(spare)
    return [*piles[:-1], (*piles[-1], *spare, *jokers)]


def _misfit(pile: str, named: int, size: int) -> NotationError:
    if named < size:
        problem = msg("too many cards are named to leave {size} for {pile}", size=size, pile=pile)
    else:
        problem = msg(
            "{pile} has {n} card, and here it holds {size}",
            "{pile} has {n} cards, and here it holds {size}",
            pile=pile,
            n=named,
            size=size,
        )
    return NotationError(problem)
