cimport cython
from libc.stdint cimport uint64_t
from koikoi.hooks.calls cimport Hook
from koikoi.kernel cimport bits, codes, seats
from koikoi.kernel.state cimport State

cpdef site_of(Hook hook, written)
cdef _mask(cards)
@cython.locals(cards=uint64_t, hidden=uint64_t)
cpdef tuple offers_of(Hook hook, State state, int seat, moves, tuple earlier=*)

@cython.final
cdef class EffectRun:
    cdef Hook hook
    cdef State state
    cdef int seat
    cdef object effect

    cpdef apply(self)
    cdef int _seat(self, seat) except -1
    cdef _prolongs(self)
    cdef _put(self, effect, int place, int seat)
    cdef _count(self, effect, int seat)
