cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, effects, hook_points, payouts, scoring
from koikoi.kernel.state cimport State

cdef int64_t POINT, HOPED_POINTS, MOST_POINTS, A_STOP

cdef int worth_of(State state, uint64_t cards) noexcept
cdef int64_t winnings(State state, int seat, int64_t points) except -1
@cython.locals(is_by_yaku=bint, world=State)
cdef int64_t gain_by(State state, offer, State start, int64_t before) except? -1
@cython.locals(is_answer=bint, cards=uint64_t)
cdef uint64_t try_offer(State world, offer) except? 0
cdef State any_world(State state)
@cython.locals(standing=int64_t, hope=int64_t, own=int64_t, has_won=bint)
cdef int64_t standing_of(State world, int seat) except? -1
cdef uint64_t _spread(uint64_t cards) noexcept
