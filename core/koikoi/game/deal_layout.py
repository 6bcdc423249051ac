"""Lays out a deal around a few named cards, for examples and tests."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mode

from koikoi.game.places import pile_name
from koikoi.game.record import Deal
from koikoi.game.referee import Referee
from koikoi.kernel import codes, dealing
from koikoi.rules.assumed_state import check_in_deck, padded
from koikoi.rules.cards import BIT_OF, Card, Cards, mask_of
from koikoi.rules.named_piles import read_piles
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.errors import NotationError
from koikoi.util.messages import code, msg

_FILLINGS_TO_TRY = 200
Piles = list[tuple[Card, ...]]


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


def fresh_deal(
    variant: Variant, hands: Sequence[Cards], field: Cards, stock: Cards, dealer: int
) -> Referee:
    """A first deal with the named cards. The other cards are chosen to match no deal check."""
    _check_seat("dealer", dealer, variant)
    named = read_piles(rulebook(variant), 1, *_by_seat("hands", hands, variant), field, stock)
    sizes = [variant.hand_size] * variant.players + [variant.field_size]
    rng = random.Random(0)
    tried = []
    for attempt in range(_FILLINGS_TO_TRY):
        keep_hands_clear = attempt < _FILLINGS_TO_TRY // 2
        *dealt, middle, rest = _filled(variant, named, sizes, [], rng, keep_hands_clear)
        tried.append(referee := Referee(variant, dealer))
        referee.deal_given(Deal(dealer, tuple(dealt), middle, rest))
        if not referee.ended:
            return referee
    # The named cards themselves match a deal check. Return a deal with the most common outcome.
    usual = mode(one.state.check for one in tried)
    return next(one for one in tried if one.state.check == usual)


def deal_midway(
    variant: Variant, hands: Sequence[Cards], field: Cards, stock: Cards, dealer: int, at: Midway
) -> Referee:
    """A round in progress. The field has only the named cards, and the hands are filled up."""
    config, players = rulebook(variant).config, variant.players
    seat = dealer if at.seat is None else at.seat
    _check_seat("dealer", dealer, variant)
    _check_seat("seat", seat, variant)
    piles = _by_seat("captured", at.captured, variant)
    held = _by_seat("hands", hands, variant)
    named = read_piles(rulebook(variant), at.round, *held, field, stock, *piles)
    named, captured = named[: players + 2], named[players + 2 :]
    if len(at.passes) > players or not all(0 <= n <= codes.DECK_SIZE for n in at.passes):
        raise NotationError(msg("passes must have a count for each of the {n} seats", n=players))
    passes = [*at.passes, *[0] * codes.MAX_SEATS][: codes.MAX_SEATS]
    # The number of turns that the seat to move has left. Each pass counts as one.
    left = variant.hand_size if at.cards_left is None else at.cards_left + passes[seat]
    # Those who come before the mover have had this turn.
    have_moved = [
        (other - dealer) % players < (seat - dealer) % players for other in range(players)
    ]
    sizes = [max(left - have_moved[other] - passes[other], 0) for other in range(players)]
    sizes.append(len(named[players]))
    *dealt, middle, rest = _filled(variant, named, sizes, captured, random.Random(0), True)

    referee = Referee(variant, dealer)
    state = referee.state.refereed_copy()
    facts = state.facts(seat)
    facts.round, facts.month, facts.dealer = at.round, (at.round - 1) % codes.MONTHS, dealer
    facts.field = facts.dealt_field = mask_of(middle)
    facts.captured = [
        mask_of(
            card for n, pile in enumerate(captured) if n % config.sides == side for card in pile
        )
        for side in range(codes.MAX_SEATS)
    ]
    facts.calls = _by_side("calls", at.calls, [0] * players, variant)
    facts.totals = _by_side("totals", at.totals, variant.starting_totals, variant)
    facts.passes = passes
    turns = max(variant.hand_size - left, 0) * players + (seat - dealer) % players
    if any(at.calls) and turns < config.sides:
        turns += players  # a call was made in some earlier turn
    facts.turns = turns - config.sides  # joining counts a turn for each side
    if any(at.counters[config.sides :]):
        problem = msg("counters go by side, and there are only {n} sides", n=config.sides)
        raise NotationError(problem)
    facts.counters = rulebook(variant).counters.given(at.counters[: config.sides])
    dealing.join_midway(state, facts, list(map(mask_of, dealt)), [BIT_OF[c.id] for c in rest])
    referee.open_deal(state, Deal(dealer, tuple(dealt), middle, rest))
    return referee


def _check_seat(name: str, seat: int, variant: Variant) -> None:
    if seat not in range(variant.players):
        problem = msg(
            "{key} must be a seat from 0 to {last}, not {value}",
            key=code(name),
            last=variant.players - 1,
            value=code(repr(seat)),
        )
        raise NotationError(problem)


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
