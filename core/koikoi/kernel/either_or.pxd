cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, payments, payouts, scoring
from koikoi.kernel.state cimport State

@cython.locals(is_unchosen=bint)
cpdef int settle(State state, int ending, int winner) except -1
cpdef uint64_t reading_to_stop_on(State state, int seat) except? 0
@cython.locals(score=int64_t)
cdef int64_t score_for_stopping(State state, int seat) except -1
@cython.locals(trial=State, best=uint64_t, reading=uint64_t, may_be_undecided=bint,
               is_stopping=bint, is_allowed=bint, most_points=int64_t, merit=tuple,
               best_merit=tuple)
cdef uint64_t _best(State state, int holder, int ending, int winner) except? 0
@cython.locals(most=int64_t)
cdef int64_t _most_of_others(State state, int side) noexcept
