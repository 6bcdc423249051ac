cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes

@cython.final
cdef class WeightedSet:
    cdef uint64_t planes[codes.MONTHS * codes.WEIGHT_BITS]
    cdef bint weighted

    @cython.locals(first=int, total=int, plane=int)
    cpdef int count(self, uint64_t cards, int month) noexcept

@cython.final
cdef class Step:
    cdef readonly int op
    cdef int64_t argument
    cdef int target
    cdef WeightedSet cards

@cython.final
cdef class Formula:
    cdef readonly str rule
    cdef readonly int64_t constant
    cdef readonly bint is_constant
    cdef tuple steps
    cdef object function
    cdef list known
    cdef bint reads_opponent

@cython.final
cdef class Clause:
    cdef readonly WeightedSet cards
    cdef readonly int count
    cdef readonly int64_t extra

@cython.final
cdef class YakuRow:
    cdef readonly tuple clauses
    cdef tuple conditions
    cdef readonly Formula points
    cdef bint alone, replaces_any
    cdef uint64_t replaces[codes.YAKU_WORDS]

@cython.final
cdef class ModifierRow:
    cdef tuple conditions
    cdef Formula amount
    cdef readonly bint multiplies

@cython.final
cdef class CheckRow:
    cdef str rule
    cdef bint on_field, redeals
    cdef int largest_group
    cdef int months_needed[codes.MONTH_SIZE]
    cdef tuple clauses
    cdef object condition
    cdef int64_t points

@cython.final
cdef class Tables:
    cdef public int hand_size, dealt_size, both_lucky, exhausted, dealer_after_win, payment, rounds
    cdef public bint always_draw, last_card_stops, needs_new_yaku, caller_collects
    cdef public bint draw_passes_deal, knockout, tie_plays_on
    cdef public int64_t doubling_threshold, score_cap, dealer_privilege
    cdef public int64_t starting_points, target_score
    cdef public Formula stop_minimum, may_call
    cdef public tuple checks, yaku, modifiers
    cdef public int deal_order[codes.DECK_SIZE]
    cdef int gate_words
    cdef uint64_t gate_starts[codes.GATE_WORDS]
    cdef uint64_t gate_tops[codes.GATE_WORDS]
    cdef int gate_rows[codes.GATE_WORDS][64]
    cdef uint64_t gate_steps[codes.GATE_WORDS][codes.MONTHS * 16]
    cdef public int worth[codes.MONTHS * codes.DECK_SIZE]
    cdef public object captures_hook, playable_hook, stop_hook, call_hook
    cdef public object payment_hook, dealer_hook, match_over_hook
