"""The search bot's advice, with a reason for it that can be seen on the table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from koikoi.game.bots.search import Option, SearchBot
from koikoi.game.match import Match, next_rng
from koikoi.presentation.scene.names import move_words, named, the_others
from koikoi.presentation.scene.parts import Progress, Scene, SideView
from koikoi.rules.card_names import group_name
from koikoi.rules.cards import Card
from koikoi.rules.moves import Move
from koikoi.util.messages import msg, paragraph

_SMALL_LEAD = 0.5
_MAY_BE_LUCK = msg("Moves that did better in the playouts may just have been lucky.")
_PLAYED_OUT = msg("Why: no move clearly did better when the bot played each out.")


@dataclass(frozen=True)
class Hint:
    """Every move as the bot ranks it, and why the first."""

    options: tuple[Option, ...]
    reason: str


def hint_for(match: Match, scene: Scene) -> Hint:
    """Advice for the seat to move, whose scene this is."""
    ranked = SearchBot(is_interactive=True).rank(match.view(), next_rng(match))
    return Hint(tuple(ranked), _reason(ranked, scene))


def _reason(ranked: Sequence[Option], scene: Scene) -> str:
    best, move = ranked[0], ranked[0].move
    if len(ranked) == 1:
        return msg("It is the only move.")
    richest = max(ranked, key=lambda option: option.expected_points)
    shortfall = richest.expected_points - best.expected_points
    # Between cards, a smaller difference is only the noise of the playouts.
    margin = 1 if move.cards and move.kind != "choose" else 0
    if shortfall > margin and best.match_chance > richest.match_chance:
        return msg("It gives up points in this round, for a better chance of winning the match.")
    caveat = _MAY_BE_LUCK if shortfall > _SMALL_LEAD else ""
    gain = best.expected_points - ranked[1].expected_points
    match move.kind:
        case "play":
            return paragraph(_why_play(move, scene), caveat)
        case "take":
            why = _why_take(scene.pending, [move.cards], scene) if move.cards else _PLAYED_OUT
            return paragraph(why, caveat)
        case "pass" | "do":
            if gain < 0.05:
                why = msg("Why: it gains the most at once, and no other move clearly did better.")
                return paragraph(why, caveat)
            other = move_words(ranked[1].move, scene.call)
            return msg("Played out, it came to {gain:+z.1f} over {other}.", gain=gain, other=other)
        case "choose":
            return msg(
                "Played out, {kind} came to {gain:+z.1f} over {other}.",
                kind=group_name(move.name),
                gain=gain,
                other=group_name(ranked[1].move.name),
            )
        case "stop" | "koikoi":
            return _why_call(ranked, scene)
    assert_never(move.kind)


def _why_call(ranked: Sequence[Option], scene: Scene) -> str:
    assert scene.decision is not None
    gains = {option.move.kind: (option.own_gain, option.rivals_gain) for option in ranked}
    stop, call = gains["stop"], gains["koikoi"]
    words = stop_beside_call(stop, call, bool(scene.decision.payments), len(scene.sides))
    (_, theirs_now), (_, theirs_later) = stop, call
    # Where the bank pays, an opponent's win takes nothing from you, and is still a danger.
    if theirs_now >= 0 and theirs_later - theirs_now >= 0.05:
        theirs = figure(theirs_later)
        return paragraph(words, msg("If you play on, an opponent gains {n} on average.", n=theirs))
    return words


def stop_beside_call(
    stop: tuple[float, float], call: tuple[float, float], is_sure: bool, sides: int
) -> str:
    """Compares what the seat's own total gains, which is the number on the button.

    Each move is given as the mean change in that total, and in an opponent's.
    """
    (now, theirs_now), (later, theirs_later) = stop, call
    # Translators: An adverb for what stopping gains or loses.
    how = msg("for sure") if is_sure else msg("on average")
    if not now and theirs_now < 0:
        return msg(
            "Stopping takes {now} off {others} {how}. On average, "
            "playing on takes {later} off them, and {own} off you.",
            now=figure(-theirs_now * (sides - 1)),
            others=the_others(sides),
            how=how,
            later=figure(-theirs_later * (sides - 1)),
            own=figure(-later),
        )
    if now < 0:
        return msg(
            "Stopping loses {now} {how}, and playing on {later} on average.",
            now=figure(-now),
            how=how,
            later=figure(-later),
        )
    return msg(
        "Stopping gains {now} {how}, and playing on {later} on average.",
        now=figure(now),
        how=how,
        later=figure(later),
    )


def figure(points: float) -> str:
    """Points to one decimal place, or as a whole number."""
    return f"{points:z,.1f}".removesuffix(".0")


def _why_play(move: Move, scene: Scene) -> str:
    [own] = [held for held in scene.hand if held.card in move.cards]
    if own.note:
        return msg("Why: it costs no turn. You keep it, draw a card, and play again.")
    return _why_take(own.card, own.takes, scene) if own.takes else _why_discard(own.card, scene)


def _nearest(
    side_views: Sequence[SideView], cards: Sequence[Card]
) -> tuple[SideView, Progress, Card] | None:
    """The yaku that one of these cards does most for."""
    uses = [(c, p, card) for c in side_views for p in c.yaku for card in cards if card in p.missing]
    return min(uses, key=lambda use: (use[1].needed - use[1].have, -use[1].have), default=None)


def _why_take(played: Card | None, choices: Sequence[Sequence[Card]], scene: Scene) -> str:
    """Both halves of the reason are of one capture, since only one can be made."""
    [own] = [side_view for side_view in scene.sides if scene.seat in side_view.seats]
    rivals = [side_view for side_view in scene.sides if side_view is not own]
    reasons = []
    if use := _nearest([own], [card for cards in choices for card in (*cards, played) if card]):
        _, yaku, card = use
        choices = [cards for cards in choices if card in cards] or choices
        # Translators: A stem, to which "Why: ..." adds an ending. The yaku has its progress: "2/3".
        reasons.append(msg("the {card} counts toward your {yaku}", card=named(card), yaku=yaku))
    if (use := _nearest(rivals, [card for cards in choices for card in cards])) and use[1].is_near:
        side_view, yaku, card = use
        reasons.append(
            # Translators: A stem, to which "Why: ..." adds an ending.
            msg(
                "taking the {card} keeps it from {who}, at {yaku}",
                card=named(card),
                who=side_view.name,
                yaku=yaku,
            )
        )
    if len(reasons) == 2:
        return msg("Why: {reason}, and {other}.", reason=reasons[0], other=reasons[1])
    return msg("Why: {reason}.", reason=reasons[0]) if reasons else _PLAYED_OUT


def _why_discard(card: Card, scene: Scene) -> str:
    mates = [
        held.card for held in scene.hand if held.card.month == card.month and held.card != card
    ]
    piles = [pile.cards for side_view in scene.sides for pile in side_view.piles]
    gone = sum(other.month == card.month for cards in piles for other in cards)
    if mates and gone + len(mates) == 3:
        # Translators: This and the next two are stems, to which "Why: ..." adds an ending.
        reason = msg("you hold all that is left of its month")
    elif mates:
        reason = msg("your {card} may take it back later", card=named(mates[0]))
    elif gone:
        reason = msg(
            "its month has only {n} other card left",
            "its month has only {n} other cards left",
            n=3 - gone,
        )
    else:
        return _PLAYED_OUT
    if any(held.takes for held in scene.hand):
        return msg("Why: {reason}.", reason=reason)
    return msg("Why: nothing matches, and {reason}.", reason=reason)
