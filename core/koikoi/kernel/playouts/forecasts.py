"""Counts how deals and matches end when the planner plays them out, for a review."""

from koikoi.kernel import bits, codes, dealing, seats, turns
from koikoi.kernel.bits import zeros
from koikoi.kernel.playouts import planning
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.sampling import Sampler
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State

# A match that goes on for more deals than this is given to whoever leads by then.
MOST_DEALS = 200


class Forecast:
    """How often each thing came about in the playouts of one move."""

    def __init__(self, move: int) -> None:
        self.move = move
        self.playouts = 0
        self.rival_wins = 0  # the rounds that some side won, and the mover's did not
        # By side: the rounds won
        self.wins = zeros(codes.MAX_SEATS)
        # By side and then row: how often a yaku was scored, and its points in all
        self.yaku = zeros(codes.MAX_SEATS * codes.MAX_YAKU)
        self.yaku_points = zeros(codes.MAX_SEATS * codes.MAX_YAKU)
        # By side and then card: how often the card was in the side's pile at the end
        self.cards = zeros(codes.MAX_SEATS * codes.MAX_CARDS)

    def add(self, game: State, mover: int) -> None:
        """Count a deal that has ended. `mover` is the side that made the move."""
        self.playouts += 1
        self.rival_wins += game.winning_sides != 0 and not game.winning_sides >> mover & 1
        for side in range(game.config.sides):
            self.wins[side] += game.winning_sides >> side & 1
            pile = game.captured[side]
            while pile:
                self.cards[side * codes.MAX_CARDS + bits.index_of(bits.lowest(pile))] += 1
                pile &= pile - 1
            holding = game.holdings[side]
            for slot in range(holding.size if game.scorers[side] != codes.NOBODY else 0):
                if holding.values[slot]:
                    place = side * codes.MAX_YAKU + holding.rows[slot]
                    self.yaku[place] += 1
                    self.yaku_points[place] += holding.values[slot]


def play_deals(sampler: Sampler, planner: Planner, forecasts: list[Forecast], worlds: int) -> None:
    """Play each forecast's move out in the same `worlds`."""
    planners = (planner,) * codes.MAX_SEATS
    world, game = sampler.seen.copy(), sampler.seen.copy()
    for _world in range(worlds):
        sampler.fill(world)
        for forecast in forecasts:
            game.copy_from(world)
            turns.apply(game, forecast.move)
            planning.play_out(game, planners)
            forecast.add(game, world.side)


def chances_after_move(
    sampler: Sampler, planner: Planner, move: int, seed: int, matches: int
) -> list[float]:
    """Each side's share of `matches` that are played to their end after a move."""
    game, rng, shares = sampler.seen.copy(), Rng(seed), [0] * sampler.seen.config.sides
    for _match in range(matches):
        sampler.fill(game)
        turns.apply(game, move)
        _finish_match(game, planner, rng, shares)
    return [share / sum(shares) for share in shares]


def chances_between_deals(state: State, planner: Planner, seed: int, matches: int) -> list[float]:
    """The same from a state that waits for its next deal, or whose match is over."""
    game, rng, shares = state.copy(), Rng(seed), [0] * state.config.sides
    for _match in range(matches):
        game.copy_from(state)
        _finish_match(game, planner, rng, shares)
    return [share / sum(shares) for share in shares]


def _finish_match(game: State, planner: Planner, rng: Rng, shares: list[int]) -> None:
    """Play a match out, and add it to `shares`. A drawn one is shared by all the sides."""
    planners, shuffles, seed = (planner,) * codes.MAX_SEATS, Rng(0), rng.next_word()
    planning.play_out(game, planners)
    for _deal in range(MOST_DEALS):
        if game.phase == codes.PHASE_OVER:
            break
        dealing.deal_shuffled(game, shuffles, seed)
        planning.play_out(game, planners)
    champion = game.champion if game.phase == codes.PHASE_OVER else seats.leader(game)
    if champion != codes.NOBODY:
        shares[champion] += game.config.sides
    else:
        for side in range(game.config.sides):
            shares[side] += 1
