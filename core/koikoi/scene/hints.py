"""The search bot's advice, with a reason for it that can be seen on the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from koikoi.bots.search import Option, SearchBot
from koikoi.cards import Card
from koikoi.game.match import Match, next_rng
from koikoi.scene.names import move_words
from koikoi.scene.parts import Camp, Progress, Scene
from koikoi.text import counted

_SMALL_LEAD = 0.5
_PLAYED_OUT = "Why: no move clearly did better when the bot played each out."


@dataclass(frozen=True)
class Hint:
    """Every move as the bot ranks it, and why the first."""

    options: tuple[Option, ...]
    reason: str


def hint_for(match: Match, scene: Scene) -> Hint:
    """Advice for the seat to move, whose scene this is."""
    ranked = SearchBot(is_awaited=True).rank(match.view(), next_rng(match))
    reason = _reason(ranked, scene)
    lead = max(option.expected_points for option in ranked) - ranked[0].expected_points
    if lead > _SMALL_LEAD and reason.startswith("Why"):
        reason += " Moves that did better in the playouts may just have been lucky."
    return Hint(tuple(ranked), reason)


def _reason(ranked: Sequence[Option], scene: Scene) -> str:
    best, move = ranked[0], ranked[0].move
    if len(ranked) == 1:
        return "It is the only move."
    richest = max(ranked, key=lambda option: option.expected_points)
    # Between cards, a smaller difference is only the noise of the playouts.
    margin = 1 if move.cards and move.kind != "choose" else 0
    gives_up_points = best.expected_points < richest.expected_points - margin
    if gives_up_points and best.match_chance > richest.match_chance:
        return "It gives up points in this round, for a better chance of winning the match."
    match move.kind:
        case "play":
            [own] = [held for held in scene.hand if held.card in move.cards]
            if own.note:
                return f"Why: it costs no turn. You {own.note}."
            if not own.takes:
                return _why_discard(own.card, scene)
            return _why_take(own.card, own.takes, scene)
        case "take":
            return _why_take(scene.pending, [move.cards], scene) if move.cards else _PLAYED_OUT
        case "pass" | "do":
            gain, other = best.expected_points - ranked[1].expected_points, ranked[1].move
            if gain < 0.05:
                return "Why: it gains the most at once, and no other move clearly did better."
            return f"Played out, it came to {gain:+z.1f} over {move_words(other, scene.call)}."
        case "choose":
            gain = best.expected_points - ranked[1].expected_points
            return f"Played out, {move.name} came to {gain:+z.1f} over {ranked[1].move.name}."
        case "stop" | "koikoi":
            worth = {option.move.kind: option.expected_points for option in ranked}
            sure, risky = (f"{worth[kind]:z.1f}".removesuffix(".0") for kind in ("stop", "koikoi"))
            return f"Stopping gains {sure} for sure, and playing on {risky} on average."
    assert_never(move.kind)


def _nearest(camps: Sequence[Camp], cards: Sequence[Card]) -> tuple[Camp, Progress, Card] | None:
    """The yaku that one of these cards does most for."""
    uses = [(c, p, card) for c in camps for p in c.yaku for card in cards if card in p.missing]
    return min(uses, key=lambda use: (use[1].needed - use[1].have, -use[1].have), default=None)


def _why_take(played: Card | None, choices: Sequence[Sequence[Card]], scene: Scene) -> str:
    """Both halves of the reason are of one capture, since only one can be made."""
    [own] = [camp for camp in scene.sides if scene.seat in camp.seats]
    rivals = [camp for camp in scene.sides if camp is not own]
    reasons = []
    if use := _nearest([own], [card for cards in choices for card in (*cards, played) if card]):
        _, yaku, card = use
        choices = [cards for cards in choices if card in cards] or choices
        reasons.append(f"{card} counts toward your {yaku}")
    if (use := _nearest(rivals, [card for cards in choices for card in cards])) and use[1].is_near:
        camp, yaku, card = use
        reasons.append(f"taking {card} keeps it from {camp.name}, at {yaku}")
    return f"Why: {', and '.join(reasons)}." if reasons else _PLAYED_OUT


def _why_discard(card: Card, scene: Scene) -> str:
    lead = "Why: " if any(held.takes for held in scene.hand) else "Why: nothing matches, and "
    mates = [
        held.card for held in scene.hand if held.card.month == card.month and held.card != card
    ]
    piles = [pile.cards for camp in scene.sides for pile in camp.piles]
    gone = sum(other.month == card.month for cards in piles for other in cards)
    if mates and gone + len(mates) == 3:
        return f"{lead}you hold all that is left of its month."
    if mates:
        return f"{lead}your {mates[0]} may take it back later."
    if gone:
        return f"{lead}its month has only {counted(3 - gone, 'other card')} left."
    return _PLAYED_OUT
