"""Shuffles and deals, resets the state for a new deal, and applies the deal checks."""

from typing import assert_never

from koikoi.kernel import bits, calls, codes, deal_checks, either_or, rounds, settlement, turns
from koikoi.kernel.facts import Snapshot
from koikoi.kernel.rng import Rng
from koikoi.kernel.state import State


def deal_shuffled(state: State, rng: Rng, seed: int) -> None:
    """Shuffle and deal.

    Each attempt at each round has its own stream of the seed. So a resumed match goes on
    with the same cards, and variants get the same shuffles even where one has a redeal.
    """
    config = state.config
    rng.restart(seed, state.next_round * codes.MAX_VOID_DEALS + state.void_deals)
    for place in range(config.deck_size):  # a block of fixed size is copied slowly on x86
        state.stock[place] = config.new_deck[place]
    rng.shuffle(state.stock, config.deck_size)
    piles = [0, 0, 0, 0, 0]
    pile = packet = 0
    for place in range(config.dealt_size):
        if config.deal_order[place] != pile:
            piles[pile] |= packet
            pile, packet = config.deal_order[place], 0
        packet |= state.stock[place]
    piles[pile] |= packet
    seat = state.next_dealer
    for turn in range(config.seats):
        state.hands[seat] = piles[turn]
        seat = config.next_seat[seat]
    state.field, state.stock_top = piles[codes.PILE_FIELD], config.dealt_size
    _clear_round(state)
    _open_deal(state)


def deal_given(state: State, hands: list[int], field: int, stock: list[int]) -> None:
    """Deal known cards. The caller has checked that they make a whole deck, in the right sizes."""
    place_cards(state, hands, field, stock)
    _open_deal(state)


def lay_midway(state: State, facts: Snapshot, hands: list[int], stock: list[int]) -> None:
    """Set up a round in progress, without beginning a turn.

    Sides that have called koi-koi are assumed to have called in turn order, with their present
    cards.
    """
    config = state.config
    place_cards(state, hands, facts.field, stock)
    facts.cards_left, facts.reading = state.cards_left, state.reading
    facts.stock_top = state.stock_top
    state.assume(facts)
    state.next_round = state.round
    seat = facts.seat
    for _turn in range(config.sides):
        side = config.side_of[seat]
        state.turns += 1
        if state.calls[side]:
            state.calls[side] -= 1
            state.passed_up[side] = either_or.score_for_stopping(state, seat)
            state.calls[side] += 1
            calls.mark_call(state, seat, state.turns)
        seat = config.next_seat[seat]


def place_cards(state: State, hands: list[int], field: int, stock: list[int]) -> None:
    """Put the cards in place for the next round, without running deal checks or starting a turn."""
    for seat in range(state.config.seats):
        state.hands[seat] = hands[seat]
    state.field, state.stock_top = field, state.config.deck_size - len(stock)
    for place in range(len(stock)):
        state.stock[state.stock_top + place] = stock[place]
    _clear_round(state)


def _clear_round(state: State) -> None:
    state.round = state.next_round
    state.month = (state.round - 1) % codes.MONTHS
    state.seat = state.dealer = state.next_dealer
    state.side = state.config.side_of[state.seat]
    state.laid_field = state.dealt_field = state.field
    for seat in range(codes.MAX_SEATS):  # a constant bound compiles to faster code
        state.dealt_hands[seat] = state.hands[seat]
        state.cards_left[seat] = bits.count(state.hands[seat])
        state.played[seat] = state.gained[seat] = state.secret_draws[seat] = 0
        state.shown[seat] = state.passes[seat] = 0
    for side in range(codes.MAX_SEATS):
        state.captured[side] = state.calls[side] = state.called_in[side] = state.marks[side] = 0
        state.scores[side] = state.payments[side] = state.paid[side] = 0
        state.scorers[side], state.first_called_in[side] = codes.NOBODY, 0
    for joker in range(codes.MAX_JOKERS):
        state.stacked_with[joker] = 0
    state.reading, state.reading_is_final = state.config.first_reading, False
    state.last_played = state.last_turned = state.chosen_in = 0
    state.winner = state.loser = state.check = state.next_mover = codes.NOBODY
    state.turns = state.offers = state.winning_sides = state.picked_up = 0
    state.new_moves = state.turn_start = state.held_before = 0
    state.is_yet_to_play, state.stopped = False, True
    state.cause, state.won_by = codes.CAUSE_STOPPED, codes.WON_BY_STOP
    state.log = state.ledger = state.declared = state.signals = ()
    state.decree, state.cancelled_by = ("", ""), ""
    if state.counters:
        _reset_counters(state)


def _reset_counters(state: State) -> None:
    counters = list(state.config.counter_starts)
    for place in state.config.lasting_places:
        counters[place] = state.counters[place]
    state.counters = tuple(counters)


def _open_deal(state: State) -> None:
    if state.config.dealer_claims:
        deal_checks.claim_field_cards(state)
        state.dealt_field = state.field
    verdict = deal_checks.judge_deal(state)
    if verdict == codes.DEAL_PLAY:
        for turn in range(state.config.seats if state.config.checks_pay else 0):
            seat = (state.dealer + turn) % state.config.seats
            deal_checks.declare(state, seat, state.dealt_hands[seat])
        acts = state.config.plugins_act
        turns.start(state, state.dealer, codes.STEP_AFTER_DEAL if acts else codes.STEP_BEGIN)
        return
    row = state.config.checks[state.check]
    points = deal_checks.check_points(state, row, state.winner) if verdict == codes.DEAL_WON else 0
    end_by_check(state, verdict, points)


def end_by_check(state: State, verdict: codes.Verdict, points: int) -> None:
    """End a deal before any turn, by `state.check`. A win goes to `state.winner`."""
    assert verdict != codes.DEAL_PLAY
    assert verdict != codes.DEAL_PAY
    row = state.config.checks[state.check]
    state.ending, state.cause, state.stopped = codes.END_LUCKY, codes.CAUSE_DEAL_CHECK, False
    if verdict == codes.DEAL_REDEAL:
        rounds.void_deal(state, codes.END_REDEAL, row.rule)
    elif verdict == codes.DEAL_DRAW:
        settlement.settle(state)
    elif verdict == codes.DEAL_WON:
        settlement.win_exactly(state, codes.WON_BY_DEAL_CHECK, state.winner, points)
    else:
        assert_never(verdict)
