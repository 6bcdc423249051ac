"""Weighs moves by playing the deal out in imagined worlds."""

from koikoi.kernel import codes, policies, rounds, turns
from koikoi.kernel.sampling import Sampler
from koikoi.kernel.state import State

# Chances are whole numbers out of this, so that every processor ranks moves alike.
CERTAIN = 1000


class Candidate:
    """A move, and the sums of what its playouts gave the seat that makes it."""

    def __init__(self, move: int) -> None:
        self.move = move
        self.playouts = 0
        self.margin = 0
        self.match_chance = 0

    def chance(self) -> float:
        """The mean chance of winning the match, from 0 to 1."""
        return self.match_chance / (CERTAIN * self.playouts)


def weigh(sampler: Sampler, candidates: list[Candidate], worlds: int, safe_lead: int) -> None:
    """Play each candidate out greedily in the same `worlds`, so that luck cancels.

    `safe_lead` is the lead that the rounds after this one will hardly ever overturn.
    """
    seat = sampler.seen.seat
    world = sampler.seen.copy()
    game = sampler.seen.copy()
    for _world in range(worlds):
        sampler.fill(world)
        for candidate in candidates:
            game.copy_from(world)
            turns.apply(game, candidate.move)
            policies.play_out(game, codes.POLICY_GREEDY, codes.POLICY_GREEDY, sampler.rng)
            candidate.playouts += 1
            candidate.margin += game.payments[seat] - game.payments[1 - seat]
            candidate.match_chance += _match_chance(game, seat, safe_lead)


def _match_chance(game: State, seat: int, safe_lead: int) -> int:
    if game.phase == codes.PHASE_OVER:
        leader = rounds.leader(game)
        return CERTAIN // 2 if leader == codes.NOBODY else CERTAIN if leader == seat else 0
    lead = game.totals[seat] - game.totals[1 - seat]
    # Two parabolas make an S-curve close to the normal distribution's.
    doubt = CERTAIN - min(abs(lead), safe_lead) * CERTAIN // safe_lead
    upset = doubt * doubt // (2 * CERTAIN)
    return CERTAIN - upset if lead > 0 else upset
