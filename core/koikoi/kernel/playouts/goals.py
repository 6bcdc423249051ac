"""A month's yaku as a player thinks of them: so many of these cards, for so many points."""

from koikoi.kernel import bits, codes
from koikoi.kernel.config import Config, YakuRow

# What to expect of points that a formula or a plugin works out
TYPICAL_POINTS = 3
# Greater points would make the sums overflow, and would not change a ranking much.
MOST_POINTS = 10000


class Goal:
    """Collect `need` of `cards`, including all of `musts`. Cards in `doubles` count twice.

    A goal only guides the planner. It ignores a yaku's conditions, and is never used for scoring.
    """

    def __init__(self, cards: int, need: int, points: int, wins: bool) -> None:
        self.cards = cards
        self.need = need
        self.doubles = self.musts = 0
        self.points = min(points, MOST_POINTS)
        self.extra = 0  # for each card more
        self.wins = wins  # whether making it can end a round
        # Set by `measure`, for one side: how many cards it lacks, and how many are still free
        self.lack = self.supply = 0

    def measure(self, held: int, free: int) -> bool:
        """Set `lack` and `supply`, and return whether the yaku can still be made or grow."""
        self.lack = self.need - bits.count(held & self.cards) - bits.count(held & self.doubles)
        self.supply = bits.count(free & self.cards) + bits.count(free & self.doubles)
        if wanted := self.musts & ~held:
            if wanted & ~free:
                return False
            self.lack = max(self.lack, bits.count(wanted))
        return self.supply >= self.lack if self.lack > 0 else self.extra > 0


def goals_of(config: Config, month: int) -> tuple[Goal, ...]:
    """A goal for each yaku that names cards, and twelve for one that takes any month's cards."""
    goals = []
    for row in config.yaku:
        if row.pattern.clauses:
            goals.append(_of_clauses(config, row, month))
        elif len(row.pattern.groups) == 1:
            for first in range(0, codes.DECK_SIZE, codes.MONTH_SIZE):
                cards = bits.same_month(bits.bit(first))
                goals.append(_new_goal(row, cards, row.pattern.largest_group))
    return tuple([goal for goal in goals if goal.points > 0 and goal.cards & config.deck])


def _new_goal(row: YakuRow, cards: int, need: int) -> Goal:
    points = row.points.constant if row.points.is_constant else TYPICAL_POINTS
    return Goal(cards, need, points, row.prompts and row.alone)


def _of_clauses(config: Config, row: YakuRow, month: int) -> Goal:
    goal = _new_goal(row, 0, 0)
    for clause in row.pattern.clauses:
        cards = clause.cards.members(month) & config.deck
        # One card can count toward two clauses that overlap, so their needs do not add up.
        goal.need = max(goal.need, clause.count) if cards & goal.cards else goal.need + clause.count
        goal.cards |= cards
        goal.extra = max(goal.extra, min(clause.extra, MOST_POINTS))
        if clause.count >= clause.cards.count(cards, month):
            goal.musts |= cards
        for number in range(bits.count(cards)):
            if clause.cards.count(bits.nth(cards, number), month) > 1:
                goal.doubles |= bits.nth(cards, number)
    return goal
