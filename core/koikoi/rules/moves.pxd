cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes, moves
from koikoi.kernel.state cimport State

cdef dict _CACHED_MOVES

cpdef decode(State state, uint64_t code)
@cython.locals(count=int, number=int)
cpdef tuple moves_of(State state)
cpdef int number_of(State state, move) except -2
