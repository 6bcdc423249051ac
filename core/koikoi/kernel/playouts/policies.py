"""The random and greedy players, quick enough for playouts. Neither reads a hidden card."""

from typing import assert_never

from koikoi.kernel import bits, captures, codes, formulas, moves, payouts, scoring, seats, turns
from koikoi.kernel.config import YakuRow
from koikoi.kernel.playouts import move_values
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State

# The greedy player calls koi-koi only with this many turns to come, and while every
# opponent is at least this many cards from any yaku.
SAFE_TURNS = 2
SAFE_DISTANCE = 2
EACH_MONTH = 0x111111111111  # the first card of each month


def play_out(state: State, greedy_seats: int, rng: Rng) -> None:
    """Finish the deal. Seats with their bit in `greedy_seats` play greedily, the rest at random."""
    while state.phase < codes.PHASE_DEAL:
        if greedy_seats >> state.seat & 1:
            move = greedy_move(state)
        elif state.phase == codes.PHASE_PLAY:  # the usual case, inlined for speed
            card = bits.nth(state.choices, rng.below(bits.count(state.choices)))
            move = card << codes.KIND_BITS | codes.MOVE_PLAY
        else:
            move = moves.move_at(state, rng.below(moves.move_count(state)))
        turns.apply(state, move)


def greedy_move(state: State) -> int:
    """Capture the most valuable cards, or discard the least. Call koi-koi if the risk is low."""
    phase = state.phase
    if phase == codes.PHASE_PLAY:
        return _best_card(state) << codes.KIND_BITS | codes.MOVE_PLAY
    if phase == codes.PHASE_TAKE:
        return _best_take(state)
    if phase == codes.PHASE_CALL:
        return codes.MOVE_KOIKOI if _risk_is_low(state) else codes.MOVE_STOP
    if phase == codes.PHASE_CHOOSE:
        reading = scoring.reading_with_most_points(state, state.seat)
        return reading << codes.KIND_BITS | codes.MOVE_CHOOSE
    if phase in (codes.PHASE_OFFER, codes.PHASE_ASK):
        return _best_offer(state)
    if phase in (codes.PHASE_BUSY, codes.PHASE_DEAL, codes.PHASE_OVER):
        raise IndexError("nobody is to move")
    assert_never(phase)


def _best_card(state: State) -> int:
    best_card = best_gain = 0
    rest = state.choices
    while rest:
        card = bits.lowest(rest)
        rest ^= card
        gain = _gain(state, card)
        if not best_card or gain > best_gain:
            best_card, best_gain = card, gain
    return best_card


def _best_take(state: State) -> int:
    best_move, most = 0, -1
    for number in range(moves.move_count(state)):
        move = moves.move_at(state, number)
        worth = move_values.worth_of(state, move >> codes.KIND_BITS)
        if worth > most:
            best_move, most = move, worth
    return best_move


def _gain(state: State, card: int) -> int:
    if card & state.config.jokers:
        return codes.MAX_VALUE  # playing a joker does not use up the turn
    matches = state.field & bits.same_month(card)
    if (card | state.field) & (state.config.wild_cards | state.config.jokers):
        taken = 0
        for choice in captures.captures(state, state.seat, card, True):
            taken = max(taken, move_values.worth_of(state, choice))
    elif bits.count(matches) == 2:
        first = bits.lowest(matches)
        taken = max(
            move_values.worth_of(state, first), move_values.worth_of(state, matches ^ first)
        )
    else:
        taken = move_values.worth_of(state, matches)
    own = move_values.worth_of(state, card)
    return taken + own if taken else -own


