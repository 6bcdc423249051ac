"""What each card is worth to the planner, from both piles, and so how good each play is."""

from collections.abc import Mapping
from functools import lru_cache

from koikoi.kernel import bits, codes, jokers, scoring
from koikoi.kernel.bits import zeros
from koikoi.kernel.config import Config, YakuRow
from koikoi.kernel.playouts import policies
from koikoi.kernel.state import State

# Fixed-point scales: a probability of 1, and a weight of 1. A point is worth SURE, and a merit is
# a worth times a weight.
SURE, WHOLE = 10000, 100
# The dimensions of the tables of chances. Larger arguments are clamped to them.
TURNS, SUPPLIES, LACKS = 12, 32, 16
# What to expect of points that a formula or a plugin works out
TYPICAL_POINTS = 3
# Greater points would make the sums overflow, and would not change a ranking much.
MOST_POINTS = 10000


class Goal:
    """Collect `need` of `cards`, including all of `musts`.

    A card counts once more for being in `doubles`, and again for being in `triples`.
    A goal only guides the planner. It ignores a yaku's conditions, and is never used for scoring.
    """

    def __init__(self, cards: int, need: int, points: int, wins: bool) -> None:
        self.cards = cards
        self.need = need
        self.doubles = self.triples = self.musts = 0
        # The either-or card, and those of its readings under which it counts
        self.either_or = self.readings = 0
        self.points = min(points, MOST_POINTS)
        self.extra = 0  # for each card more
        self.wins = wins  # whether making it can end a round

    def count(self, cards: int) -> int:
        """How far some cards go toward the need."""
        total = bits.count(cards & self.cards)
        if self.doubles:
            total += bits.count(cards & self.doubles) + bits.count(cards & self.triples)
        return total

    def lack(self, held: int, free: int) -> int:
        """How many cards a pile lacks. If one that it must have is gone, that is LACKS or more."""
        if held & self.readings:
            held |= self.either_or
        wanted = self.musts & ~held
        lack = max(self.need - self.count(held), bits.count(wanted))
        return lack + LACKS * (wanted & ~free != 0)


