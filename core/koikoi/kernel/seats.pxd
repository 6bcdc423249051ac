cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes
from koikoi.kernel.facts cimport Facts
from koikoi.kernel.state cimport State
from koikoi.kernel.config cimport Config

cpdef bint is_rival(Facts facts, int side, int other) noexcept
cpdef uint64_t all_captured(Config config, Facts facts) noexcept
cpdef uint64_t rival_cards(Config config, Facts facts, int side) noexcept
cpdef int64_t rival_calls(Config config, Facts facts, int side) noexcept
@cython.locals(total=int64_t)
cpdef int64_t rival_total(Config config, Facts facts, int side) noexcept
cpdef int leader(State state) noexcept
cpdef int first_seat(Config config, Facts facts, int side) noexcept
cpdef int turns_to_come(Config config, Facts facts) noexcept
cpdef int turns_left(State state) noexcept
cdef int latest_caller(State state, int sides_left_out) noexcept
@cython.locals(turn=int)
cdef int first_caller(State state, int sides_left_out) noexcept