def _best_offer(state: State) -> int:
    """A free move that gains anything, or else the best move. Of equals, a card is preferred."""
    best_move = best_gain = best_free = free_gain = 0
    start = move_values.any_world(state) if state.offered else state
    before = move_values.standing_of(start, state.seat) if state.offered else 0
    for number in range(moves.move_count(state)):
        move = moves.move_at(state, number)
        kind, mask = move & codes.KIND_MASK, move >> codes.KIND_BITS
        gain = _gain(state, mask) if kind == codes.MOVE_PLAY else 0
        if kind in (codes.MOVE_OFFER, codes.MOVE_ANSWER):
            gain = move_values.gain_by(state, state.offered[mask], start, before)
            if gain == move_values.A_STOP and (_sees_a_yaku(state) or _is_worth_playing_on(state)):
                gain = -gain
            if kind == codes.MOVE_OFFER and state.offered[mask].is_free and number:
                if gain > free_gain:
                    best_free, free_gain = move, gain
                continue
        if number == 0 or gain > best_gain:
            best_move, best_gain = move, gain
    return best_free if free_gain else best_move


def _risk_is_low(state: State) -> bool:
    # Where cards have values, yaku are few and hard to make, so a mere hope is not worth a call.
    if state.config.values_cards:
        return _sees_a_yaku(state)
    turns_left = seats.turns_left(state)
    scoring.count_yaku(state, state.seat)
    points = payouts.paid_points(state, state.holdings[state.side])
    if turns_left < SAFE_TURNS or payouts.doubles(state, points):
        return False
    return _is_worth_playing_on(state)


def _sees_a_yaku(state: State) -> bool:
    """Whether the mover lacks one card of some yaku, and has a match that would capture it."""
    held, free, ready = hopeful_cards(state, state.side), free_cards(state), ready_cards(state)
    for row in state.config.yaku:
        is_near = row.prompts and row.pattern.shortfall(held, free, state.month) == 1
        if is_near and row.pattern.shortfall(held | ready, free & ~ready, state.month) == 0:
            return True
    return False


def _is_worth_playing_on(state: State) -> bool:
    for side in range(state.config.sides):
        if side != state.side and _is_near_a_yaku(state, side):
            return False
    return _can_gain(state, seats.turns_left(state))


def _is_near_a_yaku(state: State, side: int) -> bool:
    held, free = hopeful_cards(state, side), free_cards(state)
    for row in state.config.yaku:
        asks_for_cards = row.pattern.largest_group or len(row.pattern.clauses)
        missing = row.pattern.shortfall(held, free, state.month)
        if row.prompts and asks_for_cards and 0 <= missing < SAFE_DISTANCE:
            return True
    return False


def _can_gain(state: State, turns_left: int) -> bool:
    """Whether some yaku could still be made or grow. If none can, a call only loses the win."""
    held, free = hopeful_cards(state, state.side), free_cards(state)
    for row in state.config.yaku:
        missing = row.pattern.shortfall(held, free, state.month)
        if row.prompts and (0 < missing <= turns_left or (missing == 0 and _may_grow(row))):
            return True
    return False


def _may_grow(row: YakuRow) -> bool:
    if row.conditions or row.for_each or not row.points.is_constant:
        return True  # a formula or a plugin decides
    for clause in row.pattern.clauses:  # noqa: SIM110 - a generator would allocate
        if clause.extra:
            return True
    return False


def hopeful_cards(state: State, side: int) -> int:
    """A side's cards, counting an either-or card as all its kinds until its owner has chosen."""
    if state.config.takes_best_reading or state.reading == state.config.first_reading:
        return state.captured[side]
    return formulas.as_counted(state.config, state, state.captured[side])


def months_of(cards: int) -> int:
    """All the cards of the months that some cards are of."""
    cards |= cards >> 2
    return ((cards | cards >> 1) & EACH_MONTH) * 15


def ready_cards(state: State) -> int:
    """The cards of the mover's hand and of the field that match each other."""
    hand = state.hands[state.seat]
    return (hand & months_of(state.field)) | (state.field & months_of(hand))


def free_cards(state: State) -> int:
    """The cards that nobody has captured."""
    return state.config.deck & ~seats.all_captured(state.config, state)
