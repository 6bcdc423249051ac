from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes

cdef class Facts:
    cdef public int seat, side, round, month, dealer
    cdef public uint64_t field, dealt_field, reading
    cdef public uint64_t[codes.MAX_SEATS] captured
    cdef public int64_t[codes.MAX_SEATS] calls, totals
    cdef public int[codes.MAX_SEATS] cards_left
    cdef int64_t answer
    cdef bint read_beyond_captured

cdef class Numbers(Facts):
    cdef readonly int next_round, first_dealer, next_dealer, void_deals, void_rule_lead, champion
    cdef readonly int stock_top, phase, step, turns, offers
    cdef readonly int ending, check, winner, winning_sides, loser
    cdef readonly bint has_captured, doubled, capped
    cdef readonly uint64_t laid_field, picked_up, pending, choices, modified
    cdef readonly uint64_t[codes.DECK_SIZE] stock
    cdef readonly uint64_t[codes.MAX_SEATS] hands, dealt_hands, played, gained
    cdef readonly int[codes.MAX_SEATS] wins, secret_draws, called_in, callers, scorers
    cdef readonly int64_t[codes.MAX_SEATS] marks, passed_up, scores, payments
