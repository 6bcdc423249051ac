cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, payouts, scoring
from koikoi.kernel.state cimport Holding, State

cpdef int settle(State state, int winner) except -1
cpdef uint64_t better_reading(State state, int winner) except? 0
@cython.locals(score=int64_t)
cdef int64_t score_for_stopping(State state, int seat) except -1
cdef bint _is_paid(State state, int holder, int winner) noexcept
@cython.locals(holding=Holding, best=uint64_t, may_be_undecided=bint, stops=bint, best_stops=bint,
               pays_more=bint, pay=int64_t, best_pay=int64_t, best_points=int64_t)
cdef uint64_t _best_paid(State state, int seat) except? 0
@cython.locals(owed=int64_t)
cdef int64_t _owed_by_all(State state, int seat) except -1
