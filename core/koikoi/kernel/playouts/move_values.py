"""What cards and plugins' moves are worth to the greedy player, and how a move is tried out."""

from koikoi.kernel import bits, codes, effects, hook_points, payouts, scoring
from koikoi.kernel.offers import ExtraPlay, Offer
from koikoi.kernel.state import State

# A point, in the units of `Config.worth`
POINT = 200
# A player is assumed to make yaku worth this much more, so that a multiplier has some value.
HOPED_POINTS = 3
# Greater sums would overflow, and would not change a ranking.
MOST_POINTS = 100000
# More than any other move can gain
A_STOP = 1000000000000


def worth_of(state: State, cards: int) -> int:
    """What some cards are worth under the variant's yaku."""
    total = 0
    while cards:
        card = bits.lowest(cards)
        cards ^= card
        total += state.config.worth[state.month * codes.MAX_CARDS + bits.index_of(card)]
    return total


def winnings(state: State, seat: int, points: int) -> int:
    """What a win with yaku worth `points` would pay a seat, with its handicap."""
    score = payouts.score_for(state, seat, points, None)
    side = state.config.side_of[seat]
    if payouts.has_handicap(state, side):
        return payouts.with_handicap(state, side, score, state.cut_off)
    return score


def gain_by(state: State, offer: Offer, start: State, before: int) -> int:
    """How much better the mover stands after the move's effects. No hidden card is read.

    `start` is `any_world(state)`, and `before` the mover's `standing_of` in that.
    A move that ends the round, and pays the mover's yaku as a stop would, gives A_STOP.
    """
    world = start.copy()
    try_offer(world, offer)
    state.plugin_work += world.plugin_work
    is_by_yaku = world.step == codes.STEP_DECREE and world.decreed_score < 0
    if is_by_yaku and world.winner == state.seat and scoring.count_yaku(world, state.seat):
        return A_STOP
    return standing_of(world, state.seat) - before


def try_offer(world: State, offer: Offer) -> int:
    """Apply a move's effects, up to any question. Return the cards that it would go on to play."""
    is_answer, world.phase = world.phase == codes.PHASE_ASK, codes.PHASE_BUSY
    hook_points.make_move(world, offer, is_answer)
    cards = 0
    while world.step == codes.STEP_AGENDA and world.phase == codes.PHASE_BUSY:
        action = hook_points.run_next_action(world)
        if isinstance(action, ExtraPlay):
            cards |= action.card
        effects.hold_for_agenda(world)
    return cards


def any_world(state: State) -> State:
    """What the mover sees, with the hidden cards put back in a fixed order."""
    world = state.seen_by(state.seat)
    unseen = world.unseen_by(state.seat)
    for seat in range(world.config.seats):
        unseen &= ~world.hands[seat]
    for seat in range(world.config.seats):
        while bits.count(world.hands[seat]) < world.cards_left[seat]:
            card = _spread(unseen)
            world.hands[seat] |= card
            unseen ^= card
    for place in range(world.stock_top, world.config.deck_size):
        world.stock[place] = _spread(unseen)
        unseen ^= world.stock[place]
    return world


def _spread(cards: int) -> int:
    """Pick a card without a generator. The prime scatters successive picks over the months."""
    return bits.nth(cards, 1009 % bits.count(cards))


def standing_of(world: State, seat: int) -> int:
    """A side's lead in cards, expected score and payments. Hand cards count for half."""
    config = world.config
    standing = worth_of(world, world.hands[seat]) // 2
    for turn in range(config.sides):
        other = (seat + turn) % config.seats
        side = config.side_of[other]
        points = scoring.count_yaku(world, other)
        hope = winnings(world, other, points + HOPED_POINTS) // 2
        if world.step == codes.STEP_DECREE:
            has_won = world.winner != codes.NOBODY and config.side_of[world.winner] == side
            won = points if world.decreed_score < 0 else world.decreed_score
            hope = won if has_won else 0
        own = worth_of(world, world.captured[side])
        own += POINT * max(-MOST_POINTS, min(hope + world.paid[side], MOST_POINTS))
        standing += own if turn == 0 else -(own // (config.sides - 1))
    return standing
