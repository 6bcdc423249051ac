"""Words the rules about people: a handicap, and what happens with more people than seats."""

from koikoi.presentation.words.phrases import NONE, in_points
from koikoi.rules.people import Handicap, SittingOut
from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant
from koikoi.util.messages import listed, msg


def handicap_of(seat: str, variant: Variant) -> str:
    """The label of a seat's handicap."""
    n = SEAT_NAMES.index(seat) + 1
    if variant.teams:
        return msg("Handicap for the team of seat {n}", n=n)
    return msg("Handicap for the player in seat {n}", n=n)


def handicap_in_words(handicap: Handicap) -> str:
    """What a handicap gives, in lower case and with no full stop."""
    start, add, times = handicap.start, handicap.add, handicap.times
    told: list[str] = []
    if start > 0:
        told.append(msg("{points} more at the start", points=in_points(start)))
    elif start < 0:
        told.append(msg("{points} fewer at the start", points=in_points(-start)))
    if add > 0:
        told.append(msg("{points} more for each win", points=in_points(add)))
    elif add < 0:
        told.append(msg("{points} fewer for each win", points=in_points(-add)))
    if times != 1 and add:
        told.append(msg("each win then multiplied by {n}", n=times))
    elif times != 1:
        told.append(msg("each win multiplied by {n}", n=times))
    return listed(told) or NONE


def sitting_out_in_words(rules: SittingOut) -> dict[str, str]:
    """Each rule of `sitting_out` by its key, in lower case and with no full stop."""
    return {
        "blank_from": _blank_card(rules.blank_from),
        "dealer_plays": msg("the dealer must play")
        if rules.dealer_plays
        else msg("the dealer too may drop out, and then the first who stays is the round's dealer"),
        "drop_out_twice": msg("anyone may drop out in two rounds running")
        if rules.drop_out_twice
        else msg("whoever drops out by choice may not do so again in the next round"),
        "drop_out_fee": _fee(rules),
        "drop_out_step": msg(
            "each further person to drop out pays {points} more than the one before",
            points=in_points(rules.drop_out_step),
        )
        if rules.drop_out_step
        else msg("it costs the same to drop out first or later"),
        "sales_paid_by": _SALES[rules.sales_paid_by],
        "sales_join_score": msg(
            "sales are also added to the winner's score, before each loser's own multipliers"
        )
        if rules.sales_join_score
        else msg("sales are not added to the winner's score"),
        "multiplied": msg("whatever multiplies the whole round multiplies sales and fees too")
        if rules.multiplied
        else msg("the round's multiplier does not apply to sales or fees"),
        "after_draw": _AFTER_DRAW[rules.after_draw],
    }


_SALES = {
    "nobody": msg("nobody sells their hand"),
    "non-dealers": msg(
        "whoever is forced out may sell their hand, and each player but the dealer pays them "
        "its price"
    ),
    "all-players": msg(
        "whoever is forced out may sell their hand, and each player pays them its price"
    ),
    "losers": msg(
        "whoever is forced out may sell their hand, and if the round is won each loser pays them "
        "its price"
    ),
}
_AFTER_DRAW = {
    "choose-again": msg("after a drawn round or a redeal, everyone chooses again whether to play"),
    "same-players": msg("after a drawn round or a redeal, the same people play, with no new sale"),
}


def _blank_card(people: int | None) -> str:
    if not people:
        return msg("no blank card is dealt")
    return msg(
        "with {n} people or more, add the blank card: whoever is dealt it sits out, and neither "
        "pays nor is paid",
        n=people,
    )


def _fee(rules: SittingOut) -> str:
    points = in_points(rules.drop_out_fee)
    if rules.drop_out_step:
        return msg("the first to drop out pays the round's winner {points}", points=points)
    if rules.drop_out_fee:
        return msg("whoever drops out pays the round's winner {points}", points=points)
    return msg("dropping out is free")
