"""Weighs moves by playing the deal out in imagined worlds."""

from koikoi.kernel import codes, turns
from koikoi.kernel.state import State
from koikoi.playouts import policies
from koikoi.playouts.sampling import Sampler

# Chances are whole numbers out of this, so that every processor ranks moves alike.
CERTAIN = 1000
EVERY_SEAT = (1 << codes.MAX_SEATS) - 1


class Candidate:
    """A move, and the sums of what its playouts gave the side that makes it."""

    def __init__(self, move: int) -> None:
        self.move = move
        self.playouts = 0
        self.rivals = 0  # the other sides, once for each playout
        self.margin = 0  # over each of those
        self.match_chance = 0

    def gain(self) -> float:
        """The mean gain over an opponent in this round."""
        return self.margin / self.rivals

    def chance(self) -> float:
        """The mean chance of winning the match, from 0 to 1."""
        return self.match_chance / (CERTAIN * self.playouts)


def weigh(sampler: Sampler, candidates: list[Candidate], worlds: int, safe_lead: int) -> None:
    """Play each candidate out greedily in the same `worlds`, so that luck cancels.

    `safe_lead` is the lead that the rounds after this one will hardly ever overturn.
    """
    side = sampler.seen.side
    world = sampler.seen.copy()
    game = sampler.seen.copy()
    for _world in range(worlds):
        sampler.fill(world)
        for candidate in candidates:
            game.copy_from(world)
            turns.apply(game, candidate.move)
            policies.play_out(game, EVERY_SEAT, sampler.rng)
            candidate.playouts += 1
            candidate.match_chance += _match_chance(game, side, safe_lead)
            for rival in range(game.tables.sides):
                if rival != side:
                    candidate.rivals += 1
                    candidate.margin += game.payments[side] - game.payments[rival]
                    candidate.margin += game.paid[side] - game.paid[rival]


def _match_chance(game: State, side: int, safe_lead: int) -> int:
    if game.phase == codes.PHASE_OVER:
        return _final_share(game, side)
    chance = CERTAIN
    for rival in range(game.tables.sides):
        if rival != side:
            lead = game.totals[side] - game.totals[rival]
            # Two parabolas make an S-curve close to the normal distribution's.
            doubt = CERTAIN - min(abs(lead), safe_lead) * CERTAIN // safe_lead
            upset = doubt * doubt // (2 * CERTAIN)
            chance = chance * (CERTAIN - upset if lead > 0 else upset) // CERTAIN
    return chance


def _final_share(game: State, side: int) -> int:
    if game.champion == codes.NOBODY:
        return CERTAIN // game.tables.sides
    return CERTAIN if game.champion == side else 0
