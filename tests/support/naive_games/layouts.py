"""Positions of the related games, laid out by hand."""

from functools import cache

import koikoi
from koikoi.testing import deal
from support.positions import after, names

from .cards import FOUR, MONTH, ORDER, months

P2 = [months(1, 2, 3, 8, 11, 12), months(4, 5, 6, 7, 9, 10)]
P3 = [months(1, 2, 3, 8), months(4, 5, 7, 11), months(6, 9, 10, 12)]
Q3 = [months(1, 4, 6, 8, 12), months(2, 5, 7, 9), months(3, 10, 11)]
P4 = [months(3, 8, 9), months(6, 7, 10), months(1, 2, 12), months(4, 5, 11)]

PINES = "crane pine-ribbon pine-chaff-1 pine-chaff-2"
PLUMS = "warbler plum-ribbon plum-chaff-1 plum-chaff-2"
THREE_PINES = "crane pine-ribbon pine-chaff-1"
ORDINARY_WILLOWS = "rain-man swallow willow-ribbon"


@cache
def game(name, *mods):
    return koikoi.load_variant(name, mods=mods)


def seated(name, players):
    return game(name, *{2: [], 3: ["three-players"], 4: ["four-players"]}[players])


def cards(text):
    return set(text.split())


def pile(match, seat):
    return names(match.view(seat).captured)


def field(match):
    return names(match.view(0).field)


def totals(match):
    return tuple(match.view(seat).total for seat in range(match.variant.players))


def changes(match):
    return match.results[0].payments


def next_dealer(match):
    return next(seat for seat in range(match.variant.players) if match.view(seat).is_dealer)


def turn(variant, hand, field, stock, **position):
    """Seat 0 is to move in mid-round. `hand` is its own, or a list by seat."""
    hands = [hand] if isinstance(hand, str) else hand
    return deal(variant, hands=hands, field=field, stock=stock, **{"cards_left": 4} | position)


def last_turn(variant, piles, hand, field, stock, seat=0, **position):
    """The round's final turn. The cards named are left out of the piles."""
    in_play = cards(f"{hand} {field} {stock}")
    return deal(
        variant,
        hands=[hand if other == seat else "" for other in range(variant.players)],
        captured=[sorted(pile - in_play) for pile in piles],
        field=field,
        stock=stock,
        dealer=(seat + 1) % variant.players,
        seat=seat,
        cards_left=1,
        **position,
    )


def ending_with(variant, piles, seat=0, left="", **position):
    """Play a final turn in which the seat takes two pairs, and so ends with these piles.

    The pairs are the best cards of its first two months, so that its points rise after any Go.
    """
    spare = [sorted(piles[seat] & FOUR[month], key=ORDER.index) for month in FOUR if month != 11]
    (played, first), (flipped, second) = [four[:2] for four in spare if len(four) > 1][:2]
    assert not {MONTH[played], MONTH[flipped]} & {MONTH[card] for card in cards(left)}
    match = last_turn(variant, piles, played, f"{first} {second} {left}", flipped, seat, **position)
    return after(match, f"play {played}")


def ppeok_run(variant, length):
    """From the deal, seat 0 makes a ppeok on each of its first turns while the others miss."""
    flowers = ["pine", "plum", "cherry"][:length]
    # No card that the others play or flip is of a month that seat 0 needs.
    discards = [
        ["wisteria-chaff-1", "iris-chaff-1", "peony-chaff-1"],
        ["cuckoo", "bridge", "butterflies"],
    ][: variant.players - 1]
    flips = ["boar", "geese", "deer", "swallow"]
    stock = []
    for flower in flowers:
        stock += [f"{flower}-ribbon", *(flips.pop(0) for _ in discards if flips)]
    match = deal(
        variant,
        hands=[[f"{flower}-chaff-1" for flower in flowers], *discards],
        field=[f"{flower}-chaff-2" for flower in flowers],
        stock=stock,
    )
    for number, flower in enumerate(flowers):
        if number:
            after(match, *(f"play {hand[number - 1]}" for hand in discards))
        match.apply(f"play {flower}-chaff-1")
    return match
