"""Infers who won a saved deal that the current rules cannot replay. Records do not store it.

The saved points count either way. The winner can affect later deals, as with a carried stake.
"""

import contextlib
from collections.abc import Sequence

from koikoi.game.record import Deal
from koikoi.game.referee import Referee
from koikoi.kernel import codes, rounds, turns
from koikoi.kernel.state import State
from koikoi.rules.cards import mask_of
from koikoi.rules.moves import Move, legal_moves
from koikoi.rules.result import by_seat
from koikoi.util.errors import PluginError, RuleError


def likely_outcome(referee: Referee, deal: Deal, later: Sequence[Deal]) -> tuple[int, bool]:
    """The seat that won, or NOBODY, and whether the deal was void.

    `referee` has replayed the deal up to the first move that is no longer legal.
    """
    state = referee.state.refereed_copy()
    with contextlib.suppress(RuleError, PluginError):
        if _force_moves(state, deal.moves[len(referee.moves[-1]) :]) and state.points_due is None:
            return state.winner, rounds.is_void(state)
    winner = _by_points(state, deal, later)
    return winner, winner == codes.NOBODY and state.config.exhausted == codes.EXHAUSTED_REPLAY


def _force_moves(state: State, moves: Sequence[Move]) -> bool:
    """Play each saved card, allowed or not. Return whether the deal ends with the last of them."""
    rest = list(moves)
    while legal := legal_moves(state):
        is_to_play = state.phase in (codes.PHASE_PLAY, codes.PHASE_OFFER)
        card = mask_of(rest[0].cards) if rest and rest[0].kind == "play" else 0
        if rest and rest[0] in legal:
            turns.apply(state, legal[rest.pop(0)])
        elif not is_to_play:  # a decision that the old rules did not have
            turns.apply(state, legal.get(Move("koikoi"), next(iter(legal.values()))))
        elif not rest:
            return False
        else:  # a card that is now forbidden, or the answer to a question that is no longer asked
            del rest[0]
            if card & state.hands[state.seat]:
                turns.apply(state, card << codes.KIND_BITS | codes.MOVE_PLAY)
    return bool(moves) and not rest


def _by_points(state: State, deal: Deal, later: Sequence[Deal]) -> int:
    """Infer the winner from who dealt next and who gained the most, less payments during play."""
    config = state.config
    paid_in_play = by_seat(config, state.paid)
    gains = [n - paid for n, paid in zip(deal.payments or (), paid_in_play, strict=True)]
    is_stopped = deal.moves[-1:] == (Move("stop"),)
    leaders = [seat for seat, gain in enumerate(gains) if gain == max(gains)]
    if later and config.dealer_after_win == codes.NEXT_WINNER:
        after_draw = config.next_seat[deal.dealer] if config.draw_passes_deal else deal.dealer
        if (is_stopped or later[0].dealer != after_draw) and later[0].dealer < config.seats:
            return later[0].dealer
        leaders = [seat for seat in leaders if seat == after_draw]
    is_won = is_stopped or min(gains) < max(gains) > 0
    return leaders[0] if leaders and is_won else codes.NOBODY
