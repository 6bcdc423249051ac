cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes, moves
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport State
from koikoi.kernel.playouts cimport policies

cdef int OVERLOOKS, DARES

@cython.final
cdef class Beginner:
    cdef int appeals[codes.MAX_CARDS]
    cdef Rng dice

    @cython.locals(deal=uint64_t)
    cpdef uint64_t move(self, State state, uint64_t key) except? 0
    @cython.locals(best_card=uint64_t, rest=uint64_t, appeal=int, most=int)
    cdef uint64_t _best_card(self, State state) noexcept
    @cython.locals(best_move=uint64_t, most=int)
    cdef uint64_t _best_take(self, State state) except? 0
    @cython.locals(total=int)
    cdef int _appeal_of(self, uint64_t cards) noexcept
