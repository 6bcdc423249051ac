"""How a deal ended, and a score line by line."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from koikoi.kernel import codes, rounds, scoring
from koikoi.kernel.state import State
from koikoi.rules.rulebook import Rulebook

Ending = Literal["stop", "lucky", "exhausted", "redeal"]
ENDINGS: dict[int, Ending] = {
    codes.END_STOP: "stop",
    codes.END_LUCKY: "lucky",
    codes.END_EXHAUSTED: "exhausted",
    codes.END_REDEAL: "redeal",
}


@dataclass(frozen=True)
class Scoresheet:
    """What a set of captured cards pays. Each mapping goes from a row's id to its amount."""

    yaku: Mapping[str, int]
    points: int
    added: Mapping[str, int]
    doubled: bool
    multiplied: Mapping[str, int]
    capped: bool
    score: int


@dataclass(frozen=True)
class Result:
    """The end of one deal. Tuples have an entry for each seat.

    A void deal uses up no round. `totals` and `wins` include this deal. `deal_check` is the
    id of the check that ended it, if one did.
    """

    round: int
    dealer: int
    ending: Ending
    void: bool
    winner: int | None
    score: int
    payments: tuple[int, ...]
    totals: tuple[int, ...]
    wins: tuple[int, ...]
    deal_check: str | None


def scoresheet(rules: Rulebook, state: State, seat: int) -> Scoresheet:
    """What stopping now would pay a seat."""
    points = scoring.count_yaku(state, seat)
    # The dearest first, and otherwise by id: the order of a record's keys must change nothing.
    counted = [(rules.yaku_ids[row], value) for row, value in state.holdings[seat].counted()]
    yaku = dict(sorted(counted, key=lambda line: (-line[1], line[0])))
    applied: list[tuple[int, int]] = []
    uncapped = scoring.payout(state, seat, applied) if points else 0
    score = scoring.capped(state, uncapped)
    added: dict[str, int] = {}
    multiplied: dict[str, int] = {}
    for row, amount in sorted(applied, key=lambda line: rules.modifier_ids[line[0]]):
        lines = multiplied if rules.tables.modifiers[row].multiplies else added
        lines[rules.modifier_ids[row]] = amount
    doubled = scoring.doubles(state, points)
    return Scoresheet(yaku, points, added, doubled, multiplied, score < uncapped, score)


def result_of(rules: Rulebook, state: State) -> Result:
    """The result of the deal that `state` has just ended."""
    by_check = state.ending in (codes.END_LUCKY, codes.END_REDEAL)
    return Result(
        round=state.round,
        dealer=state.dealer,
        ending=ENDINGS[state.ending],
        void=rounds.is_void(state),
        winner=None if state.winner == codes.NOBODY else state.winner,
        score=state.score,
        payments=tuple(state.payments),
        totals=tuple(state.totals),
        wins=tuple(state.wins),
        deal_check=rules.check_ids[state.check] if by_check else None,
    )
