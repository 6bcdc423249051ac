"""Turns an entry's shorthand into real cards: a count of plain chaff, or "all the rest"."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from itertools import product
from operator import or_
from statistics import mode

from koikoi.kernel import codes, scoring
from koikoi.kernel.state import State
from koikoi.rules.cards import BIT_OF, TAG_MASKS, cards_in, mask_of
from koikoi.rules.sets import Need
from koikoi.rules.tracing import Read, Tracer
from koikoi.rules.variant import Variant, cached_per_variant, rulebook
from koikoi.rules.variant_queries import (
    card_value,
    formula_steps,
    has_stops,
    scoring_values,
    sets_read,
)
from koikoi.scorebook.brief_piles import counts_tested
from koikoi.scorebook.calculator.pile_completion import TypedPile
from koikoi.scorebook.calculator.pile_parser import Count, Term
from koikoi.scorebook.entries import Entry
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg


@cached_per_variant
def plain_chaff(variant: Variant) -> int:
    """The cards that count as one chaff and as nothing else, and that no rule singles out."""
    sets = rulebook(variant).sets
    plain = sum(
        BIT_OF[card.id]
        for card in cards_in(TAG_MASKS["chaff"] & rulebook(variant).config.deck)
        if {tag: cards[card.id] for tag, cards in sets.tags.items() if card.id in cards}
        == {"chaff": 1}
    )
    counted_sets = sets_read(variant, "captured", "opponent_captured")
    counted_sets += _sets_by_worth(variant, plain)
    # A player who stops knows their yaku. If nobody can stop, any card of a yaku must be named.
    counted_sets += [] if has_stops(variant) else _sets_in_yaku(variant)
    return plain & ~reduce(or_, (cards for cards in counted_sets if plain & ~cards), 0)


def _sets_by_worth(variant: Variant, cards: int) -> list[int]:
    """Each of the cards that is not worth the same as most of them."""
    worth = {BIT_OF[card.id]: card_value(variant, card) for card in cards_in(cards)}
    return [bit for bit in worth if worth[bit] != mode(worth.values())]


def _sets_in_yaku(variant: Variant) -> Iterator[int]:
    book = rulebook(variant)
    yield book.config.wild_cards
    for yaku in variant.yaku.values():
        for month in range(codes.MONTHS):
            if yaku.months:
                yield mask_of(card for card in variant.deck if card.month == month + 1)
            for clause in yaku.needs:
                yield sum(BIT_OF[card] for card in book.sets.weights(Need.read(clause), month))


def needs_whole_pile(variant: Variant, side: int, by: Tracer) -> bool:
    """Whether cards that are in no yaku could matter in a side's pile. `by` traced the round."""
    pile, by_formulas = Read("captured", side), sets_read(variant, "captured", "opponent_captured")
    counted = {cards & rulebook(variant).config.deck for cards in by.counted[pile]}
    is_read_by_plugin = (
        by.singled_out[pile] or counted - {0, *by_formulas} or "card_points" in by.names
    )
    return bool(is_read_by_plugin) or _counts_idle_cards(variant)


@cached_per_variant
def _counts_idle_cards(variant: Variant) -> bool:
    """Whether the rules may count cards that add nothing to a yaku."""
    rows, book = variant.modifiers.values(), rulebook(variant)
    tested = [test for row in rows for test in counts_tested(variant, row, "captured")]
    if len(tested) < sum(step.reads == "captured" for step in formula_steps(variant)):
        return True
    if book.config.values_cards or any(map(callable, scoring_values(variant))):
        return True
    for name, cuts in tested:
        weights = variant.deck.weights(name)
        cards = [
            card for card in weights if weights[card] == 1 and card.id != variant.either_or_card
        ]
        # If the card that reaches a cut always adds points, it is tapped as one that scores.
        for first, cut in product(range(len(cards)), cuts):
            pile = (cards[first:] + cards[:first])[:cut]
            if len(pile) < cut or variant.score(pile).points <= variant.score(pile[:-1]).points:
                return True
    return False


