"""Each card played from the hand costs its player a point, and the match ends at 0.

The rule is after Hanafuda Koi-Koi Collection.
"""

from collections.abc import Iterator

from koikoi import Problem, Result, Variant, hookimpl, msg
from koikoi.effects import Effect, EndRound, Pay, Table

PLAYING = msg("playing a card")


@hookimpl
def koikoi_after_card(table: Table, from_hand: bool) -> Iterator[Effect]:
    if from_hand:
        yield Pay(1, by=table.seat, why=PLAYING)
        if table.total <= 1:
            yield EndRound(why=msg("running out of points"))


@hookimpl
def koikoi_match_over(result: Result) -> bool | None:
    return True if min(result.totals) <= 0 else None


@hookimpl
def koikoi_validate(variant: Variant) -> Iterator[Problem]:
    if variant.starting_points <= 1:
        hint = msg("Give the players points, as in starting_points: 50.")
        yield Problem(msg("the first card played would end the match"), hint, "starting_points")
