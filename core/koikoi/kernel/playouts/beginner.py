"""The easy player, who takes the highest kinds of card and pays no attention to yaku."""

import hashlib

from koikoi.kernel import bits, codes, moves
from koikoi.kernel.playouts import policies
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State

# It overlooks one match in so many, and calls once in so many times that it could stop.
OVERLOOKS, DARES = 5, 4


def dice_key(seed: int) -> int:
    """The key of a match's dice. The hash keeps a bot from working back to the shuffles."""
    return int.from_bytes(hashlib.sha256(b"dice %x" % seed).digest()[:8])


class Beginner:
    """`appeals` has the worth of each card, in deck order. No hidden card is read."""

    def __init__(self, appeals: list[int]) -> None:
        self.appeals = appeals
        self.dice = Rng(0)

    def move(self, state: State, key: int) -> int:
        """Its dice depend only on `key` and the decision, so a study rolls as a table does."""
        deal = state.round * codes.MAX_VOID_DEALS + state.void_deals
        self.dice.restart(key ^ state.hands[state.seat], deal * codes.MAX_TURNS + state.turns)
        if state.phase in (codes.PHASE_PLAY, codes.PHASE_OFFER) and state.choices:
            return self._best_card(state) << codes.KIND_BITS | codes.MOVE_PLAY
        if state.phase == codes.PHASE_TAKE:
            return self._best_take(state)
        if state.phase == codes.PHASE_CALL:
            return codes.MOVE_STOP if self.dice.below(DARES) else codes.MOVE_KOIKOI
        return policies.greedy_move(state)

    def _best_card(self, state: State) -> int:
        best_card = most = 0
        rest = state.choices
        while rest:
            card = bits.lowest(rest)
            rest ^= card
            appeal = self._appeal_of(card)
            matches = state.field & bits.same_month(card)
            if matches and self.dice.below(OVERLOOKS):
                appeal += self._appeal_of(bits.lowest(matches))  # a month's highest kind is first
            else:
                appeal = -appeal
            if not best_card or appeal > most:
                best_card, most = card, appeal
        return best_card

    def _best_take(self, state: State) -> int:
        best_move, most = 0, -1
        for number in range(moves.move_count(state)):
            move = moves.move_at(state, number)
            appeal = self._appeal_of(move >> codes.KIND_BITS)
            if appeal > most:
                best_move, most = move, appeal
        return best_move

    def _appeal_of(self, cards: int) -> int:
        total = 0
        while cards:
            total += self.appeals[bits.index_of(bits.lowest(cards))]
            cards &= cards - 1
        return total
