cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, captures, codes, formulas, moves, payouts, scoring, seats, turns
from koikoi.kernel.patterns cimport Clause
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport State
from koikoi.kernel.config cimport YakuRow
from koikoi.kernel.playouts cimport move_values

cdef int SAFE_TURNS, SAFE_DISTANCE
cdef uint64_t EACH_MONTH

cpdef play_out(State state, int greedy_seats, Rng rng)
cpdef uint64_t greedy_move(State state) except? 0
cdef uint64_t _best_card(State state) except? 0
cdef uint64_t _best_take(State state) except? 0
cdef int _gain(State state, uint64_t card) except? -1
@cython.locals(start=State, before=int64_t, gain=int64_t, best_gain=int64_t, free_gain=int64_t, best_free=uint64_t)
cdef uint64_t _best_offer(State state) except? 0
cdef bint _risk_is_low(State state) except -1
@cython.locals(row=YakuRow, is_near=bint)
cdef bint _sees_a_yaku(State state) except -1
cdef bint _is_worth_playing_on(State state) except -1
@cython.locals(row=YakuRow)
cdef bint _is_near_a_yaku(State state, int side) except -1
@cython.locals(row=YakuRow)
cdef bint _can_gain(State state, int turns_left) except -1
@cython.locals(clause=Clause)
cdef bint _may_grow(YakuRow row) except -1
cpdef uint64_t hopeful_cards(State state, int side) noexcept
cpdef uint64_t months_of(uint64_t cards) noexcept
cpdef uint64_t ready_cards(State state) noexcept
cpdef uint64_t free_cards(State state) noexcept
