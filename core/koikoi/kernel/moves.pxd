from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes
from koikoi.kernel.state cimport State

cpdef int move_count(State state) except -1
cpdef uint64_t move_at(State state, int number) except? 0
cdef uint64_t _offered_move(State state, int number) noexcept
