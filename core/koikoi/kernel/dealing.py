"""The cut, the deal and the deal checks."""

from koikoi.kernel import bits, codes, formulas, rounds, scoring, turns
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State
from koikoi.kernel.tables import CheckRow

NEW_DECK = [bits.bit(place) for place in range(codes.DECK_SIZE)]


def cut_for_dealer(rng: Rng, seed: int, cuts: list[tuple[int, int]] | None) -> int:
    """The seat that cuts the earlier month. Each pair of months cut goes into `cuts`."""
    rng.restart(seed, 0)
    while True:
        first = rng.below(codes.DECK_SIZE)
        second = rng.below(codes.DECK_SIZE - 1)
        if second >= first:
            second += 1
        first //= codes.MONTH_SIZE
        second //= codes.MONTH_SIZE
        if cuts is not None:
            cuts.append((first + 1, second + 1))
        if first != second:
            return 0 if first < second else 1


def deal_shuffled(state: State, rng: Rng, seed: int) -> None:
    """Shuffle and deal.

    Each attempt at each round has its own stream of the seed. So a resumed match goes on
    with the same cards, and variants get the same shuffles even where one has a redeal.
    """
    tables = state.tables
    rng.restart(seed, state.next_round * codes.MAX_VOID_DEALS + state.void_deals)
    state.stock[:] = NEW_DECK
    rng.shuffle(state.stock, codes.DECK_SIZE)
    piles = [0, 0, 0]
    for place in range(tables.dealt_size):
        piles[tables.deal_order[place]] |= state.stock[place]
    state.hands[state.next_dealer] = piles[codes.PILE_DEALER]
    state.hands[1 - state.next_dealer] = piles[codes.PILE_OTHER]
    state.field = piles[codes.PILE_FIELD]
    _open_deal(state)


def deal_given(state: State, hands: list[int], field: int, stock: list[int]) -> None:
    """Deal known cards. The caller has checked that they are a whole deck, rightly shared."""
    for seat in range(codes.SEATS):
        state.hands[seat] = hands[seat]
    state.field = field
    for place in range(state.tables.dealt_size, codes.DECK_SIZE):
        state.stock[place] = stock[place - state.tables.dealt_size]
    _open_deal(state)


def _open_deal(state: State) -> None:
    state.round = state.next_round
    state.month = (state.round - 1) % codes.MONTHS
    state.seat = state.dealer = state.next_dealer
    state.stock_top = state.tables.dealt_size
    state.dealt_field = state.field
    for seat in range(codes.SEATS):
        state.dealt_hands[seat] = state.hands[seat]
        state.cards_left[seat] = state.tables.hand_size
        state.captured[seat] = 0
        state.calls[seat] = 0
        state.payments[seat] = 0
        holding = state.holdings[seat]
        holding.mark = 0
    state.last_caller = state.winner = codes.NOBODY
    state.offers = state.score = 0
    state.by_yaku = state.doubled = False

    verdict = judge_deal(state)
    if verdict == codes.DEAL_PLAY:
        turns.begin_turn(state, state.dealer)
    elif verdict == codes.DEAL_REDEAL:
        row = state.tables.checks[state.check]
        rounds.void_deal(state, codes.END_REDEAL, row.rule)
    else:
        rounds.end_round(state, codes.END_LUCKY, state.winner, state.score)


def judge_deal(state: State) -> int:
    """Apply the deal checks to the cards as dealt. DEAL_WON also sets the winner and score."""
    tables = state.tables
    best_points = [-1, -1]
    best_checks = [0, 0]
    state.check = codes.NOBODY
    for number in range(len(tables.checks)):
        row = tables.checks[number]
        for seat in range(codes.SEATS):
            points = check_points(state, row, seat)
            if points >= 0:
                state.check = number
                if row.redeals:
                    return codes.DEAL_REDEAL
                if points > best_points[seat]:
                    best_points[seat], best_checks[seat] = points, number
    if state.check == codes.NOBODY:
        return codes.DEAL_PLAY
    seat = state.dealer if best_points[state.dealer] >= 0 else 1 - state.dealer
    if best_points[1 - seat] >= 0 and tables.both_lucky != codes.DEAL_WON:
        return tables.both_lucky
    state.winner, state.score, state.check = seat, best_points[seat], best_checks[seat]
    return codes.DEAL_WON


def check_points(state: State, row: CheckRow, seat: int) -> int:
    """What a deal check is worth to a seat, or -1 if it does not match."""
    if row.on_field and seat != state.dealer:
        return -1
    cards = state.dealt_field if row.on_field else state.dealt_hands[seat]
    size = row.largest_group
    while size:
        if bits.months_with(cards, size) < row.months_needed[size - 1]:
            return -1
        size -= 1
    extras = scoring.clause_extras(row.clauses, cards, state.month)
    if extras < 0 or (row.condition is not None and not row.condition(cards)):
        return -1
    return formulas.within_limit(row.points + extras, row.rule)
