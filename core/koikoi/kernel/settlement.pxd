cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport codes, either_or, formulas, hook_points, payments, payouts, rounds
from koikoi.kernel cimport scoring, seats, shortfall
from koikoi.kernel.state cimport State

cdef int stop(State state, int cause) except -1
@cython.locals(is_by_stock=bint)
cdef int run_out(State state) except -1
cdef int _end_play(State state) except -1
cdef int settle_play(State state) except -1
cdef settle_decree(State state)
cdef _win_by_yaku(State state, int won_by, int winner)
cdef win_exactly(State state, int won_by, int winner, int64_t score)
cdef _settle_without_stop(State state)
@cython.locals(is_later=bint)
cdef bint _try_to_settle_call(State state) except -1
cdef int64_t _merit(State state, int side) except -1
cdef _lose_by_call(State state, int losing)
cdef settle(State state)
