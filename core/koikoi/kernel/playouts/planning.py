"""A quick player who reads both piles: it completes and blocks yaku, and prices a call.

It reads no hidden card. Its sums are whole numbers, so that every machine plays alike.
"""

from collections.abc import Mapping
from functools import lru_cache

from koikoi.kernel import bits, codes, moves, scoring, seats, turns
from koikoi.kernel.bits import zeros
from koikoi.kernel.config import Config
from koikoi.kernel.playouts import move_values, policies
from koikoi.kernel.playouts.goals import Goal, goals_of
from koikoi.kernel.state import State

# Fixed-point scales: a probability of 1, and a weight of 1
SURE, WHOLE = 10000, 100
# The dimensions of the table `Planner.decides`. Larger arguments are clamped to them.
TURNS, SUPPLIES, LACKS = 12, 32, 16
MOST_POINTS = 10000


class Planner:
    """A planner keeps intermediate results, so each search needs one of its own."""

    def __init__(self, config: Config, weights: Mapping[str, tuple[int, ...]]) -> None:
        self.config = config
        self.trial = State(config)
        self.month: int = codes.NOBODY
        self.goals: tuple[Goal, ...] = ()
        self.win, self.stake = weights["win"]
        if config.never_stops:
            self.win = 0
        self.rival_share, self.value_share, self.growth_share = weights["shares"]
        self.own_odds, self.rival_odds = list(weights["own odds"]), list(weights["rival's odds"])
        self.takes_odds, self.held_odds, self.lying_odds, self.left_odds = weights["sure odds"]
        self.own_caution, self.rival_caution = weights["caution"]
        self.play_weights = [
            list(weights.get(f"{place // 4} {place % 4}", zeros(5))) for place in range(16)
        ]
        self.decides = _deciding_chances(weights["reach"], weights["nearness"])
        # Each card's worth to the mover, as last worked out
        self.worth = zeros(codes.MAX_CARDS)
        # Set by `_estimate_odds`
        self.odds = self.gain = self.outs = 0

    def move(self, state: State) -> int:
        """Wild cards, readings and plugins' moves are left to the greedy player."""
        if state.phase == codes.PHASE_CALL:
            return codes.MOVE_KOIKOI if self._plays_on(state) else codes.MOVE_STOP
        if state.phase == codes.PHASE_TAKE:
            return self._best_take(state)
        special = self.config.wild_cards | self.config.jokers
        if state.phase == codes.PHASE_PLAY and not (state.choices | state.field) & special:
            return self._best_card(state) << codes.KIND_BITS | codes.MOVE_PLAY
        return policies.greedy_move(state)

    def _best_card(self, state: State) -> int:
        rest = state.choices
        best_card, best_merit = bits.lowest(rest), 0
        if rest == best_card:
            return best_card
        self.appraise(state, policies.months_of(rest))
        unseen = state.unseen_by(state.seat)
        while rest:
            card = bits.lowest(rest)
            merit = self.merit_of(card, state.hands[state.seat], state.field, unseen)
            if rest == state.choices or merit > best_merit:
                best_card, best_merit = card, merit
            rest ^= card
        return best_card

    def merit_of(self, card: int, hand: int, field: int, unseen: int) -> int:
        """How good it is to play a card now, once its month has been appraised."""
        month = bits.same_month(card)
        lying, hidden = field & month, unseen & month & ~card
        taken = on_field = self.worth_of(lying)
        if bits.count(lying) == 2:
            first = self.worth_of(bits.lowest(lying))
            taken = max(first, on_field - first)
        row = bits.count(lying) * 4 + bits.count(hidden)
        return (
            self.play_weights[row][0] * self.worth[bits.index_of(card)]
            + self.play_weights[row][1] * taken
            + self.play_weights[row][2] * (on_field - taken)
            + self.play_weights[row][3] * self.worth_of(hand & month & ~card)
            + self.play_weights[row][4] * self.worth_of(hidden)
        )

    def _best_take(self, state: State) -> int:
        self.appraise(state, state.field if state.wide_choices is not None else state.choices)
        best_move, most = 0, -1
        for number in range(moves.move_count(state)):
            move = moves.move_at(state, number)
            worth = self.worth_of(move >> codes.KIND_BITS)
            if worth > most:
                best_move, most = move, worth
        return best_move

    def worth_of(self, cards: int) -> int:
        total = 0
        while cards:
            total += self.worth[bits.index_of(bits.lowest(cards))]
            cards &= cards - 1
        return total

    def appraise(self, state: State, cards: int) -> None:
        """Set some cards' worth: how much it matters that the mover, not a rival, gets each."""
        config, free = self.config, self._free_cards(state)
        cards &= free
        rest = cards
        while rest:
            index = bits.index_of(bits.lowest(rest))
            value = min(config.card_values[index], MOST_POINTS)
            self.worth[index] = 1 + value * self.value_share * SURE // WHOLE
            rest &= rest - 1
        to_come = min(state.cards_left[state.seat] + state.passes[state.seat], TURNS - 1)
        for goal in self.goals:
            rest = goal.cards & cards
            if not rest:
                continue
            stake = 0
            for side in range(config.sides):
                if goal.measure(state.captured[side], free):
                    hope = self._hope(goal, state.marks[side], to_come)
                    share = WHOLE if side == state.side else self.rival_share // (config.sides - 1)
                    stake += hope * share
            stake //= WHOLE * WHOLE
            while rest:
                card = bits.lowest(rest)
                self.worth[bits.index_of(card)] += 2 * stake if card & goal.doubles else stake
                rest ^= card

    def _hope(self, goal: Goal, called_on: int, to_come: int) -> int:
        """A measured goal's points, times the chance that one card decides it."""
        bonus = self.win + self.stake * min(called_on, MOST_POINTS) if goal.wins else 0
        if goal.lack <= 0:
            return (goal.extra * WHOLE + bonus) * self.growth_share * (SURE // WHOLE)
        row = to_come * SUPPLIES + min(goal.supply, SUPPLIES) - 1
        return (goal.points * WHOLE + bonus) * self.decides[row * LACKS + min(goal.lack, LACKS) - 1]

    def _free_cards(self, state: State) -> int:
        if state.month != self.month:
            self.month, self.goals = state.month, goals_of(self.config, state.month)
        return policies.free_cards(state)

    def _plays_on(self, state: State) -> bool:
        if _may_end_match(state):
            self.trial.copy_from(state)
            turns.apply(self.trial, codes.MOVE_STOP)
            if self.trial.phase == codes.PHASE_OVER and self.trial.champion != codes.NOBODY:
                return self.trial.champion != state.side
        return self._call_pays(state)

    def _call_pays(self, state: State) -> bool:
        """Whether calling beats stopping, given each side's chance of scoring in each turn left."""
        config, seat, side = self.config, state.seat, state.side
        points = scoring.count_yaku(state, seat)
        in_hand = move_values.winnings(state, seat, points)
        state.calls[side] += 1  # later scores are priced as if the call had been made
        danger = loss = 0
        for turn in range(1, config.sides):
            rival = (seat + turn) % config.seats
            self._estimate_odds(state, config.side_of[rival], state.hands[seat])
            odds = self.odds + self.left_odds * bits.count(self.outs & state.field)
            theirs = scoring.count_yaku(state, rival) + self.gain
            loss += odds * move_values.winnings(state, rival, theirs)
            danger += odds
        loss = loss // max(danger, 1) * self.rival_caution // WHOLE
        self._estimate_odds(state, side, 0)
        scoring.count_yaku(state, seat)
        prize = move_values.winnings(state, seat, points + self.gain)
        state.calls[side] -= 1

        hand, outs = state.hands[seat], self.outs
        odds = self.odds + self.held_odds * bits.count(outs & hand)
        odds += self.lying_odds * bits.count(outs & state.field)
        ready = outs & policies.ready_cards(state)
        next_odds = odds + self.takes_odds * bits.count(ready)
        going, expected = SURE, 0
        for _turn in range(min(seats.turns_left(state), TURNS)):
            lost = going * danger // (danger + WHOLE)
            won = (going - lost) * next_odds // (next_odds + WHOLE)
            expected += won * prize - lost * loss
            going, next_odds = going - lost - won, odds
        if config.unfinished_call == codes.CALLER_LOSES:
            expected -= going * in_hand
        elif config.unfinished_call != codes.CALLER_FORFEITS or config.everyone_scores:
            state.stopped = False  # which the rules may pay less for
            expected += going * move_values.winnings(state, seat, points)
            state.stopped = True
        return expected > in_hand * self.own_caution * (SURE // WHOLE)

    def _estimate_odds(self, state: State, side: int, out_of_reach: int) -> None:
        """Set a side's `odds` of scoring in a turn, its likely `gain`, and the cards that score."""
        free = self._free_cards(state) & ~out_of_reach
        is_own = side == state.side
        self.odds = self.outs = gains = 0
        for goal in self.goals:
            if goal.wins and goal.measure(state.captured[side], free) and goal.lack <= 3:
                lack = max(goal.lack, 1)
                each = self.own_odds[lack - 1] if is_own else self.rival_odds[lack - 1]
                odds = each * (goal.supply - lack + 1)
                self.odds += odds
                gains += odds * (goal.points if goal.lack > 0 else goal.extra)
                if lack == 1:
                    self.outs |= free & goal.cards
        self.gain = max((gains + self.odds // 2) // max(self.odds, 1), 1)


@lru_cache(maxsize=4)
def _deciding_chances(reach: tuple[int, ...], nearness: tuple[int, ...]) -> list[int]:
    """By turns, supply and lack: the chance of getting all but one of what is lacking."""
    most, half = reach
    chances = []
    for to_come in range(TURNS):
        each = SURE * most * (to_come + 1) // ((to_come + 1) * WHOLE + half)
        row = [SURE, *zeros(LACKS - 1)]
        for _supply in range(SUPPLIES):
            for got in range(LACKS):
                chances.append(row[got] + nearness[min(got, 2)] * (SURE // WHOLE))
            for got in range(LACKS - 1, -1, -1):
                row[got] = (row[got] * (SURE - each) + (row[got - 1] * each if got else 0)) // SURE
    return chances


def _may_end_match(state: State) -> bool:
    config = state.config
    is_last = 0 < config.rounds <= state.round
    return is_last or config.knockout or config.target_score != 0 or config.plugins_end_match


def play_out(state: State, planners: tuple[Planner, ...]) -> None:
    """Finish the deal, with a planner for each seat."""
    while state.phase < codes.PHASE_DEAL:
        planner = planners[state.seat]
        turns.apply(state, planner.move(state))
