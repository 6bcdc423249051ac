"""Settles a round that was played with real cards, from what its players say of it.

No turn is played. Once the round is opened, its facts are written in the state, and then it is
ended by the same steps as any other.
"""

from koikoi.kernel import calls, codes, deal_checks, dealing, rounds, settlement, turns
from koikoi.kernel.state import State


def seat_side(state: State, side: int, total: int, wins: int, streak: int) -> None:
    """Give a side the record of whoever sits there now."""
    state.totals[side], state.wins[side], state.streaks[side] = total, wins, streak


def open_round(state: State, dealer: int) -> None:
    """Begin the next round, with no card anywhere."""
    state.next_dealer = dealer
    dealing.place_cards(state, [0] * state.config.seats, 0, [])
    state.phase, state.step = codes.PHASE_BUSY, codes.STEP_BEGIN
    state.champion = codes.NOBODY  # saved deals may go on after today's rules have ended the match


def call(state: State, seat: int, has_improved: bool) -> None:
    """A seat calls koi-koi, later than every call so far.

    What its side held at the time is not known, only whether it has more now.
    """
    state.seat, state.side = seat, state.config.side_of[seat]
    state.turns += 1
    calls.call_koikoi(state)
    state.marks[state.side] = -1 if has_improved else codes.MAX_VALUE


def stop(state: State) -> None:
    """The seat to move stops."""
    calls.stop(state)
    go_on(state)


def run_out(state: State) -> None:
    """The cards run out, and nobody has stopped."""
    settlement.run_out(state)
    go_on(state)


def go_on(state: State) -> None:
    """Give plugins their last word. One of them may leave the round waiting for an answer."""
    if state.phase == codes.PHASE_BUSY:
        turns.start(state, state.seat, state.step)


def end_as_saved(state: State, ending: int, winner: int, is_void: bool = False) -> None:
    """End a stored deal that today's rules cannot follow to its end, on `state.saved_points`."""
    state.offered, state.agenda, state.wide_choices = (), (), None
    state.choices = state.pending = state.waiting = 0
    state.may_pass = False
    state.winner = state.check = codes.NOBODY
    state.ending, state.cause = ending, codes.CAUSE_SAVED
    if is_void or ending == codes.END_REDEAL:
        rounds.void_deal(state, ending, "deals")
    elif winner == codes.NOBODY:
        settlement.settle(state)
    else:
        points = state.saved_points[state.config.side_of[winner]] if state.saved_points else 0
        settlement.win_exactly(state, codes.WON_AS_SAVED, winner, max(points, 0))


def judge_again(state: State, is_decided: bool, is_tied: bool) -> bool:
    """`rounds.judge_match` once more, by totals of which some may have no seat."""
    results = state.results
    state.results = results[: len(results) - 1]  # plugins are asked before a round is history
    leader_wins = rounds.judge_match(state, is_decided, is_tied)
    state.results = results
    return leader_wins


def end_by_check(state: State, check: int, winner: int, extras: int) -> None:
    """A deal check was met. One that wins, with NOBODY to win, was met by several sides."""
    row = state.config.checks[check]
    verdict = row.verdict
    if verdict == codes.DEAL_WON and winner == codes.NOBODY:
        verdict = state.config.both_lucky
    state.check, state.winner = check, winner
    dealing.end_by_check(
        state, verdict, deal_checks.base_points(state, row, max(winner, 0)) + extras
    )
