cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes

cdef class Facts:
    cdef public int seat, side, round, month, dealer, stock_top, turns, turn_start, payer
    cdef public int unlisted_stock
    cdef public bint is_yet_to_play, reading_is_final, stopped
    cdef public uint64_t field, dealt_field, held_before, reading, last_played, last_turned
    cdef public uint64_t[codes.MAX_SEATS] captured
    cdef public int64_t[codes.MAX_SEATS] calls, totals
    cdef public int[codes.MAX_SEATS] streaks, cards_left, passes

@cython.final
@cython.no_gc
cdef class Snapshot(Facts):
    cdef public tuple counters, declared, log, results
    cdef public object tracer
    cdef readonly int64_t answer
    cdef bint read_beyond_captured

    @cython.locals(twin=Snapshot)
    cpdef Snapshot from_seat(self, int seat, int side)

cdef class Numbers(Facts):
    cdef readonly int next_round, first_dealer, next_dealer, void_deals, void_rule_lead, champion
    cdef readonly int phase, step, offers, held_seat, held_step, after_free_move
    cdef readonly int waiting, new_moves, next_mover, chosen_in
    cdef readonly int ending, cause, won_by, check, winner, winning_sides, loser
    cdef readonly bint has_captured, is_from_hand, may_pass, is_decreed_void, doubled, capped
    cdef readonly uint64_t laid_field, picked_up, pending, second_card, choices, modified
    cdef readonly uint64_t[codes.MAX_CARDS] stock
    cdef readonly uint64_t[codes.MAX_JOKERS] stacked_with
    cdef public uint64_t[codes.MAX_SEATS] hands
    cdef readonly uint64_t[codes.MAX_SEATS] dealt_hands, shown, played, gained
    cdef readonly int[codes.MAX_SEATS] wins, secret_draws, called_in, callers, scorers
    cdef readonly int64_t[codes.MAX_SEATS] marks, scores, payments, paid
    cdef public int64_t[codes.MAX_SEATS] passed_up
    cdef readonly int[codes.MAX_SEATS] first_called_in
    cdef public int[codes.MAX_SEATS] handicap_add, handicap_times
    cdef public bint forgives
    cdef readonly int64_t decreed_score, cut_off
