"""The two players that are quick enough for playouts. Neither reads a hidden card."""

from koikoi.kernel import bits, codes, scoring, turns
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.kernel.tables import YakuRow

# The greedy player calls koi-koi only with this many turns to come, and while the
# opponent is at least this many cards from any yaku.
SAFE_TURNS = 2
SAFE_DISTANCE = 2


def play_out(state: State, first: int, second: int, rng: Rng) -> None:
    """Finish the deal, with the policies `first` and `second` in seats 0 and 1."""
    while state.phase < codes.PHASE_DEAL:
        if (second if state.seat else first) == codes.POLICY_GREEDY:
            move = greedy_move(state)
        elif state.choices:  # the usual case, without the calls
            move = bits.nth(state.choices, rng.below(bits.count(state.choices)))
        else:
            move = turns.move_at(state, rng.below(turns.move_count(state)))
        turns.apply(state, move)


def greedy_move(state: State) -> int:
    """Take the most worth now, or give up the least; call koi-koi when the risk is low."""
    if state.phase == codes.PHASE_CALL:
        return codes.MOVE_KOIKOI if _risk_is_low(state) else codes.MOVE_STOP
    best_move = 0
    best_gain = 0
    for number in range(turns.move_count(state)):
        move = turns.move_at(state, number)
        gain = _gain(state, move) if state.phase == codes.PHASE_PLAY else _worth(state, move)
        if number == 0 or gain > best_gain:
            best_move, best_gain = move, gain
    return best_move


def _gain(state: State, card: int) -> int:
    matches = state.field & bits.same_month(card)
    if state.tables.captures_hook is not None or bits.count(matches) == 2:
        taken = _best_capture(state, card, matches)
    else:
        taken = _worth(state, matches)
    return taken + _worth(state, card) if taken else -_worth(state, card)


def _best_capture(state: State, card: int, matches: int) -> int:
    if state.tables.captures_hook is None:
        first = bits.lowest(matches)
        return max(_worth(state, first), _worth(state, matches ^ first))
    best = 0
    for choice in turns.captures(state, state.seat, card, True):
        best = max(best, _worth(state, choice))
    return best


def _worth(state: State, cards: int) -> int:
    total = 0
    while cards:
        card = bits.lowest(cards)
        cards ^= card
        total += state.tables.worth[state.month * codes.DECK_SIZE + bits.index_of(card)]
    return total


def _risk_is_low(state: State) -> bool:
    seat = state.seat
    holding = state.holdings[seat]
    if state.cards_left[seat] < SAFE_TURNS or scoring.doubles(state, holding.points):
        return False
    for row in state.tables.yaku:
        if row.clauses and 0 <= shortfall(state, row, 1 - seat) < SAFE_DISTANCE:
            return False
    return _can_gain(state)


def _can_gain(state: State) -> bool:
    """Whether some yaku could still be made or grow. If none can, a call only loses the win."""
    for row in state.tables.yaku:
        missing = shortfall(state, row, state.seat)
        if 0 < missing <= state.cards_left[state.seat]:
            return True
        if missing == 0 and (row.conditions or not row.points.is_constant):
            return True  # a formula or a plugin decides
        for clause in row.clauses:
            if missing == 0 and clause.extra:
                return True
    return False


def shortfall(state: State, row: YakuRow, seat: int) -> int:
    """The most that a seat lacks in any of a yaku's clauses, or -1 if it is out of reach."""
    missing = 0
    for clause in row.clauses:
        if clause.cards.count(~state.captured[1 - seat], state.month) < clause.count:
            return -1
        missing = max(missing, clause.count - clause.cards.count(state.captured[seat], state.month))
    return missing
