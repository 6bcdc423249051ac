"""What the planner expects of playing on: a race between the sides to score and stop.

Values are leads over an opponent, in hundredths of a point of the mover's own score.
"""

from collections.abc import Mapping

from koikoi.kernel import bits, codes, scoring, seats
from koikoi.kernel.bits import zeros
from koikoi.kernel.playouts import appraisal, move_values, policies
from koikoi.kernel.playouts.appraisal import Goal
from koikoi.kernel.state import State

# Fixed-point scales: a probability of 1, even odds, and a weight of 1
SURE, EVEN, WHOLE = 10000, 1000, 100
# How far the race is followed: the turns of each side, and the times that the mover scores again
TURNS, SCORINGS = 12, 3
# Greater odds are as good as certain, and could overflow.
MOST_ODDS = 100000


class Outlook:
    """The states that it is given must be copies, since pricing a score leaves marks on them."""

    def __init__(self, weights: Mapping[str, tuple[int, ...]]) -> None:
        self.own_odds, self.rival_odds = list(weights["own odds"]), list(weights["rival's odds"])
        self.takes_odds, self.held_odds, self.lying_odds, self.left_odds = weights["sure odds"]
        self.own_caution, self.rival_caution = weights["caution"]
        self.haul, self.pace, self.again = weights["pace"]
        self.own_rise, self.rival_rise = weights["rise"]
        # Set by `_estimate_odds`
        self.odds = self.slow_odds = self.gain = self.outs = 0
        self.points_short = self.points_a_turn = 0
        # By a side's place in turn order from the mover's: its chance of scoring in each turn, and
        # what a rival's win would cost
        self.chances = [zeros(TURNS) for _ in zeros(codes.MAX_SEATS)]
        self.losses = zeros(codes.MAX_SEATS)
        # By how often the mover has scored again: the values of stopping and of playing on.
        # It is taken to stop once that is `scorings`.
        self.stops, self.values = zeros(SCORINGS + 1), zeros(SCORINGS + 1)
        self.scorings = 0

    def of_stopping(self, state: State) -> int:
        """The value of stopping now."""
        points = scoring.count_yaku(state, state.seat)
        return price(state, state.seat, points, state.side) * self.own_caution

    def of_calling(self, state: State, yaku: tuple[Goal, ...]) -> int:
        """The value of a call, which is made on `state`."""
        state.calls[state.side] += 1
        state.called_in[state.side] = max(state.turns, 1)
        return self.of_playing_on(state, yaku, False)

    def of_playing_on(self, state: State, yaku: tuple[Goal, ...], moves_next: bool) -> int:
        """Works back from the last turn, making the better choice at each later chance to stop."""
        sides = state.config.sides
        last = min(seats.turns_to_come(state.config, state), TURNS * sides - 1)
        for place in range(1, sides):
            self._weigh_rival(state, yaku, place, last // sides + 1)
        again = self._weigh_mover(state, yaku, last // sides + moves_next)
        first = 0 if moves_next else 1
        for turn in range(last, first - 1, -1):
            place, number = turn % sides, (turn - first) // sides
            chance = self.chances[place][number]
            for scored in range(max(self.scorings, 1)):
                after = -self.losses[place]
                if place == 0:
                    after = self.stops[scored + 1]
                    if scored + 1 < self.scorings and turn + sides <= last:
                        after = max(after, self.values[scored + 1])
                self.values[scored] += (after - self.values[scored]) * chance // SURE
                chance = chance if place else again
        return self.values[0]

    def _weigh_rival(self, state: State, yaku: tuple[Goal, ...], place: int, turns: int) -> None:
        config = state.config
        rival = (state.seat + place) % config.seats
        self._estimate_odds(state, yaku, rival, state.hands[state.seat])
        self._set_chances(place, turns, self.left_odds * bits.count(self.outs & state.field), 0)
        points = scoring.count_yaku(state, rival) + self._gained(1)
        self.losses[place] = price(state, rival, points, state.side) * self.rival_caution
        # The other losers share the loss, unless the caller pays for them all.
        if not (config.payment == codes.PAY_CALLER and state.calls[state.side]):
            self.losses[place] //= config.sides - 1

    def _weigh_mover(self, state: State, yaku: tuple[Goal, ...], turns: int) -> int:
        """Set its chances and its prizes, and return its chance of scoring again in a turn."""
        seat, side = state.seat, state.side
        self._estimate_odds(state, yaku, seat, 0)
        known = self.held_odds * bits.count(self.outs & state.hands[seat])
        known += self.lying_odds * bits.count(self.outs & state.field)
        ready = self.takes_odds * bits.count(self.outs & policies.ready_cards(state))
        self._set_chances(0, turns, known, ready)
        points, calls = scoring.count_yaku(state, seat), state.calls[side]
        passed_up = 0
        if calls and state.config.unfinished_call == codes.CALLER_LOSES:
            state.calls[side] = calls - 1
            passed_up = price(state, seat, points, side) * WHOLE
            state.calls[side] = calls
        self.values[0] = _unfinished(state, points, passed_up)
        # The rules are asked only about scores and calls that can come about.
        self.scorings = min(turns, SCORINGS)
        for scored in range(1, self.scorings + 1):
            later = points + self._gained(scored)
            self.stops[scored] = price(state, seat, later, side) * WHOLE
            if scored == self.scorings or not _may_call(state):
                self.scorings = scored
                break
            state.calls[side] += 1
            self.values[scored] = _unfinished(state, later, self.stops[scored])
        state.calls[side] = calls
        return _chance((self.odds + self.slow_odds + known) * self.again // WHOLE)

    def _gained(self, times: int) -> int:
        """The points that a side is likely to have added, once it has scored so many times."""
        first = max(self.gain, self.points_short * WHOLE)
        return (first + (times - 1) * self.gain + WHOLE // 2) // WHOLE

    def _set_chances(self, place: int, turns: int, known: int, ready: int) -> None:
        """Yaku too small to stop on count only as their points are likely to have added up."""
        slack = (self.points_short - 1) * WHOLE
        rise = self.rival_rise if place else self.own_rise
        for turn in range(turns):
            slow = self.slow_odds
            if slow:
                share = min((turn + 1) * self.points_a_turn * self.pace // slack, SURE)
                slow = slow * share * share // (share * share + WHOLE * WHOLE)
            odds = (self.odds + slow) * (WHOLE + rise * turn) // WHOLE
            self.chances[place][turn] = _chance(odds + known + (0 if turn else ready))

    def _estimate_odds(
        self, state: State, yaku: tuple[Goal, ...], seat: int, out_of_reach: int
    ) -> None:
        """Set a seat's odds of scoring in a turn, its likely `gain`, and the cards that score.

        `odds` are for the yaku that would let it stop, and `slow_odds` for the smaller ones.
        """
        side, free = state.config.side_of[seat], policies.free_cards(state) & ~out_of_reach
        held = policies.hopeful_cards(state, side)
        self.points_short = appraisal.points_short(state, seat)
        self.odds = self.slow_odds = self.outs = gains = 0
        for goal in yaku:
            lack = goal.lack(held, free)
            if goal.wins and lack <= 3:
                points, supply = goal.points if lack else goal.extra, goal.count(free)
                lack = max(lack, 1)
                if supply < lack or not points:
                    continue
                each = self.own_odds[lack - 1] if side == state.side else self.rival_odds[lack - 1]
                odds = each * (supply - lack + 1)
                # Where such cards are common, a turn often brings several.
                several = goal.extra * self.haul * supply // max(bits.count(free), 1)
                gains += odds * (points * WHOLE + several)
                if points < self.points_short:
                    self.slow_odds = min(self.slow_odds + odds, MOST_ODDS)
                else:
                    self.odds += odds
                    self.outs |= free & goal.cards if lack == 1 else 0
        self.gain = max(gains // max(self.odds + self.slow_odds, 1), WHOLE)
        self.points_a_turn = self.gain * _chance(self.odds + self.slow_odds) // SURE


def price(state: State, seat: int, points: int, side: int) -> int:
    """What a seat's win with yaku worth `points` would take from `side`.

    For the winner's own side, it is the mean of what the others pay. Its yaku must be counted.
    """
    config = state.config
    if not config.prices_payers:
        return move_values.winnings(state, seat, points)
    total = payers = 0
    for payer in range(config.sides):
        if payer != config.side_of[seat] and side in (payer, config.side_of[seat]):
            state.payer = payer
            total += move_values.winnings(state, seat, points)
            payers += 1
    state.payer = codes.NOBODY
    return total // payers


def _unfinished(state: State, points: int, passed_up: int) -> int:
    """The mover's value if the cards run out."""
    config = state.config
    has_called = state.calls[state.side] > 0
    if has_called and config.unfinished_call == codes.CALLER_LOSES:
        return -passed_up
    collects = has_called and config.unfinished_call != codes.CALLER_FORFEITS
    if not (points and (collects or config.everyone_scores)):
        return 0
    state.stopped = False  # which the rules may pay less for
    value = price(state, state.seat, points, state.side) * WHOLE
    state.stopped = True
    return value


def _may_call(state: State) -> bool:
    config = state.config
    allowed = scoring.value_of(config.may_call, state, state.seat) != 0
    if config.call_hook is not None:
        allowed = config.call_hook(state, state.seat, allowed)
    return allowed


def _chance(odds: int) -> int:
    return SURE * odds // (odds + EVEN)
