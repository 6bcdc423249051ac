"""Weighs moves by playing the deal out in imagined worlds."""

from koikoi.kernel import codes, turns
from koikoi.kernel.playouts import planning
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.sampling import Sampler
from koikoi.kernel.state import State

# Chances are whole numbers out of this, so that every processor ranks moves alike.
CERTAIN = 1000
# Leads are reckoned in these parts of a point.
PARTS = 16


class Candidate:
    """A move, and the sums of what its playouts gave the side that makes it."""

    def __init__(self, move: int) -> None:
        self.move = move
        self.playouts = 0
        self.rivals = 0  # the other sides, once for each playout
        self.margin = 0  # over each of those
        self.bounded_margin = 0  # the same in PARTS, with huge payments scaled down
        self.own_change = self.rivals_change = 0  # in the totals, since the move was asked for
        self.next_deals = 0  # that the side has, less those that each rival has
        self.match_chance = 0
        self.matches_won = self.matches_lost = 0  # as this round ended

    def gain(self) -> float:
        """The mean gain over an opponent in this round."""
        return self.margin / self.rivals

    def changes(self) -> tuple[float, float]:
        """The mean change in the side's total, and in an opponent's."""
        return self.own_change / self.playouts, self.rivals_change / self.rivals

    def chance(self) -> float:
        """The mean chance of winning the match, from 0 to 1."""
        return self.match_chance / (CERTAIN * self.playouts)


class Search:
    """`safe_lead` is the lead that the rounds after this one will hardly ever overturn,
    `dealers_edge` what dealing the next is worth, and `large_margin` where scaling down begins.
    All are in PARTS.
    """

    def __init__(
        self,
        sampler: Sampler,
        planner: Planner,
        safe_lead: int,
        dealers_edge: int,
        large_margin: int,
    ) -> None:
        self.sampler = sampler
        self.planners = (planner,) * codes.MAX_SEATS
        self.safe_lead = safe_lead
        self.dealers_edge = dealers_edge
        self.large_margin = large_margin
        self.world = sampler.seen.copy()
        self.game = sampler.seen.copy()

    def weigh(self, candidates: list[Candidate], worlds: int) -> None:
        """Play each candidate out in the same `worlds`, so that luck cancels."""
        for _world in range(worlds):
            self.sampler.fill(self.world)
            for candidate in candidates:
                self.game.copy_from(self.world)
                turns.apply(self.game, candidate.move)
                planning.play_out(self.game, self.planners)
                self._add(candidate, self.game, self.sampler.seen.side)

    def _add(self, candidate: Candidate, game: State, side: int) -> None:
        is_over = game.phase == codes.PHASE_OVER
        dealer = codes.NOBODY if is_over else game.config.side_of[game.next_dealer]
        chance = CERTAIN
        for rival in range(game.config.sides):
            if rival != side:
                deals = (dealer == side) - (dealer == rival)
                candidate.rivals += 1
                candidate.next_deals += deals
                margin = game.payments[side] - game.payments[rival]
                margin += game.paid[side] - game.paid[rival]
                candidate.margin += margin
                candidate.bounded_margin += self._bounded(margin * PARTS)
                candidate.rivals_change += game.totals[rival] - self.world.totals[rival]
                lead = (game.totals[side] - game.totals[rival]) * PARTS + deals * self.dealers_edge
                chance = chance * self._chance_of_holding(lead) // CERTAIN
        candidate.playouts += 1
        candidate.own_change += game.totals[side] - self.world.totals[side]
        candidate.match_chance += _final_share(game, side) if is_over else chance
        if game.champion == side:
            candidate.matches_won += 1
        elif game.champion != codes.NOBODY:
            candidate.matches_lost += 1

    def _bounded(self, margin: int) -> int:
        """Past `large_margin`, a margin counts for less and less, up to twice that.

        A rare huge payment wins only one match, and would drown the other playouts in noise.
        """
        size = abs(margin)
        if size <= self.large_margin:
            return margin
        size = self.large_margin * (2 * CERTAIN - self.large_margin * CERTAIN // size) // CERTAIN
        return size if margin > 0 else -size

    def _chance_of_holding(self, lead: int) -> int:
        """Two parabolas make an S-curve close to the normal distribution's."""
        doubt = CERTAIN - min(abs(lead), self.safe_lead) * CERTAIN // self.safe_lead
        upset = doubt * doubt // (2 * CERTAIN)
        return CERTAIN - upset if lead > 0 else upset


def _final_share(game: State, side: int) -> int:
    if game.champion == codes.NOBODY:
        return CERTAIN // game.config.sides
    return CERTAIN if game.champion == side else 0
