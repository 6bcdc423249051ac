"""Tests the dealt hands and field for lucky hands, redeals, payments and the dealer's claims."""

from koikoi.kernel import codes, formulas, scoring
from koikoi.kernel.config import CheckRow
from koikoi.kernel.state import State


def points_for(state: State, row: CheckRow, cards: int, seat: int) -> int:
    """What a deal check is worth to a seat with some cards, or -1 if they do not match."""
    if not row.pattern.times_grouped(cards):
        return -1
    extras = row.pattern.extras(cards, state.month)
    if extras < 0 or (row.condition is not None and not row.condition(state.facts(seat), cards)):
        return -1
    return formulas.within_limit(base_points(state, row, seat) + extras, row.rule)


def base_points(state: State, row: CheckRow, seat: int) -> int:
    """What a deal check is worth, without points for extra cards."""
    if not row.points.is_constant:
        scoring.count_yaku(state, seat)  # the formula may read the seat's yaku
    return max(scoring.value_of(row.points, state, seat), 0)


def check_points(state: State, row: CheckRow, seat: int) -> int:
    """What a deal check is worth to a seat, or -1. The field is the dealer's."""
    if not row.on_field:
        return points_for(state, row, state.dealt_hands[seat], seat)
    return points_for(state, row, state.dealt_field, seat) if seat == state.dealer else -1


def claim_field_cards(state: State) -> None:
    """The dealer takes the field's jokers, and any cards a check gives. The stock refills it."""
    while claimed := _claimable(state):
        state.field ^= claimed
        state.captured[state.config.side_of[state.dealer]] |= claimed
        refill, rest = 0, claimed
        while rest and state.stock_top < state.config.deck_size:
            refill |= state.stock[state.stock_top]
            state.stock_top += 1
            rest &= rest - 1
        state.field |= refill
        state.note(codes.LOG_CLAIM, 0, claimed)
        state.note(codes.LOG_REFILL, 0, refill)


def _claimable(state: State) -> int:
    if state.field & state.config.jokers:
        return state.field & state.config.jokers
    for row in state.config.checks:
        if (
            row.verdict == codes.DEAL_PLAY
            and points_for(state, row, state.field, state.dealer) >= 0
        ):
            return row.pattern.telling_cards(state.field, state.month)
    return 0


def judge_deal(state: State) -> codes.Verdict:
    """Apply the checks to the cards as dealt, and set `check`. DEAL_WON also sets the winner.

    A redeal comes before a draw, and a draw before a win.
    """
    config = state.config
    drawing: int = codes.NOBODY
    state.check = codes.NOBODY
    for number in range(len(config.checks)):
        row = config.checks[number]
        plays_on = row.verdict in (codes.DEAL_PLAY, codes.DEAL_PAY)
        for seat in range(0 if plays_on else config.seats):
            if check_points(state, row, seat) >= 0:
                state.check = number
                if row.verdict == codes.DEAL_REDEAL:
                    return codes.DEAL_REDEAL
                if row.verdict == codes.DEAL_DRAW and drawing == codes.NOBODY:
                    drawing = number
    if drawing != codes.NOBODY:
        state.check = drawing
        return codes.DEAL_DRAW
    return codes.DEAL_PLAY if state.check == codes.NOBODY else _judge_luck(state)


def _judge_luck(state: State) -> codes.Verdict:
    """The first lucky side from the dealer wins by its best check, unless `both_lucky` objects."""
    config = state.config
    winner: int = codes.NOBODY
    best, best_check = -1, 0
    seat = state.dealer
    for _turn in range(config.seats):
        for number in range(len(config.checks)):
            row = config.checks[number]
            points = check_points(state, row, seat) if row.verdict == codes.DEAL_WON else -1
            if points < 0:
                continue
            if winner != codes.NOBODY and config.side_of[seat] != config.side_of[winner]:
                if config.both_lucky != codes.DEAL_WON:
                    return config.both_lucky
            elif points > best:
                winner, best, best_check = seat, points, number
        seat = config.next_seat[seat]
    state.winner, state.check = winner, best_check
    return codes.DEAL_WON


def declare(state: State, seat: int, hand: int) -> None:
    """A seat shows the checks that pay for its dealt hand, or as dealer for the field.

    Of the checks of one group, only the dearest counts.
    """
    best: dict[int, tuple[int, int, int, int]] = {}
    for number in range(len(state.config.checks)):
        row = state.config.checks[number]
        if row.verdict == codes.DEAL_PAY and (seat == state.dealer or not row.on_field):
            cards = state.dealt_field if row.on_field else hand
            points = points_for(state, row, cards, seat)
            if points > (best[row.group][2] if row.group in best else 0):
                telling = row.pattern.telling_cards(cards, state.month)
                best[row.group] = seat, number, points, telling
    for declaration in best.values():
        telling = declaration[3]
        state.shown[seat] |= telling & state.hands[seat]
        state.declared = (*state.declared, declaration)
        state.note_detail(codes.LOG_DECLARE, seat, declaration)


def telling_cards(state: State, seat: int) -> int:
    """The cards that a seat shows to end a deal by a check. The dealer shows the field's."""
    decider = state.config.checks[state.check]
    shown = 0
    for number in range(len(state.config.checks)):
        row = state.config.checks[number]
        is_tied = state.winner == codes.NOBODY and row.verdict == decider.verdict == codes.DEAL_WON
        is_decider = number == state.check and state.winner in (seat, codes.NOBODY)
        if (is_tied or is_decider) and check_points(state, row, seat) >= 0:
            cards = state.dealt_field if row.on_field else state.dealt_hands[seat]
            shown |= row.pattern.telling_cards(cards, state.month)
    return shown
