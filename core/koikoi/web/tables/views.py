"""What one page is shown of a match. All of it comes from the scene of that page's seat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from koikoi.game.match import Match, record_header, referee_of
from koikoi.game.record import HUMAN, Record
from koikoi.game.referee import Referee
from koikoi.game.undo import deal_last_played, has_move_to_undo, seat_that_may_undo, undo_floor
from koikoi.presentation.scene.builder import scene_of
from koikoi.presentation.scene.differences import difference_messages, may_rescore
from koikoi.presentation.scene.names import seat_names
from koikoi.presentation.scene.scores import scoreboard_of
from koikoi.presentation.scene.undo_prompt import undo_warning
from koikoi.presentation.words.guide import how_to_play, lessons
from koikoi.presentation.words.scoring import RowWords
from koikoi.rules.cards import EVERY_CARD
from koikoi.rules.rows import Yaku
from koikoi.util.messages import AsSpans, msg
from koikoi.web.tables.steps import field_slots, in_play, steps_of

_MOST_STEPS = 12
_PLACE_IN_DECK = {card: place for place, card in enumerate(EVERY_CARD)}


@dataclass(frozen=True)
class Viewer:
    """A page: the seats that it may play, the one that it shows, and the deal that it looks at."""

    seats: frozenset[int]
    sitting: int | None = None
    deal: int | None = None


def view_of(match: Match, viewer: Viewer) -> dict[str, Any]:
    referee, heading = referee_of(match), record_header(match)
    people = [seat for seat, kind in enumerate(heading.seats or ()) if kind == HUMAN]
    own = [seat for seat in people if seat in viewer.seats]
    deal = _deal_to_show(referee, own, viewer.deal, undo_floor(match)[0])
    is_live = deal == len(referee.ended)
    seat, handover = min(own, default=None), None
    if len(own) > 1:
        # People who share a screen each call up their own hand.
        seat = viewer.sitting if is_live and viewer.sitting in own else None
        if is_live and match.seat in own and match.seat != seat:
            seat, handover = None, match.seat
    may_undo = seat_that_may_undo(match) in own and has_move_to_undo(match, own[0])
    return frame_of(referee, heading, seat, deal) | {
        **differences_of(referee),
        "own_seats": own,
        "handover": handover,
        "lessons": lessons(match.variant),
        "may_undo": may_undo,
        "undo_warning": undo_warning(referee, own[0], deal) if may_undo else "",
    }


def differences_of(referee: Referee) -> dict[str, Any]:
    """Where today's rules differ from the save. `referee` is at the end of the match so far."""
    told = [{"deal": deal, "words": words} for deal, words in difference_messages(referee).items()]
    return {"differences": told, "may_rescore": may_rescore(referee)}


def frame_of(referee: Referee, heading: Record, seat: int | None, deal: int) -> dict[str, Any]:
    """A scene, with the latest steps that led to it, for the cards to move by."""
    ended = referee.ended
    scene = scene_of(
        referee, seat, seat_names(heading, seat), deal if deal < len(ended) else None, 0
    )
    document, words = scene.to_document(), RowWords(referee.variant)
    for side_view, side in zip(scene.sides, document["sides"], strict=True):
        for progress, yaku in zip(side_view.yaku, side["yaku"], strict=True):
            # Anyone can work these out, wherever they lie. As places in the deck they are short,
            # and every card that a message names is then one that lies face up, as tests check.
            yaku["missing"] = [_PLACE_IN_DECK[card] for card in progress.missing]
            yaku["is_near"] = progress.is_near
            yaku["worth"] = _worth(referee.variant.yaku[progress.id], words)
            yaku["held_back"] = AsSpans(progress.held_back)
    for told in document["log"]:
        told["text"] = AsSpans(told["text"])
    if decision := document["decision"]:
        decision["note"] = AsSpans(decision["note"])
    # A result lists the piles of a deal that is gone.
    del document["results"]
    if outcome := document["outcome"]:
        outcome["shows_cards"] = bool(outcome.pop("result")["deal_check"])
    events = referee.events[ended[deal - 1].events if deal else 0 : scene.told]
    steps = steps_of(events)
    return {
        "scene": document,
        "scoreboard": scoreboard_of(scene),
        "deal": deal,
        "steps": steps[-_MOST_STEPS:],
        "step_count": len(steps),
        "slots": field_slots(events, scene),
        "hand_size": referee.variant.hand_size,
        "in_play": in_play(events, scene),
        "guide": how_to_play(referee.variant),
    }


def _worth(yaku: Yaku, words: RowWords) -> str:
    if not isinstance(yaku.points, int):
        return msg("Points vary")
    if words.yaku_points(yaku) == str(yaku.points):
        return msg("{n} point", "{n} points", n=yaku.points)
    return msg("{n}+ points", n=yaku.points)


def _deal_to_show(referee: Referee, own: Sequence[int], asked: int | None, first: int) -> int:
    """A deal's end waits until the page goes on, so a sleeping phone misses none."""
    last = len(referee.moves) - 1
    if not own:
        return last if asked is None else min(asked, last)
    return min(max(asked or 0, first, deal_last_played(referee, own) or 0), last)