class Appraiser:
    """Keeps the worth of the cards that were last appraised."""

    def __init__(self, config: Config, weights: Mapping[str, tuple[int, ...]]) -> None:
        self.config = config
        self.goals_by_month: list[tuple[Goal, ...] | None] = [None] * codes.MONTHS
        self.win, self.stake = weights["win"]
        rivals_share, value_share = weights["shares"]
        # With more rivals, each is less likely to get a card, and its win costs the mover less.
        self.rival_share = rivals_share // ((config.sides - 1) * (config.sides - 1))
        # A card's value moves a lead twice: the mover has it, and some rival does not.
        value_share = value_share * config.sides // ((config.sides - 1) * lead_of_a_point(config))
        self.safe_share, self.ready_share, self.hand_share = weights["places"]
        self.play_weights = [
            list(weights.get(f"{place // 4} {place % 4}", zeros(5))) for place in range(16)
        ]
        growth = weights["growth to a minimum" if _has_minimum(config) else "growth"]
        chances = _chances(weights["reach"], weights["nearness"], growth, config.sides)
        self.decides = chances[0]
        self.grows = chances[1]
        # By a side's place in turn order from the mover's, while cards are appraised
        self.held, self.prizes = zeros(codes.MAX_SEATS), zeros(codes.MAX_SEATS)
        self.points_short = zeros(codes.MAX_SEATS)
        self.worth = zeros(codes.MAX_CARDS)
        self.plain_worth = zeros(codes.MAX_CARDS)
        for card in range(codes.MAX_CARDS):
            value = min(config.card_values[card], MOST_POINTS)
            self.plain_worth[card] = value * value_share * (SURE // WHOLE)

    def goals_in(self, month: int) -> tuple[Goal, ...]:
        found = self.goals_by_month[month]
        if found is None:
            found = self.goals_by_month[month] = _goals_of(self.config, month)
        return found

    def appraise(self, state: State, cards: int, released: int = 0) -> None:
        """Set some cards' worth: how much it matters that the mover, not a rival, gets each.

        Captured cards have none, except the `released`, which are taken to be free again.
        """
        config, free = self.config, policies.free_cards(state) | released
        cards &= free
        for card in range(codes.MAX_CARDS):
            self.worth[card] = 1 + self.plain_worth[card]  # compiled, quicker than a plain copy
        seat = state.seat
        for place in range(config.sides):
            side = config.side_of[seat]
            self.held[place] = policies.hopeful_cards(state, side) & ~released
            self.prizes[place] = self.win + self.stake * min(state.marks[side], MOST_POINTS)
            self.points_short[place] = points_short(state, seat)
            seat = config.next_seat[seat]
        to_come = min(state.cards_left[state.seat] + state.passes[state.seat], TURNS - 1)
        for goal in self.goals_in(state.month):
            rest = goal.cards & cards
            if not rest:
                continue
            row = (to_come * SUPPLIES + min(goal.count(free), SUPPLIES) - 1) * (LACKS + 1)
            stake = 0
            for place in range(config.sides):
                share = self.rival_share if place else WHOLE
                stake += self._hope(goal, place, free, row) * share
            stake //= 10000  # SURE, as a literal, by which the compiled code divides far faster
            self._add_worth(rest, stake)
            if goal.doubles:
                self._add_worth(rest & goal.doubles, stake)
                self._add_worth(rest & goal.triples, stake)

    def _add_worth(self, cards: int, worth: int) -> None:
        while cards:
            self.worth[bits.index_of(bits.lowest(cards))] += worth
            cards &= cards - 1

    def _hope(self, goal: Goal, place: int, free: int, row: int) -> int:
        """What one card adds to a side's goal: it may decide the yaku, or be one more for it."""
        lack = min(goal.lack(self.held[place], free), LACKS)
        if not goal.extra and self.points_short[place] == 1:  # the usual case, with fewer steps
            prize = self.prizes[place] * goal.wins
            return (goal.points * WHOLE + prize) * self.decides[row + lack] * (lack != 0)
        points = goal.extra if lack == 0 else goal.points
        prize = self.prizes[place] * goal.wins * (points > 0)
        if self.points_short[place] > 1:  # small yaku earn only part of the prize for stopping
            prize = prize * min(points, self.points_short[place]) // self.points_short[place]
        hope = (points * WHOLE + prize) * self.decides[row + lack]
        return hope + goal.extra * self.grows[row + lack]

    def worth_of(self, cards: int) -> int:
        total = 0
        while cards:
            total += self.worth[bits.index_of(bits.lowest(cards))]
            cards &= cards - 1
        return total

    def merit_of(self, card: int, hand: int, state: State, unseen: int) -> int:
        """How good it is to play a card by its month, once that has been appraised.

        The card must have a month, which a joker has not.
        """
        month = bits.same_month(card)
        lying, hidden = state.field & month, unseen & month & ~card
        first = bits.index_of(bits.lowest(month))
        # This is the planner's busiest loop, so it has no branch that the processor must guess.
        on_field = best = in_hand = to_come = 0
        for place in range(codes.MONTH_SIZE):
            index = first + place
            worth = self.worth[index]
            on_field += worth * (lying >> index & 1)
            best = max(best, worth * (lying >> index & 1))
            in_hand += worth * ((hand & ~card) >> index & 1)
            to_come += worth * (hidden >> index & 1)
        taken = on_field - (on_field - best) * (bits.count(lying) == 2)
        row = bits.count(lying) * 4 + bits.count(hidden)
        merit = (
            self.play_weights[row][0] * self.worth[bits.index_of(card)]
            + self.play_weights[row][1] * taken
            + self.play_weights[row][2] * (on_field - taken)
            + self.play_weights[row][3] * in_hand
            + self.play_weights[row][4] * to_come
        )
        if state.field & self.config.jokers:
            merit += self.play_weights[row][1] * self.worth_of(jokers.lying_with(state, lying))
        return merit

    def hold_on(self, cards: int, hand: int, field: int, unseen: int) -> int:
        """The merit of some free cards where they lie, out of WHOLE times their worth in a pile."""
        ours = (hand | field) & policies.months_of(hand)
        safe = ours & ~policies.months_of(unseen)
        return (
            self.safe_share * self.worth_of(cards & safe)
            + self.ready_share * self.worth_of(cards & ours & ~safe & field)
            + self.hand_share * self.worth_of(cards & hand & ~safe)
        )


def lead_of_a_point(config: Config) -> int:
    """How far a point of score moves the winner's lead over an opponent."""
    return config.sides if config.payment in (codes.PAY_TRANSFER, codes.PAY_CALLER) else 1


def _has_minimum(config: Config) -> bool:
    return not config.stop_minimum.is_constant or config.stop_minimum.constant > 1


def points_short(state: State, seat: int) -> int:
    """How many more points a seat needs before it can stop, which is at least 1."""
    side = state.config.side_of[seat]
    if not _has_minimum(state.config) or state.called_in[side]:
        return 1
    scoring.points_under(state, seat, state.reading)
    holding = state.holdings[side]
    lacking = scoring.value_of(state.config.stop_minimum, state, seat) - holding.prompting_points
    return max(min(lacking, MOST_POINTS), 1)


def _goals_of(config: Config, month: int) -> tuple[Goal, ...]:
    """A goal for each yaku that names cards, and twelve for one that takes any month's cards."""
    goals = []
    for row in config.yaku:
        if row.pattern.clauses:
            goals.append(_of_clauses(config, row, month))
        elif len(row.pattern.groups) == 1:
            for first in range(0, codes.DECK_SIZE, codes.MONTH_SIZE):
                cards = bits.same_month(bits.bit(first))
                goals.append(_new_goal(config, row, cards, row.pattern.largest_group))
    return tuple([goal for goal in goals if goal.points > 0 and goal.cards & config.deck])


def _new_goal(config: Config, row: YakuRow, cards: int, need: int) -> Goal:
    points = row.points.constant if row.points.is_constant else TYPICAL_POINTS
    goal = Goal(cards, need, points, row.prompts and row.alone and not config.never_stops)
    goal.either_or = config.either_or_card
    goal.readings = config.readings if cards & config.either_or_card else 0
    return goal


def _of_clauses(config: Config, row: YakuRow, month: int) -> Goal:
    goal = _new_goal(config, row, 0, 0)
    for clause in row.pattern.clauses:
        cards = clause.cards.members(month) & config.deck
        # One card can count toward two clauses that overlap, so their needs do not add up.
        goal.need = max(goal.need, clause.count) if cards & goal.cards else goal.need + clause.count
        goal.cards |= cards
        goal.readings |= clause.cards.members(month) & config.readings
        goal.extra = max(goal.extra, min(clause.extra, MOST_POINTS))
        if clause.count >= clause.cards.count(cards, month):
            goal.musts |= cards
        for number in range(bits.count(cards)):
            card = bits.nth(cards, number)
            weight = clause.cards.count(card, month)
            goal.doubles |= card if weight > 1 else 0
            goal.triples |= card if weight > 2 else 0
    return goal


@lru_cache(maxsize=8)
def _chances(
    reach: tuple[int, ...], nearness: tuple[int, ...], growth: tuple[int, ...], sides: int
) -> tuple[list[int], list[int]]:
    """By turns, supply and lack: the weights of a card's deciding a yaku, and of its adding to it.

    They rest on the chances of getting all but one of what is lacking, and all of it.
    """
    most, half = reach
    decides, grows = [], []
    for to_come in range(TURNS):
        each = SURE * most * (to_come + 1) // ((to_come + 1) * WHOLE + half) * 2 // sides
        row = [SURE, *zeros(LACKS - 1)]
        for others in range(SUPPLIES):
            decides.append(growth[0] * (SURE // WHOLE))
            grows.append(0)
            beyond = SURE
            for got in range(LACKS):
                beyond -= row[got]
                is_possible = got <= others and got < LACKS - 1
                decides.append((row[got] + nearness[min(got, 2)] * (SURE // WHOLE)) * is_possible)
                grows.append(beyond * growth[1] * is_possible)
            for got in range(LACKS - 1, -1, -1):
                row[got] = (row[got] * (SURE - each) + (row[got - 1] * each if got else 0)) // SURE
    return decides, grows