def tells_chaff_apart(variant: Variant, state: State, entry: Entry, side: int, by: Tracer) -> bool:
    """Whether it could matter which cards a side's counted chaff are. `by` traced the round."""
    plain, pile = plain_chaff(variant), Read("captured", side)
    # The side that has the rest has whichever chaff this one does not.
    rests = [Read("captured", other) for other, one in enumerate(entry.sides) if one.rest]
    for read in (pile, *rests):
        if by.singled_out[read] & plain or any(0 < plain & n < plain for n in by.counted[read]):
            return True
    held, count = mask_of(entry.sides[side].captured), entry.sides[side].chaff
    sure = held & ~state.config.either_or_card  # which may not count as the kind that is needed
    for pattern in (row.pattern for row in state.config.yaku):
        is_open = bool(pattern.groups) or any(
            0 < plain & clause.cards.members(state.month) < plain
            and (clause.extra or clause.cards.count(sure, state.month) < clause.count)
            for clause in pattern.clauses
        )
        if is_open and 0 <= pattern.shortfall(held, plain & ~held, state.month) <= count:
            return True
    return False


def with_cards_named(variant: Variant, state: State, entry: Entry) -> Entry:
    """The entry with real cards for its chaff counts and its "rest" pile. Raises NotationError."""
    entry = _with_chaff_named(variant, state, entry)
    rest = cards_in(state.config.deck & ~_placed(entry))
    sides = (replace(one, captured=rest, rest=False) if one.rest else one for one in entry.sides)
    return replace(entry, sides=tuple(sides))


def _placed(entry: Entry) -> int:
    piles = (entry.field, *entry.hands, *(side.captured for side in entry.sides))
    return mask_of(card for pile in piles for card in pile)


def _with_chaff_named(variant: Variant, state: State, entry: Entry) -> Entry:
    """Replace each count of chaff with the cards that make the fewest yaku."""
    if not any(side.chaff for side in entry.sides):
        return entry
    plain = plain_chaff(variant)
    free = plain & ~_placed(entry)
    if (wanted := sum(side.chaff for side in entry.sides)) > free.bit_count():
        raise NotationError(
            msg(
                "{wanted} plain chaff are counted, and only {n} is left in the deck",
                "{wanted} plain chaff are counted, and only {n} are left in the deck",
                wanted=wanted,
                n=free.bit_count(),
            )
        )
    sides = list(entry.sides)
    for number, side in enumerate(entry.sides):
        if side.chaff:
            terms: list[Term] = [*side.captured, Count("chaff", "chaff", plain, side.chaff, True)]
            pile = TypedPile(variant, terms, state.month, _YakuMatcher(variant, state, number))
            for want in pile.wants:
                pile.meet(want, free)
            free &= ~pile.cards
            sides[number] = replace(side, captured=cards_in(pile.cards), chaff=0)
    return replace(entry, sides=tuple(sides))


class _YakuMatcher:
    """Lists the yaku that some cards would make for a side, with their sizes."""

    def __init__(self, variant: Variant, state: State, side: int) -> None:
        self._state, self._side = state.copy(), side
        self._rows = list(variant.yaku.values())
        # These yaku grow with any chaff, so their size does not depend on which cards are chosen.
        self._of_chaff = {
            yaku.id
            for yaku in self._rows
            if any(Need.read(clause).of == ("chaff",) for clause in yaku.needs)
        }

    def __call__(self, cards: int) -> list[str]:
        state, side = self._state, self._side
        state.captured = [cards if other == side else 0 for other in range(codes.MAX_SEATS)]
        scoring.count_yaku(state, side)  # a side has the number of its lowest seat
        made = [(self._rows[row].id, str(value)) for row, value in state.holdings[side].counted()]
        # A yaku's condition may need facts that are unknown here, so also test its cards alone.
        for yaku, row in zip(self._rows, state.config.yaku, strict=True):
            extras = row.pattern.extras(cards, state.month)
            if extras >= 0 and (times := row.pattern.times_grouped(cards)):
                made.append((yaku.id, f"{times if yaku.for_each else 1} times, with {extras}"))
        return [name if name in self._of_chaff else f"{name}: {much}" for name, much in made]
