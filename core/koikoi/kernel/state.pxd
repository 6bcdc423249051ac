cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes
from koikoi.kernel.facts cimport Facts
from koikoi.kernel.tables cimport Tables

@cython.final
cdef class Holding:
    cdef uint64_t cards
    cdef int month, size
    cdef readonly int64_t points, mark
    cdef uint64_t marked_rows[codes.YAKU_WORDS]
    cdef uint64_t gates[codes.GATE_WORDS]
    cdef int rows[codes.MAX_YAKU]
    cdef int64_t extras[codes.MAX_YAKU]
    cdef int64_t values[codes.MAX_YAKU]

    @cython.locals(slot=int)
    cdef void copy_from(self, Holding other) noexcept

@cython.final
cdef class State:
    cdef readonly Tables tables
    cdef readonly tuple holdings
    cdef public list log
    cdef readonly tuple wide_choices
    cdef readonly int round, next_round, month, dealer, next_dealer, void_deals, stock_top
    cdef readonly int first_dealer
    cdef readonly int phase, seat, last_caller, offers, ending, winner, check
    cdef str void_rule
    cdef int void_rule_lead
    cdef readonly bint has_drawn, by_yaku, doubled, capped
    cdef readonly uint64_t field, dealt_field, pending, choices, modified
    cdef readonly int64_t score
    cdef readonly int64_t totals[codes.SEATS]
    cdef readonly int64_t payments[codes.SEATS]
    cdef readonly int wins[codes.SEATS]
    cdef readonly int cards_left[codes.SEATS]
    cdef readonly int calls[codes.SEATS]
    cdef readonly uint64_t hands[codes.SEATS]
    cdef readonly uint64_t captured[codes.SEATS]
    cdef readonly uint64_t dealt_hands[codes.SEATS]
    cdef readonly uint64_t stock[codes.DECK_SIZE]
    cdef uint64_t dropped_rows[codes.YAKU_WORDS]
    cdef int64_t stack[codes.STACK_SIZE]

    @cython.locals(seat=int, holding=Holding)
    cdef copy_from(self, State other)
    @cython.locals(twin=State)
    cpdef State copy(self)
    @cython.locals(earlier=State)
    cpdef State before_call(self, int seat)
    @cython.locals(earlier=State, seat=int)
    cpdef State before_payment(self)
    @cython.locals(seen=State, other=int, place=int)
    cpdef State seen_by(self, int seat)
    @cython.locals(seen=uint64_t)
    cpdef uint64_t unseen_by(self, int seat) noexcept
    @cython.locals(other=int, facts=Facts)
    cpdef Facts facts(self, int seat)
    cpdef assume(self, Facts facts)
