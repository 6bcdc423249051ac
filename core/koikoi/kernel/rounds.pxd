cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes, formulas, scoring
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.tables cimport Tables

@cython.locals(seat=int)
cpdef start_match(State state, int dealer)
cpdef bint is_void(State state) noexcept
cpdef int leader(State state) noexcept
cpdef bint is_knockout(State state) noexcept
cpdef bint reaches_target(State state) noexcept
cdef void_deal(State state, int ending, str rule)
@cython.locals(holding=Holding, payout=int64_t)
cdef win_by_yaku(State state, int ending, int winner)
@cython.locals(tables=Tables, caller=int)
cdef hands_ran_out(State state)
@cython.locals(tables=Tables, over=bint)
cdef end_round(State state, int ending, int winner, int64_t score)
@cython.locals(tables=Tables, seat=int)
cdef _pay(State state)
@cython.locals(tables=Tables)
cdef int _next_dealer(State state) noexcept
@cython.locals(tables=Tables)
cdef bint _match_is_over(State state) noexcept
