"""Checks that what a seat is given never depends on cards that it cannot see."""

import random
from dataclasses import replace

import koikoi
from koikoi.effects import Show, ToHand
from koikoi.game.replay import with_differences

BOTS = [koikoi.load_bot("greedy"), koikoi.load_bot("search:8")]


def contents(view):
    """Every public property of a view, so that a new one is covered from the start."""

    def properties(thing):
        names = [name for name in dir(thing) if not name.startswith("_")]
        return {name: value for name in names if not callable(value := getattr(thing, name))}

    return properties(view) | {"others": list(map(properties, view.others))}


def all_given_to(match, seat):
    view = match.view(seat)
    moves = [bot(view, random.Random(1)) for bot in BOTS] if view.legal_moves else []
    return contents(view), koikoi.describe(match, seat).to_document(), moves


def shown_cards(match):
    """By the events alone: cards that were seen in a hand or to join it, and are still there."""
    shown = [set() for _ in range(match.variant.players)]
    for event in match.view().events:
        if event.kind == "pick-up" and event.card:
            shown[event.seat].add(event.card)
        elif event.kind == "play":
            shown[event.seat].discard(event.card)
        elif event.kind == "declare" and match.variant.deal_checks[event.name].in_ == "hand":
            shown[event.seat] |= set(event.cards)
        elif event.kind in ("move", "effect"):
            shown = [cards - set(event.cards) for cards in shown]
            if event.kind == "move" or isinstance(event.effect, Show | ToHand):
                shown[event.seat] |= set(event.cards)
    return shown


def declarations(match):
    return [event for event in match.view().events if event.kind == "declare"]


def check_other_world(match, seat, rng):
    """Shuffle the hidden cards among their places. False if that makes another game of it."""
    record = match.record()
    # Under oni, all know that a phoenix which nobody has shown was dealt to the stock.
    known = ["phoenix"] if "oni" in match.variant.plugins else []
    hidden = sorted(set(match.view(seat).unseen).difference(known, *shown_cards(match)), key=str)
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    *earlier, deal = record.deals
    deal = replace(deal, hands=tuple(map(swapped, deal.hands)), stock=swapped(deal.stock))
    try:
        swapped_record = with_differences(replace(record, deals=(*earlier, deal)))
        other = None if swapped_record.differences else koikoi.Match.resume(swapped_record)
    except koikoi.RecordError:
        other = None
    if other is None or (other.results, declarations(other)) != (
        match.results,
        declarations(match),
    ):
        # Only a rule that looks at whole hands can tell the two apart.
        rules = match.variant.to_document()
        checks = filter(None, rules["deal_checks"].values())
        assert rules["plugins"] or any(check["in"] == "hand" for check in checks)
        return False
    assert all_given_to(other, seat) == all_given_to(koikoi.Match.resume(record), seat)
    return True


def check_imagined_world(match, seat, rng):
    view = match.view(seat)
    world = koikoi.Match.imagine(view, rng)
    if seat != match.seat and match.view().question:
        return  # the seat is not told the question, so its world goes on without it
    assert contents(world.view(seat)) == contents(view)
    for other, shown in enumerate(shown_cards(match)):
        hand = world.view(other).hand
        assert shown == set(view.shown[other]) <= set(hand)
        assert len(hand) == len(match.view(other).hand)
        assert world.view(other).passes == match.view(other).passes
