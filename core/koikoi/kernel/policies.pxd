cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, scoring, turns
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.tables cimport Clause, YakuRow

cdef int SAFE_TURNS, SAFE_DISTANCE

@cython.locals(move=uint64_t)
cpdef play_out(State state, int first, int second, Rng rng)
@cython.locals(best_move=uint64_t, best_gain=int, number=int, move=uint64_t, gain=int)
cpdef uint64_t greedy_move(State state) except -1
@cython.locals(matches=uint64_t, taken=int)
cdef int _gain(State state, uint64_t card) except? -1
@cython.locals(first=uint64_t, best=int, choice=uint64_t)
cdef int _best_capture(State state, uint64_t card, uint64_t matches) except -1
@cython.locals(total=int, card=uint64_t)
cdef int _worth(State state, uint64_t cards) noexcept
@cython.locals(seat=int, holding=Holding, row=YakuRow)
cdef bint _risk_is_low(State state) except -1
@cython.locals(row=YakuRow, missing=int, clause=Clause)
cdef bint _can_gain(State state) except -1
@cython.locals(missing=int, clause=Clause)
cpdef int shortfall(State state, YakuRow row, int seat) except -2
