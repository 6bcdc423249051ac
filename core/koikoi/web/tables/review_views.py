"""A review as its page is sent it, with a part for each seat."""

from bisect import bisect
from typing import Any

from koikoi.game.match import Match, referee_of
from koikoi.reviews.parts import Review, ReviewedMove, SeatReview
from koikoi.util.messages import AsSpans, paragraph

_AS_THEY_ARE = ("seat", "deal", "index", "round", "turn", "verdict", "chance_lost")


def review_view(review: Review, match: Match) -> dict[str, Any]:
    seats = []
    for summary in review.seats:
        own = [one for one in review.decisions if one.seat == summary.seat]
        seats.append(
            {
                "headline": summary.headline,
                "luck": summary.luck and summary.luck.text,
                "decisions": list(map(_decision, own)),
                "costliest": list(map(own.index, summary.costliest)),
                "points": _points(summary, own, match),
            }
        )
    return {"notes": paragraph(*review.notes), "is_complete": review.is_complete, "seats": seats}


def _decision(one: ReviewedMove) -> dict[str, Any]:
    return {
        **{key: getattr(one, key) for key in _AS_THEY_ARE},
        **{key: AsSpans(getattr(one, key)) for key in ("move_text", "best_text", "cost", "reason")},
        "move": str(one.move),
        "best": str(one.best),
    }


def _points(summary: SeatReview, own: list[ReviewedMove], match: Match) -> list[dict[str, Any]]:
    """The points of the chart. `decision` is a place in `own`."""
    referee = referee_of(match)
    places: dict[tuple[int, int | None], int] = {
        (one.deal, one.index): place for place, one in enumerate(own)
    }
    points: list[dict[str, Any]] = [
        {
            "at": one.at,
            "round": one.round if one.deal >= 0 else 0,
            "chance": one.chance,
            "is_estimated": True,
            "decision": places.pop((one.deal, one.index), None),
        }
        for one in summary.chances
    ]
    # In a long match a move has no chance of its own, so a mistake is marked on the line.
    for place in places.values():
        if (one := own[place]).verdict == "mistake":
            at = one.deal + (one.index + 1) / (len(referee.moves[one.deal]) + 1)
            later = bisect(points, at, key=lambda point: point["at"])
            before, after = points[later - 1], points[min(later, len(points) - 1)]
            part = (at - before["at"]) / (after["at"] - before["at"] or 1)
            chance = before["chance"] + part * (after["chance"] - before["chance"])
            point = {"at": at, "round": one.round, "chance": chance, "decision": place}
            points.insert(later, point | {"is_estimated": False})
    return points
