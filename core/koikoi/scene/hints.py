"""The search bot's advice, with a reason for it that can be seen on the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from koikoi.bots.search import Option, SearchBot
from koikoi.cards import Card
from koikoi.game.match import Match, next_rng
from koikoi.scene.parts import Camp, Progress, Scene
from koikoi.text import counted, join_words


@dataclass(frozen=True)
class Hint:
    """Every move as the bot ranks it, and why the first."""

    options: tuple[Option, ...]
    reason: str


def hint_for(match: Match, scene: Scene) -> Hint:
    """Advice for the seat to move, whose scene this is."""
    ranked = SearchBot().rank(match.view(), next_rng(match))
    return Hint(tuple(ranked), _reason(ranked, scene))


def _reason(ranked: Sequence[Option], scene: Scene) -> str:
    best, move = ranked[0], ranked[0].move
    if len(ranked) == 1:
        return "It is the only move."
    if best.expected_points < max(option.expected_points for option in ranked) - 1:
        return "It gives up points in this round, for a better chance of winning the match."
    match move.kind:
        case "play":
            [own] = [held for held in scene.hand if held.card in move.cards]
            if not own.takes:
                return _why_discard(own.card, scene)
            return _why_take([own.card, *(card for cards in own.takes for card in cards)], scene)
        case "take":
            return _why_take(move.cards, scene)
        case "choose":
            gain = best.expected_points - ranked[1].expected_points
            return f"Played out, {move.name} came to {gain:+z.1f} over {ranked[1].move.name}."
        case "stop" | "koikoi":
            worth = {option.move.kind: option.expected_points for option in ranked}
            sure, risky = worth["stop"], worth["koikoi"]
            return f"Stopping gains {sure:z.0f} for sure, and playing on {risky:z.1f} on average."
    assert_never(move.kind)


def _sides(scene: Scene) -> tuple[Camp, list[Camp]]:
    [own] = [camp for camp in scene.sides if scene.seat in camp.seats]
    return own, [camp for camp in scene.sides if camp is not own]


def _nearest(camps: Sequence[Camp], cards: Sequence[Card]) -> tuple[Camp, Progress, Card] | None:
    """The yaku that one of these cards does most for."""
    uses = [(c, p, card) for c in camps for p in c.yaku for card in cards if card in p.missing]
    return min(uses, key=lambda use: (use[1].needed - use[1].have, -use[1].have), default=None)


def _why_take(cards: Sequence[Card], scene: Scene) -> str:
    own, rivals = _sides(scene)
    reasons = []
    if use := _nearest([own], cards):
        _, yaku, card = use
        is_last = yaku.needed - yaku.have == 1
        reasons.append(f"{card} {'completes' if is_last else 'counts toward'} your {yaku}")
    if (use := _nearest(rivals, cards)) and use[1].is_near:
        camp, yaku, card = use
        reasons.append(f"it keeps {card} from {camp.name}, at {yaku}")
    return f"Why: {join_words(reasons) or 'it adds the most to what you have'}."


def _why_discard(card: Card, scene: Scene) -> str:
    lead = "Why: " if any(held.takes for held in scene.hand) else "Why: nothing matches, and "
    mates = [
        held.card for held in scene.hand if held.card.month == card.month and held.card != card
    ]
    piles = [pile.cards for camp in scene.sides for pile in camp.piles]
    gone = sum(other.month == card.month for cards in piles for other in cards)
    if mates and gone + len(mates) == 3:
        return f"{lead}only your {mates[0]} can take it back."
    if mates:
        return f"{lead}your {mates[0]} may take it back later."
    if gone:
        return f"{lead}only {counted(3 - gone, 'other card')} can take it."
    return f"{lead}played out, giving up this card cost the least."
