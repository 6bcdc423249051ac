"""Settles a deal on its saved points, when the current rules would score it differently."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from koikoi.kernel import codes, declarations
from koikoi.kernel.state import State
from koikoi.presentation.scene.names import side_names
from koikoi.presentation.scene.parts import Outcome
from koikoi.presentation.scene.payments import payments_in_words
from koikoi.rules.result import Result, result_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.extras import payers_at_once
from koikoi.scorebook.lineup import Lineup, playing_in
from koikoi.scorebook.piles import with_cards_named
from koikoi.scorebook.settlement import lay_out, settle
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import msg

_ENDING_CODES = {
    "stop": codes.END_STOP,
    "exhausted": codes.END_EXHAUSTED,
    "deal-check": codes.END_LUCKY,
    "plugin": codes.END_PLUGIN,
    "counted": codes.END_STOP,
}


@dataclass(frozen=True)
class UnreadableDeal:
    """A deal that names something which its plugin no longer has. It is saved back unchanged."""

    document: Mapping[str, Any]
    reason: str


@dataclass(frozen=True)
class SavedDeal:
    """An entry and its saved `points` by player. If `points` is None, the rules score it.

    A deal with points counts even after the end of the match, unless it `is_suspended`. If `unread`
    is set, `entry` has only the parts that the current rules can read.
    """

    entry: Entry
    points: tuple[int, ...] | None = None
    is_suspended: bool = False
    unread: UnreadableDeal | None = None


@dataclass(frozen=True)
class Difference:
    """How the current rules differ on a saved deal: they give other `points`, or a `problem`.

    With `is_unreached`, the problem is that the match would not have got this far.
    """

    points: tuple[int, ...] | None = None
    problem: str = ""
    is_unreached: bool = False


def won_by_play(variant: Variant, lineup: Lineup, entry: Entry, points: Sequence[int]) -> list[int]:
    """What each seat gained at scoring, from each side's saved `points` without side payments.

    Today's rules may refuse a sale or price it otherwise, so it goes by what the sellers gained.
    Fees, and sales that the losers pay, are left in: they only add to the lead of a winner.
    """
    sold = sum(max(n, 0) for side, n in enumerate(points) if side not in lineup.playing)

    def before_paying(payers: Sequence[int]) -> list[int]:
        return [
            points[player % len(points)]
            - entry.sides[player % len(points)].paid
            + (sold // len(payers) if player in payers else 0)
            for player in lineup.playing
        ]

    everyone = lineup.having("plays")
    ways = [before_paying(everyone[1:]), before_paying(everyone)]
    if variant.sitting_out.sales_paid_by != "nobody":
        ways.insert(0, before_paying(payers_at_once(variant, lineup)))
    return next((gains for gains in ways if len(set(gains)) == 1), ways[0])


def ended_as_saved(
    variant: Variant,
    players: Sequence[str],
    opened: State,
    deal: SavedDeal,
    won: Sequence[int],
    today: State | None,
) -> State:
    """Settle a round, given by seat, on its saved points. `today` is how the rules end it, if so.

    `won` is from `won_by_play`.
    Raises PluginError or RuleError if the rules cannot close a round at all.
    """
    assert deal.points is not None
    state = opened.refereed_copy()
    state.saved_points = deal.points[: state.config.sides]  # a side's number is its lowest seat
    # The facts still matter, since counters may last into the next deal.
    with contextlib.suppress(KoikoiError):
        laid = state.refereed_copy()
        named = with_cards_named(variant, laid, deal.entry)
        lay_out(variant, laid, named)
        state = laid
    top = _top_seat(state, won)
    if today and not _names_another_winner(state, deal, top, result_of(rulebook(variant), today)):
        settle(variant, players, state, named)
    else:
        declarations.end_as_saved(state, *_ending(variant, deal, top))
    return state


def outcome_as_saved(variant: Variant, players: Sequence[str], ended: State) -> Outcome:
    """An outcome with no score sheet, since a new sheet would not add up to the saved points."""
    result = result_of(rulebook(variant), ended)
    if result.void:
        headline = msg("The cards are dealt again.")
    elif result.winner is None:
        headline = msg("Nobody won round {round}.", round=result.round)
    else:
        headline = msg("{who} won round {round}.", who=players[result.winner], round=result.round)
    notes = payments_in_words(variant, side_names(variant, players), result.ledger)
    return Outcome(result, headline, tuple(notes), (), "")


def _names_another_winner(state: State, deal: SavedDeal, top: int, today: Result) -> bool:
    """Whether the saved points imply another winner, in a deal where the cards ran out."""
    if deal.entry.ending != "exhausted" or today.winner is None:
        return False
    sides, side_of = deal.entry.sides, state.config.side_of
    gains = [change - sides[side_of[seat]].paid for seat, change in enumerate(today.payments)]
    return _top_seat(state, gains) != top


def _top_seat(state: State, gains: Sequence[int]) -> int:
    """The first seat from the dealer's that gained most at scoring. NOBODY if all are level."""
    count = len(gains)
    in_turn = [(state.dealer + turn) % count for turn in range(count)]
    return max(in_turn, key=gains.__getitem__) if len(set(gains)) > 1 else codes.NOBODY


def _ending(variant: Variant, deal: SavedDeal, top: int) -> tuple[int, int, bool]:
    """The code of a deal's ending, its winner, and whether it was void. `top` gained most."""
    entry = deal.entry
    ending, winner, is_void = entry.ending, entry.winner, entry.void
    if deal.unread:
        told = deal.unread.document
        ending, is_void = told["ending"], told.get("void", False)
        playing = playing_in(variant, entry)
        winner = playing.index(told["winner"]) if told.get("winner") in playing else None
    if winner is None:
        winner = codes.NOBODY if ending == "plugin" else top
    if winner == codes.NOBODY and ending == "deal-check":
        check = variant.deal_checks.get(entry.deal_check)
        if check is None or check.then != "draw":
            return codes.END_REDEAL, winner, True
    if winner == codes.NOBODY and ending == "exhausted":
        is_void = variant.exhausted == "replay"
    return _ENDING_CODES[ending], int(winner), is_void
