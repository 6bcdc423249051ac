"""Deals that keep the points they were saved with, whatever today's rules would give."""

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
from koikoi.scorebook.piles import with_cards_named
from koikoi.scorebook.settlement import lay_out, settle
from koikoi.util.errors import KoikoiError

_ENDING_CODES = {
    "stop": codes.END_STOP,
    "exhausted": codes.END_EXHAUSTED,
    "deal-check": codes.END_LUCKY,
    "plugin": codes.END_PLUGIN,
}


@dataclass(frozen=True)
class Unread:
    """A deal that names something which a plugin no longer has. It is written back the same."""

    document: Mapping[str, Any]
    reason: str


@dataclass(frozen=True)
class SavedDeal:
    """An entry, and the `points` by seat that it is to count for. With None, the rules decide.

    A deal with points counts even after the end of the match, unless it `is_suspended`.
    If it is `unread`, then `entry` is as much of it as today's rules can read.
    """

    entry: Entry
    points: tuple[int, ...] | None = None
    is_suspended: bool = False
    unread: Unread | None = None


@dataclass(frozen=True)
class Difference:
    """What today's rules make of a deal that is kept as saved: other `points`, or a `problem`.

    With `is_unreached`, the problem is that they would not let the match get this far.
    """

    points: tuple[int, ...] | None = None
    problem: str = ""
    is_unreached: bool = False


def ended_as_saved(
    variant: Variant, players: Sequence[str], opened: State, deal: SavedDeal, today: Result | None
) -> State:
    """A round settled on its saved points. `today` is its result by the rules, if they give one.

    Raises PluginError or RuleError if the rules cannot close a round at all.
    """
    assert deal.points is not None
    state = opened.refereed_copy()
    state.saved_points = deal.points[: state.config.sides]  # a side's number is its lowest seat
    # The facts still matter, since counters may last into the next deal.
    with contextlib.suppress(KoikoiError):
        laid = state.refereed_copy()
        named, _ = with_cards_named(variant, laid, deal.entry)
        lay_out(variant, laid, named)
        state = laid
    if today and not _names_another_winner(state, deal, today):
        settle(variant, players, state, named)
    else:
        declarations.end_as_saved(state, *_ending(variant, state, deal))
    return state


def outcome_as_saved(variant: Variant, players: Sequence[str], ended: State) -> Outcome:
    """An outcome with no score sheet, since today's would not add up to the saved points."""
    result = result_of(rulebook(variant), ended)
    if result.void:
        headline = "The cards are dealt again."
    elif result.winner is None:
        headline = f"Nobody won round {result.round}."
    else:
        headline = f"{players[result.winner]} won round {result.round}."
    notes = payments_in_words(variant, side_names(variant, players), result.ledger)
    return Outcome(result, headline, tuple(notes), (), "")


def _names_another_winner(state: State, deal: SavedDeal, today: Result) -> bool:
    """Where the cards run out, the scores choose the winner, so other scores may choose another."""
    if deal.entry.ending != "exhausted" or today.winner is None:
        return False
    return _top_seat(state, deal.entry, today.payments) != _top_seat(state, deal.entry, deal.points)


def _top_seat(state: State, entry: Entry, points: Sequence[int] | None) -> int:
    """The first seat from the dealer's that gained most at scoring. NOBODY if all are level."""
    assert points is not None
    side_of, count = state.config.side_of, len(points)
    gains = [change - entry.sides[side_of[seat]].paid for seat, change in enumerate(points)]
    in_turn = [(state.dealer + turn) % count for turn in range(count)]
    return max(in_turn, key=gains.__getitem__) if len(set(gains)) > 1 else codes.NOBODY


def _ending(variant: Variant, state: State, deal: SavedDeal) -> tuple[int, int, bool]:
    """The code of a deal's ending, its winner, and whether it was void."""
    entry = deal.entry
    ending, winner, is_void = entry.ending, entry.winner, entry.void
    if deal.unread:
        told = deal.unread.document
        ending, winner, is_void = told["ending"], told.get("winner"), told.get("void", False)
    if winner is None:
        winner = codes.NOBODY if ending == "plugin" else _top_seat(state, entry, deal.points)
    if winner == codes.NOBODY and ending == "deal-check":
        check = variant.deal_checks.get(entry.deal_check)
        if check is None or check.then != "draw":
            return codes.END_REDEAL, winner, True
    if winner == codes.NOBODY and ending == "exhausted":
        is_void = variant.exhausted == "replay"
    return _ENDING_CODES[ending], int(winner), is_void
