"""The sentences of a review that give its figures."""

from collections import Counter
from collections.abc import Sequence

from koikoi.presentation.scene.hints import figure
from koikoi.reviews.judging import Judgement
from koikoi.reviews.parts import ReviewedMove
from koikoi.rules.variant import Variant
from koikoi.util.messages import msg, paragraph

# A smaller chance would be printed as 0%.
_LEAST_CHANCE = 0.006
METHOD = msg(
    "Each move is judged on what its player could see, by playing the round out many times with "
    "the hidden cards dealt afresh. A cost is in points of lead over an opponent, "
    "with its 95% interval."
)


def cost_in_words(found: Judgement, move: str) -> str:
    mean, low, high = found.loss.mean, found.loss.low, found.loss.high
    if found.verdict == "best":
        return msg("No move clearly did better.")
    if found.verdict == "close":
        if high - low < 0.1:
            return msg("A near tie: “{move}” costs very little.", move=move)
        return msg(
            "Not a clear mistake: “{move}” may cost as little as {low:,.1f} points, "
            "or as much as {high:,.1f}.",
            move=move,
            low=low,
            high=high,
        )
    cost = msg(
        "On average, “{move}” costs {mean:,.1f} points (very likely {low:,.1f} to {high:,.1f}).",
        move=move,
        mean=mean,
        low=low,
        high=high,
    )
    if (found.chance_lost or 0) < _LEAST_CHANCE:
        return cost
    stake = msg(
        "Those points stand for {chance:.0%} less chance of winning the match.",
        chance=found.chance_lost,
    )
    return paragraph(cost, stake)


def headline(name: str, decisions: Sequence[ReviewedMove]) -> str:
    if not decisions:
        return msg("There is no decision by {who} to review.", who=name)
    counts = Counter(one.verdict for one in decisions)
    return paragraph(
        msg(
            "{Who} made {n:,} decision: {best:,} best, and {close:,} close to the best.",
            "{Who} made {n:,} decisions: {best:,} best, and {close:,} close to the best.",
            who=name,
            n=len(decisions),
            best=counts["best"],
            close=counts["close"],
        ),
        msg("{n:,} was a mistake.", "{n:,} were mistakes.", n=counts["mistake"])
        if counts["mistake"]
        else msg("None was a clear mistake."),
    )


def luck_in_words(name: str, variant: Variant, result: float, own: float, others: float) -> str:
    rival = msg("the average opponent") if variant.players > 2 else msg("the opponent")
    if variant.teams:
        rival = msg("the other team")
    points = msg("{points} point", "{points} points", n=result, points=figure(abs(result)))
    if result > 0:
        lead = msg("{Who} gained {points} on {rival}.", who=name, points=points, rival=rival)
    elif result < 0:
        lead = msg("{Who} lost {points} to {rival}.", who=name, points=points, rival=rival)
    else:
        lead = msg("{Who} came out level with {rival}.", who=name, rival=rival)
    mistakes = msg(
        "Own mistakes cost {own}, and opponents' mistakes gave {others}.",
        own=figure(-own),
        others=figure(others),
    )
    if not (luck := round(result - own - others, 1)):
        return paragraph(lead, mistakes, msg("Luck made no difference."))
    if luck < 0:
        return paragraph(lead, mistakes, msg("The rest is bad luck: it cost {n}.", n=figure(-luck)))
    return paragraph(lead, mistakes, msg("The rest is good luck: it gave {n}.", n=figure(luck)))
