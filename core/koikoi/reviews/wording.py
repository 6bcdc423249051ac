"""The sentences of a review that give its figures."""

from collections import Counter
from collections.abc import Sequence

from koikoi.reviews.judging import Judgement
from koikoi.reviews.parts import ReviewedMove
from koikoi.util.messages import msg, paragraph

# A smaller chance would be printed as 0%.
_LEAST_CHANCE = 0.006
METHOD = msg(
    "Each move is judged on what its player could see, by playing the round out many times with "
    "the hidden cards dealt afresh. A cost is in points of lead over an opponent, "
    "with its 95% interval."
)


def cost_in_words(found: Judgement) -> str:
    loss = found.loss
    if found.verdict == "best":
        return msg("No move did better.")
    if found.verdict == "close":
        return msg(
            "Too close to call a mistake: it cost {low:.1f} to {high:.1f} points.",
            low=loss.low,
            high=loss.high,
        )
    points = msg(
        "about {mean:.1f} points ({low:.1f} to {high:.1f})",
        mean=loss.mean,
        low=loss.low,
        high=loss.high,
    )
    if (found.chance_lost or 0) < _LEAST_CHANCE:
        return msg("It cost {points}.", points=points)
    return msg(
        "It took {chance:.0%} off the chance of winning the match, which is worth {points}.",
        chance=found.chance_lost,
        points=points,
    )


def headline(name: str, decisions: Sequence[ReviewedMove]) -> str:
    if not decisions:
        return msg("There is no decision by {who} to review.", who=name)
    counts = Counter(one.verdict for one in decisions)
    return msg(
        "{Who} made {n:,} decision. Best: {best:,}. Close: {close:,}. Mistakes: {mistakes:,}.",
        "{Who} made {n:,} decisions. Best: {best:,}. Close: {close:,}. Mistakes: {mistakes:,}.",
        who=name,
        n=len(decisions),
        best=counts["best"],
        close=counts["close"],
        mistakes=counts["mistake"],
    )


def luck_in_words(name: str, sides: int, result: float, own: float, others: float) -> str:
    rival = msg("the average opponent") if sides > 2 else msg("the other side")
    return paragraph(
        msg(
            "Against {rival}, {who} came out at {result:+z,.1f} points.",
            rival=rival,
            who=name,
            result=result,
        ),
        msg(
            "Own mistakes account for {own:+z,.1f}, and opponents' mistakes for {others:+z,.1f}. "
            "The rest, {luck:+z,.1f}, is luck.",
            own=own,
            others=others,
            luck=result - own - others,
        ),
    )
