"""A deal's events as movements of cards, for a page to animate."""

from collections.abc import Sequence
from typing import Any

from koikoi.presentation.scene.narration import cards_of
from koikoi.presentation.scene.parts import Scene
from koikoi.rules import effects
from koikoi.rules.events import Event

# These name cards without moving them. Any other event that has cards wins them for its seat.
_STILL = ("cut", "deal", "declare", "choose", "move")


def steps_of(events: Sequence[Event]) -> list[dict[str, Any]]:
    """Each has `cards` that go `to` a place of `seat`, and says how many come off the `stock`."""
    steps = []
    for event in events:
        if to := _destination(event):
            cards = [str(card) for card in cards_of([event])]
            step = {"to": to, "seat": event.seat, "source": event.source, "cards": cards}
            steps.append(step | {"stock": _off_the_stock(event)})
    return steps


def field_slots(events: Sequence[Event], scene: Scene) -> list[str | None]:
    """Where the field's cards lie. Each keeps the first slot that was free when it came."""
    slots: list[str | None] = []

    def arrange(field: Sequence[str]) -> None:
        slots[:] = [card if card in field else None for card in slots]
        for card in field:
            if card not in slots:
                if None not in slots:
                    slots.append(None)
                slots[slots.index(None)] = card

    for event in events:
        cards, lying = list(map(str, cards_of([event]))), list(filter(None, slots))
        to = "field" if event.kind == "deal" else _destination(event)
        if to == "field":
            arrange([*lying, *cards])
        elif to:
            arrange([card for card in lying if card not in cards])
    arrange(list(map(str, scene.field)))
    return slots


def in_play(events: Sequence[Event], scene: Scene) -> list[dict[str, Any]]:
    """The cards that have been played or turned, and have not yet come to rest."""
    if scene.outcome:
        return []
    latest = {card: event for event in events if _destination(event) for card in cards_of([event])}
    piles = (card for side_view in scene.sides for pile in side_view.piles for card in pile.cards)
    at_rest = {*scene.field, *piles, *(held.card for held in scene.hand)}
    loose = {
        card: event.kind == "draw"
        for card, event in latest.items()
        if _destination(event) == "play" and card not in at_rest
    }
    if scene.pending:
        loose.setdefault(scene.pending, True)
    mover = next((player.seat for player in scene.players if player.is_to_move), None)
    return [{"card": str(card), "seat": mover, "is_turned": was} for card, was in loose.items()]


def _destination(event: Event) -> str | None:
    match event.effect:
        case effects.Capture():
            return "pile"
        case effects.ToHand():
            return "hand"
        case effects.ToField():
            return "field"
        case effects.Draw(to=to):
            return to
        case effects.Effect():
            return None
    if event.kind in ("play", "draw"):
        return "play"
    if event.kind in ("miss", "refill", "stack"):
        return "field"
    if event.kind == "pick-up":
        return "hand"
    return "pile" if event.cards and event.seat is not None and event.kind not in _STILL else None


def _off_the_stock(event: Event) -> int:
    if isinstance(event.effect, effects.Draw):
        return len(event.cards) or event.effect.count
    if event.kind == "refill":
        return len(event.cards)
    return int(event.kind == "draw" or (event.kind == "pick-up" and not event.card))
