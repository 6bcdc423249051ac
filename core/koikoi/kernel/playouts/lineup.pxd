cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport codes, moves
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport State
from koikoi.kernel.playouts cimport policies
from koikoi.kernel.playouts.beginner cimport Beginner
from koikoi.kernel.playouts.planning cimport Planner

cdef int RANDOM, GREEDY, EASY, NORMAL

@cython.final
cdef class Lineup:
    cdef int bots[codes.MAX_SEATS]
    cdef int greedy_seats
    cdef bint is_plain, rolls_dice
    cdef uint64_t key
    cdef Beginner beginner
    cdef Planner planner

    cpdef start_match(self, uint64_t seed)
    cpdef uint64_t move(self, State state, Rng rng) except? 0
