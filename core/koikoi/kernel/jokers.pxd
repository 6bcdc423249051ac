cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes, effects
from koikoi.kernel.state cimport State

cdef void keep(State state, uint64_t jokers) noexcept
cdef int lay_down(State state, uint64_t joker) except -1
@cython.locals(turned=uint64_t)
cdef uint64_t turn_past(State state) noexcept
cdef void put_in_stack(State state, uint64_t jokers, uint64_t card) noexcept
@cython.locals(jokers=uint64_t)
cpdef uint64_t lying_with(State state, uint64_t cards) noexcept
